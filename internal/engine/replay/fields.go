package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// fields has the fields that were set since the last write.
type fields struct {
	finder  browser.Finder
	values  *skill.Values
	entered []*entry
	// caret is nil unless the run may still be in a field that it has changed.
	caret *caret
	// filledAgain is set once the run has gone back to a field that lost its text.
	filledAgain bool
}

// entry is a field that a step has set, to be checked again just before a write.
type entry struct {
	by     *attempt
	step   skill.Step
	el     *browser.Element
	effect *skill.Effect
	// learning is set if the effect is still being learned.
	learning bool
	holds    func(observed.Status) bool
}

func (f *fields) enter(a *attempt, holds func(observed.Status) bool) {
	f.entered = slices.DeleteFunc(f.entered, func(e *entry) bool { return e.el.Identity() == a.el.Identity() })
	f.entered = append(f.entered, &entry{by: a, step: a.Template, el: a.el, effect: cmp.Or(a.Learned, &a.Seen), learning: a.Learned == nil, holds: holds})
}

// enteredBy returns the field that a step has set, or nil.
func (f *fields) enteredBy(a *attempt) *entry {
	if at := slices.IndexFunc(f.entered, func(e *entry) bool { return e.by == a }); at >= 0 {
		return f.entered[at]
	}
	return nil
}

// statusOf inspects a field, and finds it again if it has been redrawn.
func (f *fields) statusOf(ctx context.Context, el *browser.Element, target *skill.Target) (observed.Status, error) {
	status, err := el.Inspect(ctx)
	if err != nil || !status.Gone {
		return status, err
	}
	if el, err = f.finder.Find(ctx, f.values.FillTarget(target)); err != nil {
		if errors.Is(err, browser.ErrStale) {
			return status, nil
		}
		return status, ignoreMiss(err)
	}
	return el.Inspect(ctx)
}

// recheck looks at the entered fields before a step that may write.
func (f *fields) recheck(ctx context.Context, a *attempt) error {
	a.outcome.intact = nil
	for _, e := range f.entered {
		if !e.learning && !e.effect.Kept || a.el != nil && e.el.Identity() == a.el.Identity() && !a.Has(skill.UsesFocus) {
			continue
		}
		status, err := f.statusOf(ctx, e.el, e.step.Target)
		switch {
		case err != nil:
			return err
		case !status.Gone && e.holds(status):
			a.outcome.intact = append(a.outcome.intact, e)
		case !e.learning && a.Learned != nil:
			field := a.Values.FillTarget(e.step.Target).Words()
			waiting := wait.For(say.Textf("%s to hold its value", field), run.ValueNotHeld, "Just before the write, %s no longer held what was entered, so that write was not sent.", field)
			if e.hasLostText(status) && f.mayFillAgain(a) { // sooner than waiting for the text to come back
				return waiting.Otherwise
			}
			return waiting
		}
	}
	return nil
}

func valueAtFault(step skill.Step, typed string, status observed.Status) bool {
	return !status.Gone && skill.Typing{Step: step, Typed: typed, Held: status.Value, Boxes: status.Boxes, Field: status.Field}.ValueAtFault()
}

// blameValue returns the failure for a value of the task's that has kept a form from being sent, or else err.
// Many fields object to a value only once it is to be sent, so that the step that fails is a later one.
func (f *fields) blameValue(ctx context.Context, a *attempt, err error) error {
	failure := run.AsFailure(err)
	if failure == nil || !formWasNotSent(failure.Reason) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lastLook)
	defer cancel()
	for _, e := range f.entered {
		if !e.step.Action.Has(skill.Types) {
			continue
		}
		status, unseen := f.statusOf(ctx, e.el, e.step.Target)
		if unseen == nil && valueAtFault(e.step, f.values.Fill(e.step.Value), status) {
			step := a.Values.FillStep(e.step)
			return run.Fail(run.ValueRejected, "The form was not sent, because %s does not take “%s”.", step.Target, quoted(step.Value)).Advise("Check the value.")
		}
	}
	return err
}

// stepDone notes which fields held their values up to a new step's write, and forgets them all after a write or on a new page.
func (f *fields) stepDone(a *attempt, effect *skill.Effect) {
	for _, e := range a.outcome.intact {
		if effect.Wrote() && a.Learned == nil && e.learning {
			e.effect.Kept = true
		}
	}
	if effect.Wrote() || effect.Navigates {
		f.entered = nil
	}
}

// typed returns the templates of what was typed.
func (f *fields) typed() (templates []string) {
	for _, e := range f.entered {
		if e.step.Action.Has(skill.Types) {
			templates = append(templates, e.step.Value)
		}
	}
	return templates
}
