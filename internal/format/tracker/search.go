package tracker

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxSearchTerms = 10

// Fold makes texts equal that differ only in letter case, accents or spacing.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36F:
			return -1
		case r == '’':
			return '\''
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKD.String(text))), " ")
}

// SearchTerms splits a search into folded words and "quoted phrases".
func SearchTerms(search string) (terms []string) {
	for i, part := range strings.Split(Fold(search), `"`) {
		if i%2 == 0 {
			terms = append(terms, strings.Fields(part)...)
		} else if phrase := strings.TrimSpace(part); phrase != "" {
			terms = append(terms, phrase)
		}
	}
	return terms[:min(len(terms), maxSearchTerms)]
}

// SearchWords is what a search looks in: the event's text and name, a slot's value, and a message's buttons.
func (e Entry) SearchWords() string {
	words := []string{e.Text, e.Name}
	switch e.Kind {
	case Slot:
		words = append(words, e.get("value").String())
	case Bot:
		words = append(words, e.Extras()...)
	}
	return Fold(strings.Join(words, " "))
}

// InJSON spells a text as an entry's JSON does.
func InJSON(text string) string {
	quoted := quote(text)
	return quoted[1 : len(quoted)-1]
}
