package library_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const renew = `Renew "red"`

// renewal is what a run of a log learns, if its last step pays a total.
func renewal(log []skill.LogEntry, total string, more ...skill.Term) skill.Draft {
	draft := must(skill.DistilLog(must(skill.ParseTask(renew)), log))
	for i := range draft.Steps {
		draft.Steps[i].Effect = &skill.Effect{Edition: skill.Edition}
	}
	terms := append([]skill.Term{{Field: "total", Origin: skill.OriginFixed, Value: total}}, more...)
	draft.Steps[len(draft.Steps)-1].Effect.Writes = []skill.Write{
		{Method: "POST", Path: skill.Path{Pattern: "/pay"}, Class: skill.ClassWrite, Contract: &skill.Contract{Terms: terms}},
	}
	return draft
}

func renewLog() []skill.LogEntry { return append(types("#tag", "red"), clicks("Pay")...) }

func (n node) teach(draft skill.Draft) (recorded library.Recorded) {
	ctx := dbtest.Context(n.t)
	equal(n.t, n.store.Tx(ctx, func(q *db.Queries) (err error) {
		equal(n.t, q.Hosts.Add(ctx, host), nil)
		recorded, err = n.Record(ctx, q, library.Recording{Host: host, Task: must(skill.ParseTask(renew)), Draft: draft, Origin: skill.FromDemonstration})
		return err
	}), nil)
	return recorded
}

func (n node) study(s skill.Skill, draft skill.Draft) (kept bool) {
	ctx := dbtest.Context(n.t)
	equal(n.t, n.store.Tx(ctx, func(q *db.Queries) (err error) {
		_, kept, err = n.KeepStudy(ctx, q, library.Study{SkillID: s.ID, Rev: s.Rev, Steps: draft.Steps})
		return err
	}), nil)
	return kept
}

func (n node) rule(s skill.Skill, edit skill.FieldEdit) (library.RequestChanged, error) {
	request := skill.RequestEdit{Step: len(n.get(s).Steps) - 1, Fields: []skill.FieldEdit{edit}}
	return n.ChangeRequest(dbtest.Context(n.t), s.ID, library.RequestChange{Rev: s.Rev, RequestEdit: request}, "ann")
}

func (n node) mustSend(s skill.Skill) string {
	steps := n.get(s).Steps
	return skill.TermWords(steps[len(steps)-1].Requests()[0].Terms())
}

var totalVaries = skill.FieldEdit{Field: "total", Rule: skill.RuleVary}

func TestTeachingAgainMakesARevisionOnlyForAnotherContract(t *testing.T) {
	n := start(t)
	s := n.teach(renewal(renewLog(), "49")).Skill
	n.report(s, true)
	n.teach(renewal(renewLog(), "49"))
	n.stands(s, skill.Trusted, 1)

	s = n.teach(renewal(renewLog(), "59")).Skill
	n.stands(s, skill.Probation, 2)
	revisions := n.get(s).Revisions
	equal(t, library.Diff(revisions[1].Script, revisions[0].Script)[2:], []library.DiffLine{
		{Change: library.Removed, Text: "POST /pay: total must hold “49”"}, {Change: library.Added, Text: "POST /pay: total must hold “59”"},
	})

	s = must(n.rule(s, totalVaries)).Skill
	n.report(s, true)
	n.teach(renewal(renewLog(), "69"))
	n.record(renew, renewLog())
	n.stands(s, skill.Trusted, 3)
	equal(t, n.mustSend(s), "anything")
}

func TestAChangedRuleIsARevisionThatCanBeRolledBack(t *testing.T) {
	n := start(t)
	first := n.teach(renewal(renewLog(), "49")).Skill
	n.report(first, true)
	equal(t, must(n.rule(first, skill.FieldEdit{Field: "total", Rule: skill.RuleFixed, Value: "49"})).Revises, false)
	n.stands(first, skill.Trusted, 1)

	second := must(n.rule(first, totalVaries)).Skill
	n.stands(second, skill.Probation, 2)
	_, err := n.rule(first, totalVaries)
	refused(t, err, fault.KindConflict)
	must(n.Rollback(dbtest.Context(t), first.ID, 2, 1, "ann"))
	equal(t, n.mustSend(first), "“49”")
}

func TestAStudyKeepsTheRevisionAndItsTrustAndYieldsToAnEdit(t *testing.T) {
	n := start(t)
	s := n.trusted(renew, renewLog())
	equal(t, n.study(s, renewal(renewLog(), "49")), true)
	equal(t, n.study(s, renewal(renewLog(), "59")), false)
	n.stands(s, skill.Trusted, 1)
	equal(t, n.mustSend(s), "“49”")

	moved := must(n.Rewrite(dbtest.Context(t), s.ID, library.Rewrite{Rev: 1, Start: new("http://" + host + "/new")}, "ann"))
	equal(t, moved.Changes[len(moved.Changes)-1].Text, "POST /pay learns its contract again on its next good run")
	equal(t, n.study(s, renewal(renewLog(), "59")), false)
	equal(t, n.study(moved.Skill, renewal(renewLog(), "69")), true)
	equal(t, n.mustSend(s), "“69”")
}

func TestAMemoryOnlySkillsContractChangesAndShowsNoPassword(t *testing.T) {
	n := start(t)
	log := append(types("#password", "hunter2"), renewLog()...)
	s := n.teach(renewal(log, "49", skill.Term{Field: "pw", Origin: skill.OriginInput, Value: "hunter2"})).Skill
	changed := must(n.rule(s, totalVaries))
	equal(t, changed.Skill.Persisted, false)
	shown := string(must(json.Marshal([]any{changed, n.get(s), must(n.Base(dbtest.Context(t), s.ID, 0))})))
	if strings.Contains(shown, "hunter2") || !strings.HasPrefix(n.mustSend(s), "anything") {
		t.Error(shown)
	}
	match := must(n.Match(dbtest.Context(t), host, must(skill.ParseTask(renew)), ""))
	equal(t, skill.TermWords(match.Script.Steps[2].Requests()[0].Terms()), "anything; “hunter2”")

	_, err := n.another().ChangeRequest(dbtest.Context(t), s.ID, library.RequestChange{Rev: 2}, "ann")
	refused(t, err, fault.KindConflict)
}

func TestAContractTravelsWithItsSkillButForAnotherKeysHashes(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	s := n.teach(renewal(renewLog(), "49", skill.Term{Field: "iban", Origin: skill.OriginFixed, Digest: n.store.Digest("an account")})).Skill
	taught := must(n.Export(ctx, db.SkillFilter{}))
	equal(t, must(n.Import(ctx, taught, library.ImportOptions{}, "ann")).Same, 1)
	must(n.rule(s, totalVaries))
	equal(t, must(n.Import(ctx, taught, library.ImportOptions{}, "ann")).Conflicts, 1)

	other := node{t: t, store: dbtest.New(t)}.another()
	imported := must(other.Import(ctx, must(n.Export(ctx, db.SkillFilter{})), library.ImportOptions{}, "ann"))
	equal(t, other.mustSend(skill.Skill{ID: imported.Items[0].ID}), "anything; anything, until a good run has learned it")
}
