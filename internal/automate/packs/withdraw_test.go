package packs_test

import (
	"fmt"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const buy = `{"corrected_target": {"role": "button", "name": "Buy"}}`

// stands says a skill's state, revision and button, and how many untried corrections that has.
func (in install) stands(s skill.Skill) string {
	d := in.skill(s)
	return fmt.Sprint(d.State, " ", d.Rev, " ", d.Steps[1].Target.Name, " ", len(correction.Marks(d.Steps[1])))
}

func (in install) now(s skill.Skill) skill.Skill { return in.skill(s).Skill }

func (in install) withdrawal(id string) correction.Withdrawal {
	return must(in.Correction(dbtest.Context(in.t), id)).Withdrawn
}

// twoQuarantined teaches two skills that both miss their button, and returns the failed run of the first.
func (in install) twoQuarantined() (order, gift skill.Skill, failed run.Run) {
	order, gift = in.teach(`Order "tea"`, "Place order"), in.teach(`Give "tea"`, "Place order")
	in.replay(gift, false)
	return order, gift, in.replay(order, false)
}

// keep stores a good run with a correction, after which the skill has its steps without marks.
func (in install) keep(s skill.Skill, id string) run.Run {
	d := in.skill(s)
	script := must(in.library.Script(dbtest.Context(in.t), s.ID, d.Rev))
	script.Steps[1].Corrected, script.Steps[1].Lent = nil, nil
	edit := library.Edit{SkillID: s.ID, BaseRev: d.Rev, Script: script, Origin: skill.FromCorrection}
	return in.replay(must(in.library.Revise(dbtest.Context(in.t), edit)), true, id)
}

func TestACorrectionThatFailsOnItsFirstUseLeavesEverySkillThatTookIt(t *testing.T) {
	in := start(t)
	order, gift, failed := in.twoQuarantined()
	id := in.correct(failed, letsGo).ID
	in.replay(in.now(order), false, id)
	equal(t, []string{in.stands(order), in.stands(gift)}, []string{"probation 3 Place order 0", "probation 3 Place order 0"})
	equal(t, []any{in.withdrawal(id), len(in.active(host))}, []any{correction.Failed, 0})
	if why := in.skill(gift).Why; !strings.Contains(why, "failed on its first use") {
		t.Errorf("the history says %q", why)
	}

	in.replay(in.now(gift), false)
	must(in.Change(dbtest.Context(t), id, packs.CorrectionChange{Enabled: new(true)}, "ann"))
	equal(t, []any{in.withdrawal(id), in.stands(gift)}, []any{correction.Withdrawal(""), "probation 4 Let's go 1"})
}

func TestACorrectionThatHasWorkedLeavesOnlyTheSkillThatItFailedIn(t *testing.T) {
	in := start(t)
	order, gift, failed := in.twoQuarantined()
	id := in.correct(failed, letsGo).ID
	in.keep(order, id)
	in.replay(in.now(gift), false, id)
	equal(t, []string{in.stands(order), in.stands(gift)}, []string{"trusted 3 Let's go 0", "probation 3 Place order 0"})
	equal(t, in.active(host), []string{id})
}

func TestASecondFixOfAStepReplacesTheFirst(t *testing.T) {
	t.Run("before it was tried", func(t *testing.T) {
		in := start(t)
		order, gift, failed := in.twoQuarantined()
		first, second := in.correct(failed, letsGo), in.correct(failed, buy)
		equal(t, []string{in.stands(order), in.stands(gift)}, []string{"probation 3 Buy 1", "probation 3 Buy 1"})
		equal(t, []any{second.Replaced, in.withdrawal(first.ID), in.active(host)}, []any{[]string{first.ID}, correction.Replaced, []string{second.ID}})
	})
	t.Run("on the run in which it failed", func(t *testing.T) {
		in := start(t)
		order, _, failed := in.twoQuarantined()
		first := in.correct(failed, letsGo)
		second := in.correct(in.replay(in.now(order), false, first.ID), buy)
		equal(t, []string{in.stands(order), second.OriginalTarget.Name}, []string{"probation 4 Buy 1", "Place order"})
	})
	t.Run("on a run that only seemed to succeed", func(t *testing.T) {
		in := start(t)
		order, gift, failed := in.twoQuarantined()
		first := in.correct(failed, letsGo)
		wrong := packs.Feedback{Verdict: pack.Incorrect, Corrections: []byte(`{"step": 1, "corrected_target": {"role": "button", "name": "Buy"}}`)}
		second := must(in.RunFeedback(dbtest.Context(t), in.keep(order, first.ID).ID, wrong, "ann")).Correction
		equal(t, []string{in.stands(order), in.stands(gift)}, []string{"probation 5 Buy 1", "probation 3 Place order 0"})
		equal(t, []any{in.withdrawal(first.ID), second.OriginalTarget.Name}, []any{correction.Incorrect, "Place order"})
	})
}

func TestAWithdrawnTargetThatOnlyNeededMoreTimeComesBackWithIt(t *testing.T) {
	in := start(t)
	order, _, failed := in.twoQuarantined()
	target := in.correct(failed, letsGo).ID
	wait := in.correct(in.replay(in.now(order), false, target), `{"wait_time": 5}`).ID
	equal(t, []any{in.stands(order), in.active(host)}, []any{"probation 4 Let's go 2", []string{wait}})
	in.replay(in.now(order), true, target, wait)
	equal(t, len(in.active(host)), 2)
}

func TestAnEditReachesTheSkillsThatTookTheCorrection(t *testing.T) {
	in := start(t)
	order, gift, failed := in.twoQuarantined()
	other := in.teach(`Send "tea"`, "Let's go")
	c := in.correct(failed, letsGo)
	in.keep(order, c.ID)
	edit := func() packs.Captured {
		return must(in.Change(dbtest.Context(t), c.ID, packs.CorrectionChange{Fix: &c.Fix}, "ann"))
	}
	c.Description = "After the redesign"
	equal(t, len(edit().Revised), 0)

	c.CorrectedTarget.Name = "Buy"
	equal(t, len(edit().Revised), 2)
	equal(t, []string{in.stands(order), in.stands(gift), in.stands(other)}, []string{"probation 4 Buy 1", "probation 3 Buy 1", "probation 1 Let's go 0"})
	equal(t, [][]string{in.skill(order).Steps[1].Corrected, in.skill(gift).Steps[1].Lent}, [][]string{{c.ID}, {c.ID}})

	c.OriginalTarget.Name = "Something else"
	edit()
	equal(t, in.stands(gift), "probation 4 Place order 0")
}

func TestEveryWayOfLettingACorrectionMatchMendsQuarantinedSkills(t *testing.T) {
	hostless := strings.Replace(placeFix, `"host": "shop.test", `, "", 1)
	for name, c := range map[string]struct {
		fix     string
		enabled bool
		let     func(in install, c pack.Correction) packs.Reach
	}{
		"enabling its pack": {placeFix, false, func(in install, c pack.Correction) packs.Reach {
			return must(in.Update(dbtest.Context(in.t), c.PackID, packs.PackChange{Enabled: new(true)}, "ann")).Reach
		}},
		"letting its pack match everywhere": {hostless, true, func(in install, c pack.Correction) packs.Reach {
			return must(in.Update(dbtest.Context(in.t), c.PackID, packs.PackChange{Everywhere: new(true)}, "ann")).Reach
		}},
		"moving it with others": {placeFix, false, func(in install, c pack.Correction) packs.Reach {
			return must(in.Move(dbtest.Context(in.t), []string{c.ID}, in.pack("Live").ID, "ann")).Reach
		}},
		"moving it alone": {placeFix, false, func(in install, c pack.Correction) packs.Reach {
			return must(in.Change(dbtest.Context(in.t), c.ID, packs.CorrectionChange{Pack: in.pack("Live").ID}, "ann")).Reach
		}},
	} {
		t.Run(name, func(t *testing.T) {
			in := start(t)
			order, _, _ := in.twoQuarantined()
			drafts := must(in.Create(dbtest.Context(t), packs.PackChange{Name: new("Drafts"), Enabled: &c.enabled}))
			kept := in.capture(c.fix, drafts.ID)
			equal(t, in.stands(order), "quarantine 1 Place order 0")
			equal(t, len(c.let(in, kept.Correction).Revised), 2)
			equal(t, in.stands(order), "probation 2 Let's go 1")
		})
	}
}

func TestAValueThatNamesNothingIsRefusedWhicheverWayItsFixComes(t *testing.T) {
	in := start(t)
	ctx, s := dbtest.Context(t), in.teach(`Order "tea"`, "Place order")
	r := run.Run{ID: db.NewID(), Host: host, Task: `Order "tae"`, Via: run.ViaReplay, Status: run.Failed, Skill: &run.SkillRef{ID: s.ID, Rev: 1}}
	r.Failure = &run.Failure{Step: new(1), Reason: run.ValueNotOnPage}
	equal(t, in.store.Tx(ctx, func(q *db.Queries) error {
		must(q.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask(r.Task))}))
		return q.Runs.End(ctx, r, skill.Effort{})
	}), nil)

	const refusal = "does not name exactly one thing"
	_, err := in.FixRun(ctx, r, 1, fixOf(buy), "ann")
	says(t, err, refusal)
	_, err = in.Submit(ctx, packs.Submission{Input: correction.Input{Fix: fixOf(buy)}, ExecutionID: r.ID}, packs.FromAPI, "ann")
	says(t, err, refusal)
	heard := must(in.RunFeedback(ctx, r.ID, packs.Feedback{Verdict: pack.Incorrect, Corrections: []byte(buy)}, "ann"))
	equal(t, []bool{strings.Contains(heard.CaptureError, refusal), heard.Uncaptured == nil}, []bool{true, true})
	equal(t, []any{in.stands(s), len(in.active(host))}, []any{"probation 1 Place order 0", 0})
}
