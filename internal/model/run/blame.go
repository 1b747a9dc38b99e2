package run

import (
	"slices"

	"rote/internal/model/skill"
)

// MayComeFromValue reports whether a replay of these steps may have failed only because of a value from its task.
// A page's script that empties or replaces a value which it dislikes looks just like a field that has stopped working.
func (f *Failure) MayComeFromValue(steps []skill.Step) bool {
	if f.Reason == WriteHeld && len(f.Differences) > 0 {
		return !slices.ContainsFunc(f.Differences, func(d Difference) bool { return !d.OfTypedValue })
	}
	if f.Reason != ValueNotHeld || f.Step == nil || *f.Step >= len(steps) {
		return false
	}
	failed := steps[*f.Step]
	if failed.Action.Has(skill.SetsField) {
		return typesTasksValue(failed)
	}
	return slices.ContainsFunc(steps[:*f.Step], typesTasksValue) // fields are checked again before a write
}

func typesTasksValue(step skill.Step) bool {
	return step.Action.Has(skill.Types) && skill.HasSlot(step.Value)
}
