package library_test

import (
	"fmt"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

func (n node) ranked(host, query string, limit int) (tasks []string) {
	for _, s := range must(n.Rank(dbtest.Context(n.t), host, query, limit)) {
		tasks = append(tasks, s.Task)
	}
	return tasks
}

func TestRankNeedsOnlySomeWordsInAnyForm(t *testing.T) {
	n := start(t)
	for _, task := range []string{"Refund last order", "Ship last order", "Sign in", "Sign out", "Новый заказ", "导出订单", "Café prüfen"} {
		n.record(task, clicks("Go"))
	}
	must(n.AddWording(dbtest.Context(t), n.found("Ship last order"), "Dispatch the parcel", "ann"))
	must(n.Deprecate(dbtest.Context(t), n.record("Refund everything", clicks("Go")).ID, "", "ann"))
	for query, want := range map[string][]string{
		"refunds":                        {"Refund last order"},
		"refund an order for a customer": {"Refund last order", "Ship last order"},
		"orders that were shipped":       {"Ship last order", "Refund last order"},
		"dispatching":                    {"Ship last order"},
		"sign me out":                    {"Sign out", "Sign in"},
		"заказы":                         {"Новый заказ"},
		"订单":                             {"导出订单"},
		"cafe":                           {"Café prüfen"},
		"in the":                         nil,
		"' & | ! \\ :* \x00 \xff":        nil,
		"":                               nil,
	} {
		t.Run(query, func(t *testing.T) { equal(t, n.ranked(host, query, 10), want) })
	}
	equal(t, n.ranked(host, "refund an order", 1), []string{"Refund last order"})
	_, err := n.Rank(dbtest.Context(t), "", strings.Repeat("a ", 6000), 10)
	refused(t, err, fault.KindInvalid)
}

func TestRankKeepsToTheHostAndTheScope(t *testing.T) {
	n := start(t)
	n.record("Refund here", clicks("Go"))
	must(n.RecordLog(dbtest.Context(t), "z.test", "Refund somewhere else", clicks("Go"), "agent"))
	equal(t, n.ranked("", "refund", 10), []string{"Refund here", "Refund somewhere else"})
	equal(t, n.ranked("Z.test:443", "refund", 10), []string{"Refund somewhere else"})
	narrow := scope.With(t.Context(), scope.Scope{Hidden: []string{"z.test"}})
	equal(t, len(must(n.Rank(narrow, "", "refund", 10))), 1)
	equal(t, len(must(n.Rank(narrow, "z.test", "refund", 10))), 0)
}

func TestRankFindsOneAmongManyWithTheSameVerb(t *testing.T) {
	n := start(t)
	for i := range 250 {
		n.record(fmt.Sprintf("Refund kind%d", i), clicks("Go"))
	}
	equal(t, n.ranked(host, "refund kind249 today", 1), []string{"Refund kind249"})
}

func TestWordingsOfAnEarlierReleaseAreRanked(t *testing.T) {
	n := start(t)
	n.record("Refund last order", clicks("Go"))
	n.sql(`UPDATE wordings SET terms = NULL`)
	equal(t, n.another().ranked(host, "refunds", 10), []string{"Refund last order"})
}

func TestRankLooksInTheLabelsOfInputs(t *testing.T) {
	n := start(t)
	n.record(`Pay "Orion"`, types("#supplier", "Orion"))
	n.record("List suppliers", clicks("Go"))
	equal(t, n.ranked(host, "supplier", 10), []string{"List suppliers", `Pay "…"`})
	n.sql(`UPDATE skills SET label_terms = NULL, title = NULL`) // as an earlier release has left them
	equal(t, n.another().ranked(host, "suppliers", 10), []string{"List suppliers", `Pay "…"`})
}
