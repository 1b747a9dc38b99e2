package replay

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// wasRefused reports whether later steps show that the site turned down a write whose status said otherwise.
func wasRefused(t *taken, later []*taken) bool {
	if !t.hasWritten() {
		return false
	}
	later = slices.DeleteFunc(slices.Clone(later), func(other *taken) bool { return other.slipped })
	if len(later) == 0 || later[0].step.Action.Has(skill.Asserts) { // the teacher's own word that it has worked
		return false
	}
	if t.doubted {
		return slices.ContainsFunc(later, func(other *taken) bool { return other.hasWritten() && !other.doubted })
	}
	again := sentAgain(t, later)
	if again == nil || !answeredOtherwise(t, again) {
		return false
	}
	return again.redirected() && !t.redirected() || t.alerted() && !again.alerted()
}

// sentAgain returns the last step that sent a write's form once more, if the tab went straight back to that form, or nil.
func sentAgain(t *taken, later []*taken) *taken {
	if !t.moved() || len(later) == 0 || !later[0].moved() || later[0].to != t.from || later[0].hasWritten() {
		return nil
	}
	var last *taken
	for _, other := range later[1:] {
		if !other.hasWritten() || other.setsField() {
			continue
		}
		if !skill.SameTarget(other.step, t.step) {
			break
		}
		if !other.doubted {
			last = other
		}
	}
	return last
}

func answeredOtherwise(first, second *taken) bool {
	return len(skill.ConfirmationChanges(first.step, second.step)) > 0
}

func (t *taken) redirected() bool {
	return slices.ContainsFunc(t.step.Requests(), func(w skill.Write) bool { return w.Required() && w.Answer != nil && w.Answer.Redirected })
}

// alerted reports whether a step brought up an alert.
func (t *taken) alerted() bool {
	return t.by != nil && slices.ContainsFunc(observed.FreshTexts(t.by.Before.Texts, t.by.After.Texts), func(text observed.Text) bool {
		return text.Kind == observed.AlertText
	})
}

// removable reports whether a person may take a step out of a route. One that wrote stays, unless its form was sent again.
func removable(route []*taken, place int) bool {
	t := route[place]
	return !t.step.Effect.Wrote() || sentAgain(t, route[place+1:]) != nil
}
