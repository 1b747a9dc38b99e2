package packs

import (
	"context"
	"encoding/json"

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
	// Candidates are the elements near that step's target that it may be corrected to.
	Candidates []run.Candidate
	// EarlierRunID is the run that shows the failure, if this one only found the skill in quarantine.
	EarlierRunID string
	// EarlierHeld is set if that run was held for fields, which its own page takes answers for.
	EarlierHeld bool
}

var (
	errNoSteps   = fault.New(fault.KindConflict, "Only an ended run of a skill has steps to correct.")
	errStepsGone = fault.New(fault.KindConflict, "The steps that the run followed are gone.")
)

// Fixable returns the steps that a run's correction can be made at.
func (p *Packs) Fixable(ctx context.Context, r run.Run) (f Fixable, err error) {
	if r.Skill == nil || !r.Status.Ended() {
		return f, errNoSteps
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
	if r.Failure.Step == nil || *r.Failure.Step != at.index {
		return f, nil
	}
	for _, candidate := range r.Failure.Candidates {
		refusal := p.checkFix(ctx, r, at.index, correction.Fix{CorrectedTarget: &candidate.Target})
		if refusal == nil {
			f.Candidates = append(f.Candidates, candidate)
		} else if !fault.Is(refusal, fault.KindInvalid) {
			return f, refusal
		}
	}
	return f, nil
}

// checkFix is Capture.Corrected for a step of a run.
func (p *Packs) checkFix(ctx context.Context, r run.Run, index int, fix correction.Fix) error {
	c, err := p.InRun(ctx, Capture{Fix: fix}, r, &index)
	if err != nil {
		return err
	}
	if c.Step == nil {
		return errStepsGone
	}
	_, err = c.Corrected()
	return err
}

// FixRun corrects one step of a run's skill, as feedback on that run. A fix that would do nothing is refused, and nothing is stored.
func (p *Packs) FixRun(ctx context.Context, r run.Run, index int, fix correction.Fix, by string) (Heard, error) {
	if r.Skill == nil || !r.Status.Ended() {
		return Heard{}, errNoSteps
	}
	err := p.checkFix(ctx, r, index, fix)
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
