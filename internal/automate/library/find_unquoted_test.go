package library_test

import (
	"fmt"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func (n node) matched(text string) (library.Match, run.Reason) {
	match, err := n.Match(dbtest.Context(n.t), host, must(skill.ParseTask(text)), "")
	if miss := run.AsFailure(err); miss != nil {
		return match, miss.Reason
	}
	return must(match, err), ""
}

func (n node) suggested(text string) (tasks []string) {
	for _, s := range must(n.Finder.Suggest(dbtest.Context(n.t), host, must(skill.ParseTask(text)))) {
		tasks = append(tasks, s.Task)
	}
	return tasks
}

func (n node) refund() skill.Skill {
	return n.record(`Refund order "1042" with ticket "T-77"`, append(types("#order", "1042"), types("#ticket", "T-77")...))
}

func TestATaskWithoutQuotesFindsItsSkill(t *testing.T) {
	n := start(t)
	s := n.refund()
	must(n.AddWording(dbtest.Context(t), s.ID, "Settle {{input:ticket}} by refunding {{input:order}}", "ann"))
	for text, readAs := range map[string]string{
		"Please refund the order 2210 with ticket T-5.": `Refund order "2210" with ticket "T-5"`,
		`Settle "T-5" by refunding 2210`:                `Settle "T-5" by refunding "2210"`,
		`Refund order "2210" with ticket "T-5"`:         "",
	} {
		match, miss := n.matched(text)
		equal(t, []any{match.Skill.ID, match.Task.Slots, match.ReadAs, miss}, []any{s.ID, []string{"2210", "T-5"}, readAs, run.Reason("")})
		equal(t, must(n.Find(dbtest.Context(t), host, text)).Steps[1].Value, "T-5")
		equal(t, must(n.OnlyHost(dbtest.Context(t), must(skill.ParseTask(text)))), host)
	}
	_, miss := n.matched("Refund order 2210 and 2211 with ticket T-5")
	equal(t, miss, run.NoSkill)
	must(n.RemoveWording(dbtest.Context(t), s.ID, `Settle "…" by refunding "…"`, "ann"))
	equal(t, n.found("Settle T-5 by refunding 2210"), "")
}

func TestATaskWithoutQuotesKeepsToItsHostAndScope(t *testing.T) {
	n := start(t)
	must(n.RecordLog(dbtest.Context(t), "z.test", `Ship "1042"`, types("#order", "1042"), "agent"))
	equal(t, n.found("Ship 5"), "")
	equal(t, n.suggested("Ship 5"), nil)
	s, task := n.record(`Ship "1042"`, types("#order", "1042")), must(skill.ParseTask("Ship 5"))
	equal(t, n.found("Ship 5"), s.ID)
	_, err := n.OnlyHost(dbtest.Context(t), task)
	refused(t, err, fault.KindInvalid)
	narrow := scope.With(t.Context(), scope.Scope{Hidden: []string{host}})
	equal(t, must(n.OnlyHost(narrow, task)), "z.test")
	equal(t, must(n.Finder.Suggest(narrow, host, task)), nil)
	equal(t, must(n.Finder.Offers(narrow, []run.Suggestion{{ID: s.ID}}, task)), nil)
}

func TestSkillsThatAreOutOfUseAreStillRivals(t *testing.T) {
	n, ctx := start(t), dbtest.Context(t)
	general := n.record(`Move "1042" to "77"`, append(types("#from", "1042"), types("#to", "77")...))
	special := n.record(`Move "1042" to 4`, types("#from", "1042"))
	must(n.SetApproveWrites(ctx, special.ID, true, "ann"))
	for _, retire := range []func(){func() {}, func() { n.report(special, false) }, func() { must(n.Deprecate(ctx, special.ID, "", "ann")) }} {
		retire()
		match, miss := n.matched("Move 3 to 4")
		equal(t, []any{miss, match.Skill.ID, match.Skill.ApproveWrites}, []any{run.NoSkill, "", true})
		equal(t, n.found("Move 3 to 5"), general.ID)
	}
	equal(t, n.suggested("Move 3 to 4"), []string{`Move "…" to "…"`})
}

func TestLeavingOutQuotesIsNoWayAroundAskFirst(t *testing.T) {
	n, ctx := start(t), dbtest.Context(t)
	s, note := n.refund(), n.record(`Send the note "call me"`, types("#note", "call me"))
	for _, id := range []string{s.ID, note.ID} {
		must(n.SetApproveWrites(ctx, id, true, "ann"))
	}
	n.report(s, false)
	match, miss := n.matched("Refund order 5 with ticket T-5")
	equal(t, []any{miss, match.Skill.ApproveWrites}, []any{run.SkillQuarantined, true})
	must(n.Deprecate(ctx, s.ID, "", "ann"))
	for text, asksFirst := range map[string]bool{"Refund order 5 with ticket T-5": true, "Send the note see you": true, "Send the bill": false} {
		match, miss := n.matched(text)
		equal(t, []any{miss, match.Skill.ApproveWrites}, []any{run.NoSkill, asksFirst})
	}
	match, _ = n.matched("Refund order 5 with ticket T-5")
	equal(t, match.Task.Wording, `Refund order "…" with ticket "…"`) // so that learning it again revives the same skill
}

func TestTheIndexGivesFewOfManySkillsThatBeginAlike(t *testing.T) {
	n := start(t)
	for i := range 120 {
		n.record(fmt.Sprintf(`Refund order "1042" in shop%d today`, i), types("#order", "1042"))
	}
	task := must(skill.ParseTask("Refund order 5 in shop77 today"))
	found := must(n.store.Skills.WordingsWithin(dbtest.Context(t), host, task.Signature, 100))
	equal(t, len(found), 1)
	equal(t, n.found(task.Wording), found[0].SkillID)
}

func TestWordingsOfAnyLengthAreFoundWithoutQuotes(t *testing.T) {
	n := start(t)
	var long strings.Builder
	for i := range 60 {
		fmt.Fprintf(&long, "word%d ", i)
	}
	for _, words := range []string{"", long.String()} {
		s := n.record(words+`"1042"`, types("#order", "1042"))
		equal(t, n.found(words+"5"), s.ID)
	}
}

func TestWordingsOfAnEarlierReleaseAreFoundWithoutQuotes(t *testing.T) {
	n := start(t)
	s := n.refund()
	n.sql(`UPDATE wordings SET terms = NULL, words = NULL`)
	equal(t, n.found("Refund order 5 with ticket T-5"), "")
	equal(t, n.another().found("Refund order 5 with ticket T-5"), s.ID)
}

func TestSuggestionsAreTheNearSkillsThatCanRun(t *testing.T) {
	n, ctx := start(t), dbtest.Context(t)
	s := n.refund()
	n.record(`Note "call me"`, types("#note", "call me"))
	n.record("Export all", clicks("Go"))
	n.report(n.record("Refund last order", clicks("Go")), false)
	equal(t, n.suggested("Refunds for orders 5 and 6"), []string{s.Task})
	equal(t, n.suggested("Note refund the order ticket"), []string{`Note "…"`, s.Task})
	equal(t, n.suggested("Water the plants"), nil)

	suggestions, task := []run.Suggestion{{ID: s.ID}, {ID: "erased"}}, must(skill.ParseTask("Pay back order 5"))
	offers := must(n.Finder.Offers(ctx, suggestions, task))
	equal(t, []any{len(offers), offers[0].Values}, []any{1, []string{"5", ""}})
	must(n.Deprecate(ctx, s.ID, "", "ann"))
	equal(t, must(n.Finder.Offers(ctx, suggestions, task)), nil)
}

func TestWordsThatASkillWasPickedForCanBeKept(t *testing.T) {
	n, ctx := start(t), dbtest.Context(t)
	s := n.refund()
	done, _ := n.matched("Refund order 5 with ticket T-9")
	offered := func(text string) *run.NewWording {
		return must(n.Finder.NewWording(ctx, must(skill.ParseTask(text)), done))
	}
	offer := offered("T-9 says to pay back 5")
	equal(t, offer, &run.NewWording{SkillID: s.ID, Task: "{{input:ticket}} says to pay back {{input:order}}"})
	equal(t, offered("T-9 says to pay back 5 to ann@example.com"), nil)

	must(n.AddWording(ctx, s.ID, offer.Task, "ann"))
	match, _ := n.matched("T-1 says to pay back 6")
	equal(t, match.Task.Slots, []string{"6", "T-1"})
	equal(t, offered("T-9 says to pay back 5"), nil)
}

func TestTeachingWithoutQuotesReplacesOnlyASkillThatCannotReplay(t *testing.T) {
	n := start(t)
	general := n.record(`Ship "1042"`, types("#order", "1042"))
	special := n.record("Ship 7001", append(types("#order", "7001"), clicks("Express")...))
	equal(t, []string{n.found("Ship 7001"), n.found("Ship 7002")}, []string{special.ID, general.ID})
	equal(t, n.get(general).Rev, 1)

	n.report(general, false)
	mended := n.record("Ship 7003", types("#number", "7003"))
	equal(t, []any{mended.ID, mended.Rev, n.found("Ship 7004")}, []any{general.ID, 2, general.ID})
	equal(t, must(n.DeprecateTask(dbtest.Context(t), host, "Ship 7005", "", "ann")).ID, general.ID)
}
