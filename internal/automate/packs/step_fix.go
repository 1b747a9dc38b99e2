package packs

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// StepFix is a capture whose step is still as its run knew it, with the revision in which that was checked.
type StepFix struct {
	capture Capture
	rev     int
}

// ForUnchangedStep binds a capture to its skill as it is now. It is a conflict if the step has changed since the run. Other steps may have.
func (p *Packs) ForUnchangedStep(ctx context.Context, c Capture) (StepFix, error) {
	if c.Step == nil {
		return StepFix{}, errStepsGone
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
	// The step is without an earlier correction if that was withdrawn after the run.
	isNow := func(step *skill.Step) bool { return step != nil && skill.SameStep(script.Steps[c.Index], *step) }
	if c.Index >= len(script.Steps) || !isNow(c.Step) && !isNow(c.ran) {
		return StepFix{}, fault.New(fault.KindConflict, "Step %d of the skill has changed since that run. Run the task again to see whether revision %d still needs a correction.", c.Index+1, s.Rev)
	}
	return StepFix{capture: c, rev: s.Rev}, nil
}

// CaptureAndRevise is Capture for a fix that must change its step. The correction, the skill's next revision and whatever
// also does are one transaction. It is a conflict if the skill has had a revision since the fix was bound to it.
func (p *Packs) CaptureAndRevise(ctx context.Context, f StepFix, also func(*db.Queries, Captured) error) error {
	c, got := f.capture, Captured{}
	err := p.store.Tx(ctx, func(q *db.Queries) error {
		if err := p.keep(ctx, q, &c, &got); err != nil {
			return err
		}
		now, _, err := p.options.Library.LockedHistory(ctx, q, c.SkillID)
		if err != nil {
			return err
		}
		if now.Rev != f.rev {
			return fault.New(fault.KindConflict, "The skill has just moved to revision %d. Nothing was changed.", now.Rev)
		}
		if err := p.reviseCorrected(ctx, q, c, &got); err != nil {
			return err
		}
		if len(got.Revised) == 0 {
			return errUnchanged(c.Index)
		}
		return also(q, got)
	})
	if err != nil {
		return err
	}
	if reach := p.mendQuarantined(ctx, c.Source.Person, got.Correction); reach.Notice != "" {
		p.options.Log.Warn("cannot lend a correction to a quarantined skill", "cause", reach.Notice)
	}
	return nil
}
