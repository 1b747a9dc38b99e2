package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
)

// refilled returns the keys of the lists to choose from that offer other options than they did.
func refilled(before, after observed.Snapshot) (keys []uint32) {
	for _, was := range before.Fields {
		stands := func(f observed.ShownField) bool { return f.Key == was.Key && f.Options == was.Options }
		if hasField(after, was) && !slices.ContainsFunc(after.Fields, stands) {
			keys = append(keys, was.Key)
		}
	}
	return keys
}

// awaitRefill waits for a list that follows the step's choice. Until then its former options may have the same labels and other ids.
// Two choices may also lead to the same options, so it does not insist.
func (j Judge) awaitRefill(step *observed.Step, seen *Observation) error {
	taught := step.Learned.Refills
	if len(taught) == 0 || seen.Last || seen.Activity.Navigated {
		return nil
	}
	if seen.Page == nil {
		return NeedsPage
	}
	isTaught := func(key uint32) bool { return slices.Contains(taught, key) }
	switch {
	case slices.ContainsFunc(refilled(step.Before, *seen.Page), isTaught):
		return nil
	case slices.Equal(step.Before.Fields, seen.Page.Fields): // the choice stood already
		return nil
	case len(step.Learned.Loads) > 0 && seen.Activity.Requested() && j.overdue(step, seen):
		return nil
	}
	return wait.Briefly("the options that follow from the choice")
}
