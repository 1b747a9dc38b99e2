package skill

import (
	"slices"
	"strings"
	"unicode"

	"rote/internal/model/notation"
)

// Spelling is what a taught value says of how numbers and dates are written in its place.
type Spelling struct {
	// DecimalMark is "." or ",", if the value was a number that told which.
	DecimalMark string `json:"decimal_mark,omitempty"`
	// Date is set if the value was one.
	Date bool `json:"date,omitempty"`
	// Orders are those in which its day and month may have stood. A month's name, or a year of four digits in front, tells nothing of them.
	Orders []notation.Order `json:"orders,omitempty"`
}

func (s Spelling) mark() rune {
	if s.DecimalMark == "," {
		return ','
	}
	return '.'
}

// readings returns the dates that a text may be in this place. The taught orders settle only what the text leaves open.
func (s Spelling) readings(text string) []notation.Date {
	all := notation.Dates(text)
	taught := slices.DeleteFunc(slices.Clone(all), func(d notation.Date) bool { return !slices.Contains(s.Orders, d.Order) })
	if len(taught) == 0 || isOneDay(all) {
		return all
	}
	return taught
}

// leavesOpen reports whether a text is a date whose day and month could be exchanged, in a way that teaching never met.
func (s Spelling) leavesOpen(text string) bool {
	readings := s.readings(text)
	return len(readings) > 0 && !isOneDay(readings) && !slices.Contains(s.Orders, readings[0].Order)
}

func isOneDay(readings []notation.Date) bool {
	return len(readings) > 0 && !slices.ContainsFunc(readings, func(d notation.Date) bool { return !d.Same(readings[0]) })
}

// Spellings returns what a taught value, and what the field made of it, say of how each side writes.
func Spellings(typed, held string) (given, shown Spelling) {
	given.DecimalMark, shown.DecimalMark = certainMark(typed), certainMark(held)
	if onlyDigits(typed) && onlyDigits(held) { // an order's number may look like a date
		return given, shown
	}
	for _, t := range notation.Dates(typed) {
		for _, h := range notation.Dates(held) {
			if t.Same(h) {
				given, shown = given.withDate(t), shown.withDate(h)
			}
		}
	}
	return given, shown
}

func (s Spelling) withDate(date notation.Date) Spelling {
	s.Date = true
	yearInFront := date.Order == notation.YMD && !date.ShortYear
	if !yearInFront && !date.NamesMonth && !slices.Contains(s.Orders, date.Order) {
		s.Orders = append(s.Orders, date.Order)
	}
	return s
}

func certainMark(text string) string {
	if mark := notation.DecimalMark(text); mark != 0 {
		return string(mark)
	}
	return ""
}

func onlyDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}
