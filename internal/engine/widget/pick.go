package widget

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// LearnPick returns what a click on an option did to its field, or nil if it was no pick.
// declared is set if the element says that it is an option. Any other is one only if the field took it.
func LearnPick(label string, before, after observed.Offer, declared bool) *skill.Pick {
	had, has := shows(before.Chosen, label), Holds(after, label)
	pick := &skill.Pick{Closes: after.Count == 0 && !after.Open, Shown: has, Drops: had && !has && !after.Gone}
	took := has && (!had && shows(after.Chosen, label) || pick.Closes)
	if !declared && (!before.Exact || !took && !pick.Drops) {
		return nil
	}
	if pick.Drops {
		pick.Shown = true
	} else if !has && before.Several {
		pick.Drops = before.Selected == "true"
	}
	staysOpen := after.Open && (has || after.Selected != before.Selected)
	pick.Several = before.Several || pick.Drops || staysOpen
	return pick
}

// Holds reports whether a field shows an option as chosen, also as one of a list with commas.
func Holds(offer observed.Offer, label string) bool {
	texts := slices.Concat(offer.Chosen, offer.Typed)
	return shows(texts, label) || listsAmongOthers(texts, label)
}

// IsDone reports whether a field is already as a pick leaves it.
func IsDone(pick *skill.Pick, offer observed.Offer, label string) bool {
	switch {
	case offer.Gone:
		return false
	case !pick.Shown:
		return pick.Several && offer.Selected != "" && (offer.Selected == "true") != pick.Drops
	case pick.Drops:
		return !Holds(offer, label) && offer.Selected != "true" && offer.Count == 1
	}
	// A comma may be part of another option's name, so the option must agree.
	return shows(offer.Chosen, label) || offer.Selected == "true" && listsAmongOthers(offer.Chosen, label)
}

// Took reports whether a field is as a pick that has just been made should leave it. One with many options may show only the first few.
func Took(pick *skill.Pick, offer observed.Offer, label string) bool {
	if offer.Gone || !pick.Shown {
		return true
	}
	holds := Holds(offer, label) || pick.Several && !pick.Drops && offer.Selected == "true"
	return holds != pick.Drops
}

func shows(texts []string, label string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return plain(strings.TrimRight(text, ", ")) == plain(label) })
}

func listsAmongOthers(texts []string, label string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(", "+plain(text)+", ", ", "+plain(label)+", ") })
}

func plain(text string) string { return strings.Join(strings.Fields(notation.Plain(text)), " ") }

// EnterTook reports whether an Enter made a field take an option that was on offer.
// Where the label was typed and the key did nothing else, it is enough that the option has gone.
func EnterTook(label string, before, after observed.Offer, onlyTyped bool) bool {
	switch {
	case after.Gone:
		return false
	case shows(after.Chosen, label):
		return !shows(before.Chosen, label)
	case shows(after.Typed, label) && !shows(before.Typed, label):
		return true
	}
	return onlyTyped && after.Count == 0
}
