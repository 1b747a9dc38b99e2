package correction

import (
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// isReworded reports whether the page has changed the words beside a value, as from "Open T-103" to "View T-103".
// A replay blames the value then, since nothing on the page is exactly that, but the value is right.
// It is not so while the page has the old words for other records, as when a job that is closed reads "Reopen T-103".
func (p Place) isReworded(corrected *skill.Target) bool {
	if p.Step.Target == nil || corrected == nil || len(p.Nearest) == 0 {
		return false
	}
	old, now := nameWords(p.Step.Target.Name), nameWords(corrected.Name)
	keepsValue := func(before, after string) bool {
		return before == after || !skill.HasSlot(before) && !skill.HasSlot(after)
	}
	if !slices.ContainsFunc(old, skill.HasSlot) || slices.Equal(old, now) || !slices.EqualFunc(old, now, keepsValue) {
		return false
	}
	return !slices.ContainsFunc(p.Nearest, func(name string) bool { return hasOwnWords(nameWords(name), old) })
}

func nameWords(name string) []string { return strings.Fields(strings.ToLower(name)) }

// hasOwnWords reports whether a name has each word of a template that is no value.
func hasOwnWords(name, template []string) bool {
	return !slices.ContainsFunc(template, func(word string) bool { return !skill.HasSlot(word) && !slices.Contains(name, word) })
}
