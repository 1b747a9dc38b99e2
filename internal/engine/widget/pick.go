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
	// Words that stood there already prove nothing: "Save" may open a question with another "Save".
	gained := has && !had
	lost := had && !has && !after.Gone && (declared || before.Selected == "true")
	closes := after.Count == 0 && !after.Open
	took := gained && (closes || shows(after.Chosen, label))
	if !declared && (!before.Exact || !took && !lost) {
		return nil
	}
	drops := lost || !has && before.Several && before.Selected == "true"
	staysOpen := after.Open && gained
	return &skill.Pick{Shown: gained || lost, Several: before.Several || drops || staysOpen, Drops: drops, Closes: closes}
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
