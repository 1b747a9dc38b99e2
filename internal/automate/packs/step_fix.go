package packs

import (
	"context"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// StepFix is a capture whose step is still as its run knew it, with the revision in which that was checked.
type StepFix struct {
	capture Capture
	skill   skill.Skill
	script  skill.Script
}

// ForUnchangedStep binds a capture to its skill as it is now. It is a conflict if the step has changed since the run. Other steps may have.
func (p *Packs) ForUnchangedStep(ctx context.Context, c Capture) (StepFix, error) {
	if c.Step == nil {
		return StepFix{}, fault.New(fault.KindConflict, "The steps that the run followed are gone.")
	}
	s, err := p.store.Skills.Get(ctx, c.SkillID)
	if err != nil {
		return StepFix{}, err
	}
	if s.Deprecated {
		return StepFix{}, fault.New(fault.KindConflict, "The skill is deprecated.")
	}
	script, err := p.options.Library.Script(ctx, s.ID, s.Rev)
	if err != nil {
		return StepFix{}, err
	}
	if c.Index >= len(script.Steps) || !skill.SameStep(script.Steps[c.Index], *c.Step) {
		return StepFix{}, fault.New(fault.KindConflict, "Step %d of the skill has changed since that run. Run the task again to see whether revision %d still needs a correction.", c.Index+1, s.Rev)
	}
	return StepFix{capture: c, skill: s.Skill, script: script}, nil
}

// CaptureAndRevise is Capture for a fix that must change its step. The correction, the skill's next revision and whatever
// also does are one transaction. It is a conflict if the skill has had a revision since the fix was bound to it.
func (p *Packs) CaptureAndRevise(ctx context.Context, f StepFix, also func(*db.Queries, Captured) error) error {
	c, got := f.capture, Captured{}
	err := p.store.Tx(ctx, func(q *db.Queries) error {
		if err := p.keep(ctx, q, &c, &got); err != nil {
			return err
		}
		base := f.script.Steps[c.Index]
		step, changed := got.Revise(base, c.Values)
		if !changed {
			return unchanged(got.Fix, base, c.Index)
		}
		edit := editOf(f.skill, f.script, c.Index, step, got.Fix)
		edit.By, edit.RunID = c.Source.Person, c.Source.SessionID
		revised, err := p.options.Library.ReviseIn(ctx, q, edit)
		if err != nil {
			return err
		}
		got.Revised = []skill.Skill{revised}
		return also(q, got)
	})
	if err != nil || !got.Active {
		return err
	}
	if _, err := p.lend(ctx, got.Host, []correction.Correction{got.Correction.Correction}, c.Source.Person); err != nil {
		p.options.Log.Warn("cannot lend a correction to a quarantined skill", "error", err)
	}
	return nil
}
