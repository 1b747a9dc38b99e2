package packs

import (
	"context"
	"encoding/json"
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Fixable is what a person can correct in an ended run.
type Fixable struct {
	// Steps are the templates of the revision that ran, and Values the run's slots.
	Steps  []skill.Step
	Values []string
	// Missed is the step that failed, or nil.
	Missed *int
	// Candidates are the elements near that step's target that would change it.
	Candidates []run.Candidate
	// EarlierRunID is the run that shows the failure, if this one only found the skill in quarantine.
	EarlierRunID string
	// EarlierHeld is set if that run was held for fields, which its own page takes answers for.
	EarlierHeld bool
}

// Fixable returns the steps that a run's correction can be made at.
func (p *Packs) Fixable(ctx context.Context, r run.Run) (f Fixable, err error) {
	if r.Skill == nil || !r.Status.Ended() {
		return f, fault.New(fault.KindConflict, "Only an ended run of a skill has steps to correct.")
	}
	script, err := p.options.Library.Script(ctx, r.Skill.ID, r.Skill.Rev)
	if err != nil {
		return f, err
	}
	f.Steps, f.Values = script.Steps, r.Values()
	at, err := p.placeIn(ctx, r, nil)
	if err != nil || at == nil {
		return f, err
	}
	if f.Missed = &at.index; at.runID != r.ID {
		f.EarlierRunID, f.EarlierHeld = at.runID, at.failure.HeldFields()
	}
	// Where the value is at fault, another target would make the skill do the wrong thing.
	if at.reason.BlamesSkill() && r.Failure.Step != nil && *r.Failure.Step == at.index {
		f.Candidates = slices.DeleteFunc(slices.Clone(r.Failure.Candidates), func(c run.Candidate) bool {
			return f.check(at.index, correction.Fix{CorrectedTarget: &c.Target}) != nil
		})
	}
	return f, nil
}

// check refuses a fix that could not be stored whole, or that would leave its step as it is.
func (f Fixable) check(index int, given correction.Fix) error {
	if index < 0 || index >= len(f.Steps) {
		return fault.Invalid("step", "is not a step of this skill")
	}
	step := f.Steps[index]
	fix, notice, err := Capture{Fix: given, Step: &step, Values: f.Values}.storable()
	switch _, changed := fix.Apply(step, f.Values); {
	case err != nil:
		return err
	case notice != "":
		return fault.Invalid("", "%s", notice)
	case changed || fix.Type == correction.Other:
		return nil
	}
	return unchanged(fix, step, index)
}

// FixRun corrects one step of a run's skill, as feedback on that run. A fix that would do nothing is refused, and nothing is stored.
func (p *Packs) FixRun(ctx context.Context, r run.Run, index int, fix correction.Fix, by string) (Heard, error) {
	fixable, err := p.Fixable(ctx, r)
	if err == nil {
		err = fixable.check(index, fix)
	}
	if err != nil {
		return Heard{}, err
	}
	f := Feedback{Verdict: pack.Incorrect}
	if r.Status == run.Succeeded {
		f.Verdict = pack.Partial
	}
	if f.Corrections, err = json.Marshal(correction.Input{Fix: fix, Step: &index}); err != nil {
		return Heard{}, err
	}
	return p.hear(ctx, f, &r, by)
}
