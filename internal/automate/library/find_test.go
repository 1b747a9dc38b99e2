package library_test

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func TestWordings(t *testing.T) {
	n := start(t)
	s := n.record(`Find "hats"`, types("#q", "hats"))
	n.record(`Buy "hats"`, types("#q", "hats"))
	for range 2 {
		must(n.AddWording(dbtest.Context(t), s.ID, `Suche „Hüte“`, "ann"))
	}
	equal(t, n.get(s).Wordings, []string{`Find "…"`, `Suche "…"`})
	equal(t, must(n.Find(dbtest.Context(t), host, `suche "Schuhe"`)).Steps[0].Value, "Schuhe")
	for _, wording := range []string{"Look", `Buy "x"`, `Find "x" for ann@example.com`, `Find "x" with password madeup`} {
		_, err := n.AddWording(dbtest.Context(t), s.ID, wording, "ann")
		refused(t, err, fault.KindInvalid)
	}
}

func TestOlderKeysAreComputedAgain(t *testing.T) {
	n := start(t)
	first, second := n.record("One", clicks("1")), n.record("Two", clicks("2"))
	n.record("Three", clicks("3"))
	// As if an older version had given each wording another's key, and told the last two apart.
	n.sql(`UPDATE wordings SET signature_version = 0, wording = CASE wording WHEN 'One' THEN 'Two' WHEN 'Two' THEN 'One' ELSE 'One!' END`)
	n = n.another()
	equal(t, []string{n.found("Two"), n.found("One"), n.found("Three")}, []string{first.ID, second.ID, ""})
}

func TestListing(t *testing.T) {
	n := start(t)
	for task, outcomes := range map[string][]bool{"Twice": {true, true}, "Once": {true}, "Новый заказ": nil, "Broken": {false}} {
		n.report(n.record(task, clicks("Go")), outcomes...)
	}
	must(n.RecordLog(dbtest.Context(t), "z.test", "Elsewhere", clicks("Go"), "agent"))
	must(n.Deprecate(dbtest.Context(t), n.record("Old", clicks("Go")).ID, "", "ann"))
	tasks := func(filter db.SkillFilter) (all []string) {
		for filter.Limit = 2; ; {
			page := must(n.List(dbtest.Context(t), filter))
			for _, s := range page.Items {
				all = append(all, s.Task)
			}
			if filter.After = page.Next; page.Next == "" {
				return all
			}
		}
	}
	equal(t, tasks(db.SkillFilter{}), []string{"Twice", "Once", "Новый заказ", "Broken", "Elsewhere"})
	equal(t, tasks(db.SkillFilter{Host: "Shop.test:443", State: skill.Probation}), []string{"Новый заказ"})
	equal(t, tasks(db.SkillFilter{Search: "НОВЫЙ shop"}), []string{"Новый заказ"})
	equal(t, tasks(db.SkillFilter{Deprecated: true}), []string{"Old"})
	for _, filter := range []db.SkillFilter{{After: "nonsense"}, {State: "fine"}, {Host: "a b"}} {
		_, err := n.List(dbtest.Context(t), filter)
		refused(t, err, fault.KindInvalid)
	}
}
