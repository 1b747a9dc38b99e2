package contract

import (
	"slices"
	"strings"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// A relation is one way in which a whole value can spell an input. It returns the term that says so, and whether the value does.
type relation func(s Scene, template, value string) (skill.Term, bool)

func asItself(s Scene, template, value string) (skill.Term, bool) {
	if slices.ContainsFunc(skill.References(template), func(r skill.Reference) bool { return r.OneTime }) {
		return inputTerm(template, skill.AsToken), isInteger(value) && len(value) == len(s.Values.Fill(template))
	}
	return inputTerm(template, ""), sameText(s.Values.Fill(template), value)
}

// asEscaped finds an input that a script has escaped for an address once more than its request needs.
func asEscaped(s Scene, template, value string) (skill.Term, bool) {
	return inputTerm(template, ""), isEscaped(s.Values.Fill(template), value)
}

func asNumber(s Scene, template, value string) (skill.Term, bool) {
	term, text := inputTerm(template, skill.AsNumber), s.Values.Fill(template)
	for _, term.Factor = range []string{"", cents, "-1", "-" + cents, "1/" + cents} {
		if sameNumber(text, value, term.Factor) {
			return term, true
		}
	}
	return term, false
}

func asDate(s Scene, template, value string) (skill.Term, bool) {
	term, text := inputTerm(template, skill.AsDate), s.Values.Fill(template)
	for _, given := range notation.Dates(text) {
		for _, sent := range append(notation.Dates(value), notation.Date{Order: unixOrder}) {
			if term.Order = string(given.Order) + " " + string(sent.Order); sameDate(text, value, term.Order) {
				return term, true
			}
		}
	}
	return term, false
}

// asTidied also takes a few more characters before the value, such as a phone number's country.
func asTidied(s Scene, template, value string) (skill.Term, bool) {
	const shortestMasked, longestPrefix = 6, 3
	text := s.Values.Fill(template)
	prefix, found := strings.CutSuffix(squashed(value), squashed(text))
	switch {
	case !found || squashed(text) == "" || isAmount(text) || isAmount(value):
		return skill.Term{}, false
	case prefix != "" && (len(prefix) > longestPrefix || len(squashed(text)) < shortestMasked || contains(value, text)):
		return skill.Term{}, false
	}
	return inputTerm(prefix+template, skill.AsTidied), true
}

func asMarkup(s Scene, template, value string) (skill.Term, bool) {
	return inputTerm(template, skill.AsMarkup), anyTag.MatchString(value) && squeezed(textOf(value)) == squeezed(s.Values.Fill(template))
}

func asFile(s Scene, template, value string) (skill.Term, bool) {
	return inputTerm(template, skill.AsFile), s.uploads(template) && isOfFile(value, s.Files[s.Values.Fill(template)])
}
