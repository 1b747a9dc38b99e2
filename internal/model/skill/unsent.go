package skill

import (
	"fmt"
	"slices"
)

// UnsentCaution warns of the first field that a step filled and that nothing then sent or used. It is empty if there is none.
// It quotes nothing, since it is stored in clear.
func UnsentCaution(steps []Step) string {
	for i, step := range steps {
		if entersValue(step) && !isUsed(step, steps[i+1:]) {
			return fmt.Sprintf("Step %d fills in a form that is never sent, so a run can end as done with nothing saved.", i+1)
		}
	}
	return ""
}

// DidNothing reports whether steps end by filling fields, and have sent, read and shown nothing for it.
func DidNothing(steps []Step) bool {
	if slices.ContainsFunc(steps, func(s Step) bool { return s.Effect == nil || delivers(s) || s.Action.Has(Observes) }) {
		return false
	}
	filled := false
	for _, step := range slices.Backward(steps) {
		switch {
		case !step.Action.Has(MayWrite):
		case !step.Action.Has(SetsField | TakesFile):
			return filled
		case step.Effect.Changes, step.Effect.Untried, fetches(step):
			return false
		default:
			filled = true
		}
	}
	return filled
}

func entersValue(step Step) bool {
	return step.Action.Has(SetsField|TakesFile) && step.Effect != nil && !step.Effect.Untried
}

// isUsed reports whether a field acted by itself, or a later step made use of it before the page was left.
func isUsed(field Step, later []Step) bool {
	if delivers(field) || fetches(field) || field.Effect.Entry.Filters {
		return true
	}
	changed := field.Effect.Changes
	for _, step := range later {
		if step.Effect == nil {
			return true
		}
		changed = changed || step.Effect.Changes
		switch {
		case delivers(step), step.Action.Has(Observes) && changed:
			return true
		case step.Action.Has(Navigates), step.FollowsLink() && step.Effect.Navigates:
			return step.Effect.Address != nil && HasSlot(step.Effect.Address.Pattern)
		case step.Action.Has(Submits) && (fetches(step) || step.Effect.Entry.Filters || slices.ContainsFunc(step.Effect.Shows, HasSlot)):
			return true
		}
	}
	return false
}

func delivers(step Step) bool { return step.Effect.Wrote() || step.Effect.Downloads }

// fetches reports whether a step had the site answer with data or a page, as a search does.
func fetches(step Step) bool {
	e := step.Effect
	queries := slices.ContainsFunc(e.Writes, func(w Write) bool { return w.Class == ClassRead })
	return queries || len(e.Loads) > 0 || e.Navigates || e.OpensTab || e.Address != nil
}

// FollowsLink reports whether a step clicks a link.
func (s Step) FollowsLink() bool {
	return s.ClicksPlainly() && s.Target != nil && s.Target.Role == "link"
}
