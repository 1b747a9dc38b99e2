package correction

import (
	"cmp"
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// Made reports whether a step's target is the one that the fix corrects to, as after the step was revised by it.
func (f Fix) Made(step skill.Step, values []string) bool {
	f.OriginalTarget = f.CorrectedTarget
	return f.Type == TargetChange && f.CorrectedTarget != nil && f.Matches(step, values)
}

// Reword returns steps whose learned confirmations and contracts name the fix's new literal where they named the old one. Doing so twice changes nothing more.
func (f Fix) Reword(steps []skill.Step) []skill.Step {
	literal := func(p Params) string { return skill.Loose(cmp.Or(p.Text("value"), p.Text("text"))) }
	old, now := literal(f.OriginalParams), literal(f.CorrectedParams)
	reword := func(phrase string) string {
		if !skill.ContainsWhole(phrase, old) || skill.HasSlot(old) || strings.Contains(now, old) && skill.ContainsWhole(phrase, now) {
			return phrase
		}
		return strings.ReplaceAll(phrase, old, now)
	}
	steps = skill.Retyped(steps, f.OriginalParams.Text("value"), f.CorrectedParams.Text("value"))
	for i, step := range steps {
		if step.Effect == nil {
			continue
		}
		e := *step.Effect
		e.Asks, e.Notices, e.Shows, e.Dialogs = reword(e.Asks), slices.Clone(e.Notices), slices.Clone(e.Shows), slices.Clone(e.Dialogs)
		for _, phrases := range [][]string{e.Notices, e.Shows} {
			for k := range phrases {
				phrases[k] = reword(phrases[k])
			}
		}
		for k := range e.Dialogs {
			e.Dialogs[k].Message = reword(e.Dialogs[k].Message)
		}
		e.Signs = e.Signs.MapPhrases(reword)
		steps[i].Effect = &e
	}
	return steps
}

// Put returns the steps with one that the fix has changed, and with contracts that expect its new value.
// Where a person has changed the value in this very skill, a contract that cannot follow is learned again.
// Another target is meant to do the same as the old one, so it leaves the contracts as they are.
func (f Fix) Put(steps []skill.Step, at int, corrected skill.Step) []skill.Step {
	old := steps[at]
	byPerson := len(corrected.Corrected) > 0 && !slices.Equal(corrected.Corrected, old.Corrected)
	if byPerson && f.Type == ParameterChange {
		return skill.WithStep(steps, at, corrected)
	}
	return WithStep(steps, at, corrected)
}

// WithStep returns the steps with one replaced, and with contracts that expect what it types.
func WithStep(steps []skill.Step, at int, step skill.Step) []skill.Step {
	old := steps[at]
	steps = slices.Clone(steps)
	steps[at] = step
	if old.Value != step.Value {
		copy(steps[at:], skill.Retyped(steps[at:], old.Value, step.Value))
	}
	return steps
}
