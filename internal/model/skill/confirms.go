package skill

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	pluralAfterCount = regexp.MustCompile(`((?:#|\d|\}\}) (?:\pL+ )??\pL{3,})s\b`)
	plainAmount      = regexp.MustCompile(`^[1-9]\d*(?:\.\d\d?)?$`)
	shownAmount      = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})*|\d*)(?:\.\d\d)?$`)
	figure           = regexp.MustCompile(`\d(?:[\d.,]*\d)?`)
	ellipsis         = regexp.MustCompile(`…|\.\.\.`)
)

// Confirms is Says for what a page shows after a step, where a value may be formatted or cut short and a count may need a plural.
// A question gets no such allowance: "Delete 40 items?" is not "Delete 1 item?".
func (b *Blanker) Confirms(phrase, text string) bool {
	if b.Says(phrase, text) {
		return true
	}
	plain := text
	for _, slot := range slotsIn(phrase) {
		if slot >= 0 && slot < len(b.slots) {
			plain = uncut(unformatted(plain, b.slots[slot]), b.slots[slot])
		}
	}
	if plain != text && b.Says(phrase, plain) {
		return true
	}
	one, shown := pluralAfterCount.ReplaceAllString(phrase, "$1"), pluralAfterCount.ReplaceAllString(plain, "$1")
	// None takes a plural too, and is another outcome.
	return (one != phrase || shown != plain) && !ContainsWhole(plain, "0") && b.Says(one, shown)
}

// unformatted puts an amount back as it was given, where a text shows it as 1,200.50 for 1200.5.
func unformatted(text, value string) string {
	if !plainAmount.MatchString(value) {
		return text
	}
	bare := func(amount string) string {
		whole, cents, _ := strings.Cut(strings.ReplaceAll(amount, ",", ""), ".")
		return whole + "." + strings.TrimRight(cents, "0")
	}
	return figure.ReplaceAllStringFunc(text, func(shown string) string {
		if shownAmount.MatchString(shown) && bare(shown) == bare(value) {
			return value
		}
		return shown
	})
}

// uncut completes a value of which a text shows only a long beginning and an ellipsis.
func uncut(text, value string) string {
	const shortestStart = 10
	for _, at := range ellipsis.FindAllStringIndex(text, 4) {
		before := strings.TrimRight(text[:at[0]], " ")
		for start := max(0, len(before)-len(value)); start < len(before); start++ {
			if shown := before[start:]; utf8.RuneCountInString(shown) >= shortestStart && strings.HasPrefix(value, shown) {
				return before[:start] + value + text[at[1]:]
			}
		}
	}
	return text
}
