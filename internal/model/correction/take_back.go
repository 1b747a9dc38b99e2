package correction

import (
	"slices"

	"rote/internal/model/skill"
)

// History is a skill's latest revisions, newest first. The first has its script.
type History []skill.Revision

// Steps returns those of the newest revision.
func (h History) Steps() []skill.Step { return h[0].Script.Steps }

// With returns the history as it would be if its newest revision had other steps.
func (h History) With(steps []skill.Step) History {
	next := h[0]
	next.Origin, next.Script = skill.FromCorrection, &skill.Script{Steps: steps}
	return append(History{next}, h...)
}

// Marks lists the corrections that a step has taken and that no good run has borne out yet.
func Marks(step skill.Step) []string { return slices.Concat(step.Corrected, step.Lent) }

// Taking is a step that had taken a correction.
type Taking struct {
	At int
	// Own is set if a person had made the correction in this very skill.
	Own bool
}

// TakeBack returns a skill's steps without a correction, and the steps that had it.
// These are the steps that are marked with it. With kept, they are also those that have kept it after a good run.
// A correction that has been deleted needs only its ID.
func (c Correction) TakeBack(h History, kept bool) (steps []skill.Step, takings []Taking) {
	for at := range h.Steps() {
		own := slices.Contains(h.Steps()[at].Corrected, c.ID)
		if without, taken := c.TakeBackAt(h, at, kept); taken {
			h, takings = h.With(without), append(takings, Taking{At: at, Own: own})
		}
	}
	return h.Steps(), takings
}

// TakeBackAt is TakeBack for one step.
func (c Correction) TakeBackAt(h History, at int, kept bool) (steps []skill.Step, taken bool) {
	steps = h.Steps()
	step := steps[at]
	marked := slices.Contains(Marks(step), c.ID)
	if !marked && !kept {
		return steps, false
	}
	earlier, found := c.revisionBefore(h, at, marked)
	if !found && (!marked || c.Type == "") {
		return steps, false
	}
	if !found { // a memory-only skill has no earlier steps
		return WithStep(steps, at, c.undo(step, c.reversed(step))), true
	}
	before := h[earlier].Script.Steps
	steps = WithStep(steps, at, c.undo(step, before[at]))
	if slices.ContainsFunc(h[:earlier], taughtOrEdited) {
		return steps, true
	}
	// What runs have learned with the correction goes with it, such as the write of a wrong button.
	if slices.EqualFunc(steps, before, sameWithMarks) {
		return skill.KeepDecisions(steps, slices.Clone(before)), true
	}
	if !marked {
		steps[at].Effect = before[at].Effect
	}
	return steps, true
}

func taughtOrEdited(r skill.Revision) bool {
	return !slices.Contains([]skill.Origin{skill.FromCorrection, skill.FromCoach, skill.FromHeal, skill.FromRollback}, r.Origin)
}

func sameWithMarks(a, b skill.Step) bool {
	return skill.SameStep(a, b) && slices.Equal(Marks(a), Marks(b))
}

// revisionBefore finds the newest revision in which a step had yet to take the correction.
func (c Correction) revisionBefore(h History, at int, marked bool) (place int, found bool) {
	now := h.Steps()
	for place, r := range h {
		if r.Script == nil || len(r.Script.Steps) != len(now) || r.Script.Steps[at].Action != now[at].Action || !slices.Equal(r.Wordings, h[0].Wordings) {
			break
		}
		then := r.Script.Steps[at]
		if len(Marks(then)) > 0 {
			continue
		}
		if marked {
			return place, true
		}
		if after, changed := c.Apply(then, nil); changed && c.Matches(then, nil) {
			return place, place > 0 && c.stillStands(now[at], after)
		}
	}
	return 0, false
}

// stillStands reports whether a step is as the fix once made it, so that nobody has changed that part since.
func (f Fix) stillStands(now, made skill.Step) bool {
	if f.Type == TargetChange {
		// A good run puts Rote's own description in place of a selector.
		return f.Made(now, nil) || f.CorrectedTarget.CSS != ""
	}
	return skill.SameStep(now, f.restore(now, made))
}

// undo returns a step without the correction's mark, and with what the correction changes as it was before.
func (c Correction) undo(step, before skill.Step) skill.Step {
	step = c.restore(step, before)
	step.Corrected, step.Lent = without(step.Corrected, c.ID), without(step.Lent, c.ID)
	return step
}

func without(ids []string, gone string) (left []string) {
	for _, id := range ids {
		if id != gone {
			left = append(left, id)
		}
	}
	return left
}

// restore returns a step that has from another the parts that the fix changes.
func (f Fix) restore(step, from skill.Step) skill.Step {
	switch f.Type {
	case "": // nobody knows any more what it changed
		return from
	case TargetChange:
		step.Target = from.Target
	case TimingAdjust:
		step.WaitMS = from.WaitMS
	case CoordinatesAdjust:
		step.Offset = from.Offset
	}
	for _, param := range f.paramsOf(step) {
		step.SetParam(param, from.Param(param))
	}
	return step
}

// reversed returns a step as the fix itself says that it was.
func (f Fix) reversed(step skill.Step) skill.Step {
	f = f.local(step)
	if f.OriginalTarget != nil {
		step.Target = f.OriginalTarget.in(step.Target)
	}
	for name := range f.OriginalParams {
		if param, ok := step.Action.CorrectedParam(name); ok {
			step.SetParam(param, f.OriginalParams.Text(name))
		}
	}
	step.WaitMS, step.Offset = 0, nil
	return step
}

// Replaces reports whether a fix changes the same part of a step as an earlier one, so that the step can have only one of them.
func (f Fix) Replaces(earlier Fix, step skill.Step) bool {
	if earlier.Type == "" { // it has been deleted
		return f.givenType() == TargetChange
	}
	if f.givenType() != earlier.Type {
		return false
	}
	if earlier.Type != ParameterChange {
		return true
	}
	return slices.ContainsFunc(f.paramsOf(step), func(param string) bool { return slices.Contains(earlier.paramsOf(step), param) })
}

// TakePlaceOf gives the correction to steps from which another was taken back. A step that it is not about stays without either.
func (c Correction) TakePlaceOf(former Fix, steps []skill.Step, takings []Taking) []skill.Step {
	for _, taking := range takings {
		step, next := steps[taking.At], c
		if c.Problem() == former.Problem() {
			next.OriginalParams = c.currentParams(step) // the step may have kept an earlier edit's value
		} else if !c.Matches(step, nil) {
			continue
		}
		take := next.Lend
		if taking.Own {
			take = next.Revise
		}
		if corrected, changed := take(step, nil); changed {
			steps = c.Put(steps, taking.At, corrected)
		}
	}
	return steps
}
