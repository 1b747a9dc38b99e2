package replay

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/internal/engine/contract"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// omitter replays a skill without the optional inputs that the run was not given.
type omitter struct {
	session *Session
	// out has their slots, and skips the slot of each step that is passed over. Both are empty while steps are taught.
	out   skill.LeftOut
	skips map[int]int
	// passed are the fields of the steps that have been passed over.
	passed []contract.UntouchedField
}

// passOver skips a step that is only there for an input which is left out, and reports whether it did.
// The step counts as done, with the effect that it has. Nothing else hears of it, since the page is as it was.
func (o *omitter) passOver(a *attempt, steps []skill.Step) bool {
	o.out = o.session.Task().AllLeftOut()
	o.skips = o.out.Skips(steps) // anew each time, since a correction may have changed the steps
	slot, skipped := o.skips[a.Index]
	if !skipped {
		return false
	}
	s, step := o.session, a.Template
	step.Effect = cmp.Or(step.Effect, &skill.Effect{})
	s.history.add(&taken{step: step, from: s.page.URL(), to: s.page.URL(), skipped: true, positional: say.Textf("an optional input was left out")})
	if !a.Has(skill.Asserts | skill.UsesFocus | skill.Scrolls) {
		o.passed = append(o.passed, contract.UntouchedField{Slot: slot, Step: step})
	}
	inputs := s.Task().Inputs
	shown := skill.Values{Slots: slices.Clone(a.Values.Slots)}
	for _, out := range o.out {
		shown.Slots[out] = inputs[out].Shown()
	}
	words := shown.FillStep(step).Words().Masked(s.log.masker.Mask)
	s.log.Add(a.event(run.EventAction, run.Skipped, "%s was left out, so this step was skipped: %s", inputs[slot].Label, words))
	return true
}

// adapt makes a step that is to be done expect nothing of the inputs that are left out, and rely on no step that will be skipped.
func (o *omitter) adapt(a *attempt) {
	if len(o.out) == 0 {
		return
	}
	var rest []skill.Step
	for i, later := range a.Rest {
		if _, skipped := o.skips[a.Index+1+i]; !skipped {
			rest = append(rest, later)
		}
	}
	a.Rest, a.Learned = rest, o.out.Expected(a.Learned)
}

// explain adds to a failure after a skipped step which inputs were left out, since the site may need them.
func (o *omitter) explain(err error) error {
	failure := run.AsFailure(err)
	if failure == nil || failure.Reason == run.Rehearsed || len(o.passed) == 0 {
		return err
	}
	var labels []string
	for _, field := range o.passed {
		labels = append(labels, o.session.Task().Inputs[field.Slot].Label)
	}
	failure.Addf("The run left out: %s.", strings.Join(slices.Compact(labels), ", "))
	return err
}

// look tells the gate what the page has in the fields that were passed over, if the step's writes have them.
func (o *omitter) look(ctx context.Context, a *attempt) (err error) {
	if len(o.out) == 0 {
		return nil
	}
	s := o.session
	untouched := contract.Untouched{Slots: o.out, Fields: slices.Clone(o.passed)}
	if slices.ContainsFunc(a.Learned.Terms(), func(t skill.Term) bool { return o.out.All(t.Input()) }) {
		if untouched.Page, err = s.page.Screen.Holdings(ctx, false); err != nil {
			return err
		}
		for i := range untouched.Fields {
			o.inspect(ctx, &untouched.Fields[i])
		}
	}
	s.trail.scene.Untouched = untouched
	return nil
}

// inspect notes what a field holds. One that the page does not have, or no longer has, holds nothing.
func (o *omitter) inspect(ctx context.Context, field *contract.UntouchedField) {
	s, target := o.session, field.Step.Target
	if o.out.Any(target.Name) { // an option, which has no name without its input
		return
	}
	el, err := s.page.Finder.Find(ctx, s.secrets.values.FillTarget(target))
	if err != nil {
		return
	}
	if status, err := el.Inspect(ctx); err == nil && !status.Gone {
		field.Element, field.Status = el.ID(), status
	}
}
