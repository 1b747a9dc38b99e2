package widget

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const (
	// MostOptions is how many options an input learns. A longer list is one of records.
	MostOptions = 100
	// MostListed leaves room for a placeholder and for lines between groups.
	MostListed = MostOptions + 20
)

var (
	// asksToChoose matches a first entry such as "Choose…", "-- none --" or "Please select". "Select Comfort" is a name.
	asksToChoose = regexp.MustCompile(`^(?:[-–—]{2}|[-–—] )|(?:…|\.\.\.|:)$|^(?i:please )?(?i:choose|select|pick)(?:$| \p{Ll})`)
	// separator matches an entry that is only a line, or blank.
	separator = regexp.MustCompile(`^[-–—─_=.\s]*$`)
)

// Options returns the labels that a caller may choose among, in a list in which a step has chosen one.
// It returns none for a list that lacks that one, is too long, or has a label that must not be stored.
func Options(listed []observed.ListedOption, chosen string, mayStore func(label string) bool) []string {
	var labels []string
	for i, option := range listed {
		isPlaceholder := separator.MatchString(option.Label) || i == 0 && (option.NoValue || asksToChoose.MatchString(option.Label))
		switch {
		case plain(option.Label) != plain(chosen) && (isPlaceholder || option.Disabled), slices.Contains(labels, option.Label):
		case !mayStore(option.Label), utf8.RuneCountInString(option.Label) > skill.MaxSlotLength:
			return nil
		default:
			labels = append(labels, option.Label)
		}
	}
	// A list of one would say only what was taught.
	if len(labels) < 2 || len(labels) > MostOptions || !shows(labels, chosen) {
		return nil
	}
	return labels
}
