package coach

import (
	"context"
	"slices"

	"rote/internal/run"
	"rote/internal/skill"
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
			c.passOver(steps[i:])
			c.note(-1, run.TakeOver, "took over.")
			return c.Teach(ctx)
		case verdict == run.Accept:
			c.Overruled = true
			c.note(*failure.Step, run.Accept, "said that the step has worked.")
		case verdict == run.Skip:
			c.Overruled = true
			c.passOver(steps[i : i+1])
			c.session.Skip(steps[i])
			c.note(i, run.Skip, "skipped the step: "+c.session.Words(steps[i]))
		default:
			c.approved = verdict == run.Approve
			err = c.session.Next(ctx, steps)
			c.approved = false
		}
		if failure = run.AsFailure(err); err != nil && !CanHelp(failure) {
			return err
		}
	}
	if c.owed != nil {
		return run.Fail(run.Declined, "%s skipped a step that writes, so the task was not done.", c.By)
	}
	return nil
}

func (c *Coach) passOver(steps []skill.Step) {
	if slices.ContainsFunc(steps, func(s skill.Step) bool { return s.Effect.Wrote() && !s.Effect.Popup && s.Action != skill.Fill }) {
		c.owed = new(len(c.session.Result().Writes))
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
	d := &draft{index: i, base: steps[i], step: steps[i], rest: steps[i+1:], el: c.session.Locate(ctx, steps[i]), replayed: true, failure: failure}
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
