package library_test

import (
	"errors"
	"io"
	"slices"
	"sync"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func TestRevisions(t *testing.T) {
	n := start(t)
	s := n.trusted(`Find "hats"`, types("#q", "hats"))
	n.report(s, false)
	n.record(`please find "boots"`, types("#q", "boots"))
	equal(t, n.report(s, false), []skill.Verdict{skill.Kept})

	n.record(`Find "hats"`, types("#q", "caps")) // ignores its value, so it must not replace a skill that works
	n.stands(s, skill.Trusted, 1)

	n.record(`Find "hats"`, types("#search", "hats"))
	equal(t, n.report(s, true), []skill.Verdict{skill.NoVerdict})
	n.stands(s, skill.Probation, 2)
	d := n.get(s)
	equal(t, d.Replays+d.Fails, 0)
	equal(t, library.Diff(d.Revisions[1].Script, d.Revisions[0].Script), []library.DiffLine{
		{Change: library.Removed, Text: "Type “‹Value›” into the element #q"}, {Change: library.Added, Text: "Type “‹Value›” into the element #search"},
	})

	n.record(`Delete "ann"`, clicks("Delete"))
	equal(t, n.found(`Delete "bob"`), "")
}

func TestTheSameLogKeepsEffectsAndOtherwiseTheFresherNames(t *testing.T) {
	n := start(t)
	n.record("Read mail", clicks("Inbox (3)"))
	s := n.record("Read mail", clicks("Inbox (4)"))
	equal(t, n.get(s).Steps[0].Target.Name, "Inbox (4)")
	n.demonstrate("Read mail", clicks("Inbox (4)"))
	n.record("Read mail", clicks("Inbox (4)"))
	equal(t, n.get(s).Steps[0].Effect, &skill.Effect{Changes: true})
	n.stands(s, skill.Probation, 1)
}

func TestWhoEndsAQuarantine(t *testing.T) {
	n := start(t)
	s := n.record("Export", clicks("Go"))
	for i, end := range []func(){
		func() { n.demonstrate("Export", clicks("Go")) },
		func() { must(n.Release(dbtest.Context(t), s.ID, "ann")) },
		func() { n.record("Export", clicks("Start")) },
	} {
		equal(t, n.report(s, false, true), []skill.Verdict{skill.Quarantined, skill.NoVerdict})
		n.record("Export", clicks("Go"))
		equal(t, n.found("Export"), "")
		equal(t, must(n.Concerns(dbtest.Context(t), 5))[0].Kind, library.Confirmed)
		end()
		n.stands(s, skill.Probation, 1+i/2)
	}
	_, err := n.Release(dbtest.Context(t), s.ID, "ann")
	refused(t, err, fault.KindConflict)
}

func TestExcusedFailuresAreFlaggedAndDoNotCount(t *testing.T) {
	n := start(t)
	s := n.record("Export", clicks("Go"))
	for range 3 {
		must(n.Count(dbtest.Context(t), n.store.Queries, library.Outcome{SkillID: s.ID, Rev: 1, Excused: true}))
	}
	n.stands(s, skill.Probation, 1)
	equal(t, must(n.Concerns(dbtest.Context(t), 5))[0].Kind, library.KeepsFailing)
	n.report(s, true)
	equal(t, len(must(n.Concerns(dbtest.Context(t), 5))), 0)
}

func TestFoundations(t *testing.T) {
	n := start(t)
	for name, shake := range map[string]func(skill.Skill){
		"edit":      func(s skill.Skill) { n.record(s.Task, clicks("Other")) },
		"demote":    func(s skill.Skill) { n.report(s, false, false) },
		"deprecate": func(s skill.Skill) { must(n.Deprecate(dbtest.Context(t), s.ID, "", "ann")) },
	} {
		n.trusted(name+" one step", clicks(name))
		base := n.trusted(name+" base", clicks(name, "B"))
		middle := n.trusted(name+" middle", clicks(name, "B", "C"))
		equal(t, middle.BuildsOn, []string{base.ID})
		equal(t, n.record(name+" twin", clicks(name, "B")).BuildsOn, []string{})
		elsewhere := must(n.RecordLog(dbtest.Context(t), "other.test", name, clicks(name, "B", "C"), "agent"))
		equal(t, elsewhere.Skill.BuildsOn, []string{})

		// With the base on probation, the top builds on it only through the middle.
		n.report(base, false, false)
		n.report(middle, true)
		top := n.trusted(name+" top", clicks(name, "B", "C", "D"))
		equal(t, top.BuildsOn, []string{middle.ID})
		n.report(base, true)

		shake(base)
		n.stands(middle, skill.Probation, 1)
		n.stands(top, skill.Probation, 1)
		equal(t, n.get(top).Events[0].Kind, skill.EventInvalidate)
	}
}

func TestAFoundationFallsInOneTransaction(t *testing.T) {
	n := start(t)
	base := n.trusted("Base", clicks("A", "B"))
	top := n.record("Top", clicks("A", "B", "C"))
	n.report(base, false, false)
	n.report(top, true)
	err := n.store.Tx(dbtest.Context(t), func(q *db.Queries) error {
		equal(t, must(n.Count(dbtest.Context(t), q, library.Outcome{SkillID: base.ID, Rev: 1})).Verdict, skill.Quarantined)
		equal(t, must(q.Skills.Get(dbtest.Context(t), top.ID)).State, skill.Probation)
		return io.EOF
	})
	equal(t, errors.Is(err, io.EOF), true)
	n.stands(base, skill.Probation, 1)
	n.stands(top, skill.Trusted, 1)
}

func TestDeprecatingAndTheEventsOfALife(t *testing.T) {
	n := start(t)
	n.trusted("Base", clicks("A", "B"))
	s := n.trusted("Export", clicks("A", "B", "C"))
	must(n.DeprecateTask(dbtest.Context(t), "https://Shop.test/", "export!", "ask lee@example.com", "ann"))
	must(n.Deprecate(dbtest.Context(t), s.ID, "again", "ann"))
	equal(t, n.get(s).Why, "Deprecated: ask ••••••")
	equal(t, n.found("Export"), "")
	equal(t, n.report(s, false), []skill.Verdict{skill.NoVerdict})

	must(n.Restore(dbtest.Context(t), s.ID, "bob"))
	equal(t, n.found("Export"), s.ID)
	n.stands(s, skill.Trusted, 1)
	n.report(s, false, false, false)

	must(n.Deprecate(dbtest.Context(t), s.ID, "", "ann"))
	n.record("Export", clicks("A", "B", "C"))
	n.stands(s, skill.Probation, 2)
	equal(t, n.found("Export"), s.ID)

	var life []string
	for _, event := range slices.Backward(n.get(s).Events) {
		life = append(life, string(event.Kind)+" "+event.By)
		equal(t, event.Why != "", true)
	}
	equal(t, life, []string{"learn agent", "compose agent", "promote agent", "deprecate ann", "restore bob", "demote agent", "quarantine agent",
		"deprecate ann", "edit agent", "compose agent"})
}

func TestConcurrentRecordsAndReports(t *testing.T) {
	first := start(t)
	var workers sync.WaitGroup
	for _, n := range slices.Repeat([]node{first, first.another()}, 10) {
		workers.Go(func() { n.report(n.record("Export", clicks("Go")), true, true, true) })
	}
	workers.Wait()
	skills := must(first.List(dbtest.Context(t), db.SkillFilter{})).Items
	equal(t, len(skills), 1)
	first.stands(skills[0], skill.Trusted, 1)
	equal(t, skills[0].Replays, 60)

	for range 20 {
		workers.Go(func() { first.report(skills[0], false) })
	}
	workers.Wait()
	equal(t, first.get(skills[0]).Fails, 3)
	equal(t, len(first.get(skills[0]).Events), 4) // learn, promote, demote, quarantine
}
