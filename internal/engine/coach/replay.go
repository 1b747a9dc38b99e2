package coach

import (
	"context"
	"slices"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// CanHelp reports whether a person at the page could mend a failure.
func CanHelp(failure *run.Failure) bool {
	return failure != nil && failure.Step != nil && !failure.Reason.EndsRun() &&
		!slices.Contains([]run.Reason{run.SecretMissing, run.FileMissing, run.SignedOut, run.AddressRefused}, failure.Reason)
}

// Replay goes on with a replay that has begun, under a person's eye. failure is why it has stopped, or nil.
// If nobody mends a failure, that failure is the error.
func (c *Coach) Replay(ctx context.Context, steps []skill.Step, failure *run.Failure) error {
	for failure != nil || len(c.session.Steps()) < len(steps) {
		verdict, err := c.decide(ctx, steps, failure)
		i := min(len(c.session.Steps()), len(steps))
		switch {
		case failure != nil && (verdict == run.Stop || run.AsFailure(err) != nil && run.AsFailure(err).Reason == run.NoCoach):
			return failure
		case err != nil:
			return err
		case verdict == run.Stop:
			return c.stopped()
		case verdict == run.TakeOver:
			c.Stopped = failure
			c.noteSkipped(steps[i:])
			c.note(-1, run.TakeOver, "took over.")
			return c.Teach(ctx)
		case verdict == run.Accept:
			c.Overruled = true
			c.session.Vouch(ctx, steps[i:])
			c.note(*failure.Step, run.Accept, "said that the step has worked.")
		case verdict == run.Skip:
			c.Overruled, c.skippedNeeded = true, c.skippedNeeded || needed(steps[i])
			c.noteSkipped(steps[i : i+1])
			c.session.Skip(steps[i])
			c.note(i, run.Skip, "skipped the step: %s", c.session.StepText(steps[i]))
		default:
			c.approved = verdict == run.Approve
			err = c.session.Next(ctx, steps)
			c.approved = false
		}
		if failure = run.AsFailure(err); err != nil && !CanHelp(failure) {
			return err
		}
	}
	if c.skippedNeeded || c.lacksWrite() {
		return run.Fail(run.Declined, "%s skipped a step that the task needs, so it was not done.", c.By)
	}
	return c.session.Finish(ctx)
}

// needed reports whether a step is what a task is for. Typing may write only on the way to a later write, and a popup is no part of it.
func needed(step skill.Step) bool {
	switch e := step.Effect; {
	case step.Action.Has(skill.Outputs):
		return true
	case e == nil || e.Popup:
		return false
	default:
		return e.Downloads || e.Wrote() && !step.Action.Has(skill.Types)
	}
}

// mayWrite reports whether a step wrote when it was learned or, if it has not been learned, whether it could.
func mayWrite(step skill.Step) bool {
	if step.Effect == nil {
		return step.Action.Productive()
	}
	return step.Effect.Wrote() && !step.Effect.Popup
}

// noteSkipped remembers that a write may be missing, if one of the steps that are left out may write.
func (c *Coach) noteSkipped(steps []skill.Step) {
	if slices.ContainsFunc(steps, mayWrite) {
		c.writesAtSkip = new(len(c.session.Result().Writes))
	}
}

// decide returns what becomes of the next step, which it may correct in place. It returns "" if nobody was asked.
func (c *Coach) decide(ctx context.Context, steps []skill.Step, failure *run.Failure) (run.MoveKind, error) {
	if failure == nil && !c.options.Stepwise {
		return "", nil
	}
	i := len(c.session.Steps())
	if failure != nil {
		c.problem = failure.Cause()
		if *failure.Step < i || slices.ContainsFunc(c.session.Result().Writes, func(w run.Write) bool { return w.Step == *failure.Step }) {
			return c.afterWrite(ctx, steps[min(*failure.Step+1, len(steps)):], *failure.Step < i && failure.Reason.BlamesSkill())
		}
	}
	// A second correction of a step that failed again replaces the first, and still speaks of the step as it was.
	if c.draft == nil || c.draft.index != i || failure == nil {
		c.draft = &draft{index: i, base: steps[i], replayed: true}
	}
	d := c.draft
	d.step, d.rest, d.el, d.failure = steps[i], steps[i+1:], c.session.Locate(ctx, steps[i]), failure
	verdict, err := c.review(ctx, d)
	if verdict == run.Approve {
		steps[i] = d.step
	}
	return verdict, err
}

// afterWrite asks about a step that failed after it had written. It is never done again.
func (c *Coach) afterWrite(ctx context.Context, rest []skill.Step, mayHaveWorked bool) (run.MoveKind, error) {
	scene := run.Scene{Need: run.NeedsHelp, Left: c.words(rest), Moves: []run.MoveKind{run.TakeOver}}
	if mayHaveWorked {
		scene.Moves = append(scene.Moves, run.Accept)
	}
	move, err := c.await(ctx, scene, nil)
	return move.Kind, err
}
