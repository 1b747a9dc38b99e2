package coach

import (
	"context"
	"errors"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// draft is a step under review, with the corrections made to it so far.
type draft struct {
	index int
	// base is the template as it came, and step as it now is.
	base, step skill.Step
	rest       []skill.Step
	el         *browser.Element
	replayed   bool
	// failure is why it has just failed, or nil.
	failure *run.Failure
	fixes   []draftFix
}

// draftFix is a correction of a draft. Once it has been captured it has an id, which is empty if that failed.
type draftFix struct {
	correction.Fix
	id *string
}

// review has a person correct a step until they decide what becomes of it. Corrections are captured once the step is to be done.
func (c *Coach) review(ctx context.Context, d *draft) (run.MoveKind, error) {
	for {
		move, err := c.await(ctx, c.sceneOf(d), d.el)
		if err != nil {
			return "", err
		}
		switch move.Kind {
		case run.Point, run.CorrectValue, run.CorrectWait:
			if err := c.showProblem(c.correct(ctx, d, move)); err != nil {
				return "", err
			}
		case run.Approve, run.RunOn:
			c.options.Stepwise = c.options.Stepwise && move.Kind != run.RunOn
			c.capture(ctx, d)
			c.note(d.index, run.Approve, "approved the step: %s", c.session.StepText(d.step))
			return run.Approve, nil
		default:
			return move.Kind, nil
		}
	}
}

// reviewMoves lists what a person can do about a step under review.
func reviewMoves(step skill.Step, stepwise bool) []run.MoveKind {
	moves := []run.MoveKind{run.Approve, run.Skip, run.TakeOver, run.CorrectWait}
	if stepwise {
		moves = append(moves, run.RunOn)
	}
	if step.Target != nil {
		moves = append(moves, run.Point, run.Find)
	}
	if _, ok := literalOf(step); ok {
		moves = append(moves, run.CorrectValue)
	}
	return moves
}

func (c *Coach) sceneOf(d *draft) run.Scene {
	scene := run.Scene{Need: run.NeedsReview, Next: c.next(d.step), Left: c.words(d.rest), Moves: reviewMoves(d.step, c.options.Stepwise)}
	if d.failure != nil {
		scene.Need = run.NeedsHelp
	}
	if literal, ok := literalOf(d.step); ok {
		scene.Next.Value = c.options.Masker.Mask(literal)
	}
	for _, fix := range d.fixes {
		scene.Next.Corrected = append(scene.Next.Corrected, c.options.Masker.Mask(fix.At(d.base, c.session.Task().Slots).Filled(d.base, c.session.Task().Slots).Summary()))
	}
	return scene
}

func (c *Coach) next(step skill.Step) *run.NextStep {
	return &run.NextStep{Words: c.session.Words(step), Writes: step.Effect.Wrote()}
}

func (c *Coach) words(steps []skill.Step) (words []string) {
	for _, step := range steps {
		words = append(words, c.session.Words(step))
	}
	return words
}

// literalOf returns the value that a correction can replace. A slot and a secret are never replaced.
func literalOf(step skill.Step) (string, bool) {
	name, has := step.Action.CorrectedParam("value")
	if !has {
		return "", false
	}
	literal := step.Param(name)
	return skill.Readable(literal), !skill.HasSlot(literal) && len(skill.References(literal)) == 0 && !step.TypesSecret()
}

func (c *Coach) correct(ctx context.Context, d *draft, move run.Move) error {
	fix, step, el := correction.Fix{}, d.step, d.el
	place := c.placeOf(d)
	switch {
	case move.Kind == run.CorrectWait:
		fix, step.WaitMS = correction.Fix{Type: correction.TimingAdjust, WaitTime: move.Number}, int(move.Number*1000)
	case move.Kind == run.CorrectValue:
		fix = correction.Fix{Type: correction.ParameterChange, CorrectedParams: correction.TextParams(map[string]string{"value": skill.Literal(move.Value)})}
		var err error
		if step, err = place.Correct(fix.At(step, place.Values)); errors.Is(err, correction.ErrUnchanged) {
			return fault.Invalid("", "The step cannot take that value, or has it already.")
		} else if err != nil {
			return err
		}
		if c.options.Masker.Mask(move.Value) != move.Value || step.Action.Has(skill.Types) && c.sensitive(move.Value, step.Target.Clues()) {
			return fault.Invalid("", "That looks like a secret, so it must not enter the skill. Take over, and type it on the page.")
		}
	case move.Tool == run.ToAim:
		if el == nil || !step.Action.Has(skill.HasOffset) {
			return fault.Invalid("", "Only a click on an element that is on the page has a click point.")
		}
		if step.Offset = c.offsetIn(ctx, el, move); step.Offset == nil {
			return fault.Invalid("", "The click point must lie inside the marked element.")
		}
		fix = correction.Fix{Type: correction.CoordinatesAdjust, Coordinates: &correction.Point{X: step.Offset.X, Y: step.Offset.Y}}
	default:
		pointed, err := c.pointed(ctx, move)
		if err == nil {
			step, el, err = c.session.Retarget(ctx, step, pointed)
		}
		if err == nil {
			err = place.Allows(step)
		}
		if err != nil {
			return err
		}
		fix = correction.Fix{Type: correction.TargetChange, CorrectedTarget: correction.TargetOf(c.filled(step).Target)}
	}
	d.step, d.el = step, el
	d.fixes = append(slices.DeleteFunc(d.fixes, func(earlier draftFix) bool { return earlier.Type == fix.Type }), draftFix{Fix: fix})
	return nil
}

func (c *Coach) placeOf(d *draft) correction.Place {
	place := correction.Place{Step: d.step, Values: c.session.Task().Slots}
	if d.failure == nil || !d.failure.Reason.BlamesValue() {
		return place
	}
	place.ValueAtFault = true
	for _, candidate := range d.failure.Candidates {
		place.Nearest = append(place.Nearest, candidate.Name)
	}
	return place
}

func (c *Coach) filled(step skill.Step) skill.Step {
	return skill.Values{Slots: c.session.Task().Slots}.FillStep(step)
}

func (c *Coach) capture(ctx context.Context, d *draft) {
	// A correction of the target comes last, since the others find their step by the target that it had.
	slices.SortStableFunc(d.fixes, func(a, b draftFix) int {
		return slices.Index(correction.Types, b.Type) - slices.Index(correction.Types, a.Type)
	})
	d.step.Corrected = slices.Clone(d.base.Corrected)
	for i := range d.fixes {
		fix := &d.fixes[i]
		if fix.id == nil {
			if d.failure != nil {
				fix.FailureReason = string(d.failure.Reason)
			}
			fix.id = new(c.options.Capture(ctx, Made{Fix: fix.Fix, Step: d.base, Index: d.index, Replayed: d.replayed, By: c.By}))
		}
		d.step.Corrected = append(d.step.Corrected, *fix.id)
	}
}
