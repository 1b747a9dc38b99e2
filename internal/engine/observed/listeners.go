package observed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Listeners says which events the page listens for, on a field and on each thing around it.
type Listeners []Listener

// Listener is one element, or the document or its window, with the types of the events that it listens for.
type Listener struct {
	// WholePage is set for the body and what lies around it.
	WholePage bool
	Events    []string
}

// dispatches reports whether it listens for nearly everything, as a framework's root does. That says nothing of any one field.
func (l Listener) dispatches() bool {
	const mostOfItsOwn = 30
	return len(l.Events) > mostOfItsOwn
}

func (l Listener) hears(events ...string) bool {
	return slices.ContainsFunc(events, func(event string) bool { return slices.Contains(l.Events, event) })
}

// Hear reports whether anything listens for one of the events.
func (all Listeners) Hear(events ...string) bool {
	return slices.ContainsFunc(all, func(l Listener) bool { return l.hears(events...) })
}

// MayCountKeys reports whether the page may be making its own copy of a text from the keys.
// Most pages listen for keys somewhere, for their shortcuts, so the whole page counts only for a code such as a scanner reads.
func (all Listeners) MayCountKeys(text string) bool {
	const longestCode = 32
	isCode := utf8.RuneCountInString(text) <= longestCode && strings.ContainsFunc(text, unicode.IsDigit) && !strings.Contains(text, " ")
	return slices.ContainsFunc(all, func(l Listener) bool {
		return l.hears("keydown", "keypress", "keyup") && !l.dispatches() && (isCode || !l.WholePage)
	})
}

// HearLeaving reports whether the page can tell that a changed field was left.
func (all Listeners) HearLeaving() bool { return all.Hear("change", "blur", "focusout") }

// HearOnlyChange reports whether the page learns of the change, and cannot tell where the focus went or when.
func (all Listeners) HearOnlyChange() bool {
	return all.Hear("change") && !all.Hear("blur", "focusout")
}
