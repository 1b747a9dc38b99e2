package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// entry is a field that a step has set, to be checked again just before a write.
type entry struct {
	step   skill.Step
	el     *browser.Element
	effect *skill.Effect
	// learning is set if the effect is still being learned.
	learning bool
	holds    func(observed.Status) bool
}

func (s *Session) enter(a *attempt, holds func(observed.Status) bool) {
	s.entered = slices.DeleteFunc(s.entered, func(e *entry) bool { return e.el.Identity() == a.el.Identity() })
	s.entered = append(s.entered, &entry{step: a.step, el: a.el, effect: cmp.Or(a.learned, &a.seen), learning: a.learned == nil, holds: holds})
}

// statusOf inspects a field, and finds it again if it has been redrawn.
func (s *Session) statusOf(ctx context.Context, el *browser.Element, target *skill.Target) (observed.Status, error) {
	status, err := el.Inspect(ctx)
	if err != nil || !status.Gone {
		return status, err
	}
	if el, err = s.page.Finder.Find(ctx, s.values.FillTarget(target)); err != nil {
		if errors.Is(err, browser.ErrStale) {
			return status, nil
		}
		return status, ignoreMiss(err)
	}
	return el.Inspect(ctx)
}

// recheck looks at the entered fields before a step that may write.
func (s *Session) recheck(ctx context.Context, a *attempt) error {
	a.intact = nil
	for _, e := range s.entered {
		if !e.learning && !e.effect.Kept || a.el != nil && e.el.Identity() == a.el.Identity() && a.step.Action != skill.Press {
			continue
		}
		status, err := s.statusOf(ctx, e.el, e.step.Target)
		switch {
		case err != nil:
			return err
		case !status.Gone && e.holds(status):
			a.intact = append(a.intact, e)
		case !e.learning && a.learned != nil:
			field := s.shown().FillTarget(e.step.Target).Words()
			return waitFor(say.Textf("%s to hold its value", field), run.ValueNotHeld, "Just before the write, %s no longer held what was entered, so that write was not sent.", field)
		}
	}
	return nil
}

func valueAtFault(step skill.Step, typed string, status observed.Status) bool {
	return !status.Gone && skill.Typing{Step: step, Typed: typed, Held: status.Value, Field: status.Field}.ValueAtFault()
}

// blameValue returns the failure for a value of the task's that has kept a form from being sent, or else err.
// Many fields object to a value only once it is to be sent, so that the step that fails is a later one.
func (s *Session) blameValue(ctx context.Context, err error) error {
	failure := run.AsFailure(err)
	if failure == nil || !slices.Contains([]run.Reason{run.ValueNotHeld, run.WriteNotSent, run.TargetDisabled}, failure.Reason) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	for _, e := range s.entered {
		if e.step.Action != skill.Fill {
			continue
		}
		status, unseen := s.statusOf(ctx, e.el, e.step.Target)
		if unseen == nil && valueAtFault(e.step, s.values.Fill(e.step.Value), status) {
			step := s.shown().FillStep(e.step)
			return run.Fail(run.ValueRejected, "The form was not sent, because %s does not take “%s”.", step.Target, step.Value).Advise("Check the value.")
		}
	}
	return err
}
