package skill

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/notation"
)

// meaning is how two texts compare as numbers, dates or times.
type meaning int

const (
	notComparable meaning = iota
	sameMeaning
	otherMeaning
)

func meaningOf(same bool) meaning {
	if same {
		return sameMeaning
	}
	return otherMeaning
}

// compare asks each kind in turn, since "20270314" is a number and a date.
func (e Entry) compare(typed, held string) meaning {
	kinds := []meaning{e.compareNumbers(typed, held), e.compareDates(typed, held), compareClocks(typed, held)}
	if slices.Contains(kinds, sameMeaning) {
		return sameMeaning
	}
	return cmp.Or(kinds...)
}

// dialled matches a phone number with its country's code, whose groups may look like thousands.
var dialled = regexp.MustCompile(`^\+[\d ]{8,}$`)

func (e Entry) compareNumbers(typed, held string) meaning {
	want, isNumber := notation.NumberIn(typed, e.Given.mark())
	if !isNumber || dialled.MatchString(held) {
		return notComparable
	}
	if _, isNumber = notation.Number(held); !isNumber {
		// Words may stand around it, as in "Total: 2.40".
		among := notation.Numbers(held)
		if len(among) != 1 || alphanumeric(among[0]) != alphanumeric(typed) || e.compareNumbers(typed, among[0]) == sameMeaning {
			return notComparable
		}
		return otherMeaning
	}
	marks := []rune{e.Shown.mark()}
	if e.Shown.DecimalMark == "" {
		marks = []rune{'.', ','}
	}
	equal := slices.ContainsFunc(marks, func(mark rune) bool {
		shown, _ := notation.NumberIn(held, mark)
		return shown.Cmp(want) == 0
	})
	return meaningOf(equal && keepsUnit(notation.Unit(typed), notation.Unit(held)))
}

var (
	currencySign = regexp.MustCompile(`^(?:[A-Z]{0,3}\p{Sc}|%)$`)
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)
)

// keepsUnit lets a field add a unit, leave out a currency, or write a sign for its code. The A of "12A" must stay.
func keepsUnit(typed, held string) bool {
	switch {
	case typed == "", strings.EqualFold(typed, held):
		return true
	case currencySign.MatchString(typed):
		return held == "" || strings.Contains(held, typed) || currencyCode.MatchString(held)
	case currencyCode.MatchString(typed):
		return held == "" || currencySign.MatchString(held)
	}
	return false
}

func (e Entry) compareDates(typed, held string) meaning {
	given, shown := e.Given.readings(typed), e.Shown.readings(held)
	if len(given) == 0 || len(shown) == 0 {
		return notComparable
	}
	// Where teaching left day and month open, the field may only pass them on as they stand.
	mustKeepOrder := e.Given.Date && !isOneDay(given)
	for _, g := range given {
		for _, s := range shown {
			keepsClock := s.HasClock || g.Clock == 0
			keepsOrder := g.Order == s.Order && !s.NamesMonth
			if g.Same(s) && keepsClock && (keepsOrder || !mustKeepOrder) {
				return sameMeaning
			}
		}
	}
	return otherMeaning
}

func compareClocks(typed, held string) meaning {
	given, isClock := notation.Clock(typed)
	shown, showsClock := notation.Clock(held)
	if !isClock || !showsClock {
		return notComparable
	}
	return meaningOf(given == shown)
}
