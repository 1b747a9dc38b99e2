package skill

import (
	"fmt"
	"slices"
)

// cautions finds the changes after which every check could pass with the task undone. origins gives each new step's old one, or -1.
func cautions(old, steps []Step, origins []int) []string {
	var found []string
	for i, step := range old {
		at := slices.Index(origins, i)
		switch {
		case at < 0:
			if caution := removalCaution(old, i); caution != "" {
				found = append(found, caution)
			}
		case steps[at].Optional && !step.Optional && step.Effect.Wrote():
			found = append(found, fmt.Sprintf("Step %d writes. If it is optional, a run that does not find its element can end as done without that write.", at+1))
		case step.Effect != nil && step.Effect.Kept:
			// Only the step that next leaves the form looks at the field again.
			sender := slices.Index(origins, nextToLeave(old, i))
			if nextToLeave(old, i) >= 0 && sender >= 0 && (sender < at || slices.ContainsFunc(steps[at+1:sender], leavesForm)) {
				found = append(found, fmt.Sprintf("Step %d enters what step %d sends, and no longer leads up to it. That write could go out without the value.", at+1, sender+1))
			}
		}
	}
	return found
}

func removalCaution(old []Step, removed int) string {
	step := old[removed]
	last := !slices.ContainsFunc(old[removed+1:], Step.actsOrReads)
	switch {
	case step.Effect.Wrote():
		write := step.Effect.Writes[slices.IndexFunc(step.Effect.Writes, Write.Required)]
		return fmt.Sprintf("The removed step %d sent %s. Without it, a run can end as done although that was never sent.", removed+1, write)
	case step.Action.Has(SetsField) && slices.ContainsFunc(old[removed+1:], sends):
		sender := removed + 1 + slices.IndexFunc(old[removed+1:], sends)
		return fmt.Sprintf("The removed step %d filled a field before step %d sent it. Without it, that could go out without the value.", removed+1, sender+1)
	case last && step.Action.Productive():
		return fmt.Sprintf("The removed step %d was the last that acted. Without it, a run can end as done with the task unfinished.", removed+1)
	case last && step.Action == Expect:
		return fmt.Sprintf("The removed step %d checked that the task had worked.", removed+1)
	}
	return ""
}

// sends reports whether a step writes, or may for all that is known of it.
func sends(step Step) bool {
	return step.Effect.Wrote() || step.Effect == nil && step.Action.Has(Submits)
}

func leavesForm(step Step) bool {
	return step.Action.Has(Navigates) || step.Effect.Wrote() || step.Effect != nil && step.Effect.Navigates
}

func nextToLeave(steps []Step, after int) int {
	if at := slices.IndexFunc(steps[after+1:], leavesForm); at >= 0 {
		return after + 1 + at
	}
	return -1
}
