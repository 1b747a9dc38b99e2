package widget

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// Month counts months from the year 0.
type Month int

const (
	monthsInYear = 12
	// labelledDay is the day whose labels a month comes with. It cannot be taken for a month's number.
	labelledDay = 15
)

// MonthOf returns the month in which a date lies.
func MonthOf(date notation.Date) Month { return Month(date.Year*monthsInYear + int(date.Month) - 1) }

// Day returns one of the month's days.
func (m Month) Day(day int) notation.Date {
	return notation.Date{Year: int(m) / monthsInYear, Month: time.Month(int(m)%monthsInYear + 1), Day: day}
}

// MonthsShown reads a calendar's months. It returns nil unless it can read them all and each follows the last, as they do in one calendar.
func MonthsShown(shown []observed.Month) []Month {
	var months []Month
	for i, one := range shown {
		month, known := readMonth(one)
		if !known || i > 0 && month != months[i-1]+1 {
			return nil
		}
		months = append(months, month)
	}
	return months
}

func readMonth(shown observed.Month) (Month, bool) {
	for _, text := range slices.Concat(shown.Labels, datesInCaption(shown.Caption)) {
		for _, date := range notation.Dates(text) {
			if date.Day == labelledDay && !date.ShortYear {
				return MonthOf(date), true
			}
		}
	}
	return 0, false
}

var (
	captionPart = regexp.MustCompile(`\d+|[\pL\pM]+`)
	yearPart    = regexp.MustCompile(`^\d{4}$`)
)

// datesInCaption returns the dates that a caption's last year makes with the words next to it, the likeliest first.
// An earlier year is that of the chosen date, which some calendars show above the month.
func datesInCaption(caption string) (dates []string) {
	parts := captionPart.FindAllString(caption, -1)
	year := -1
	for i, part := range parts {
		if yearPart.MatchString(part) {
			year = i
		}
	}
	// "March 2027", "2027 March", "marzo de 2027" and "2027年3月". Names come before numbers, which may be anything.
	var numbered []string
	for _, away := range []int{-1, 1, -2, 2, -3} {
		at := year + away
		switch {
		case year < 0 || at < 0 || at >= len(parts):
		case strings.ContainsAny(parts[at], "0123456789"):
			numbered = append(numbered, parts[year]+"-"+parts[at]+"-15")
		default:
			dates = append(dates, "15 "+parts[at]+" "+parts[year])
		}
	}
	return append(dates, numbered...)
}

// HasDate reports whether any of a task's values is a date.
func HasDate(values []string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return len(notation.Dates(value)) > 0 })
}

// DateTemplate returns the slot whose value is a day, or "", and how that value is spelled.
func DateTemplate(day notation.Date, values []string) (template string, spelling skill.Spelling) {
	slot := slices.IndexFunc(values, func(value string) bool { return IsDate(day, value) })
	if slot < 0 {
		return "", spelling
	}
	spelling, _ = skill.Spellings(values[slot], day.Time().Format(time.DateOnly))
	return skill.SlotTemplate(slot), spelling
}

// DayMeant returns the day that a text stands for, unless it is none or the taught spelling leaves two readings.
func DayMeant(text string, spelling skill.Spelling) (notation.Date, bool) {
	var order notation.Order
	if len(spelling.Orders) == 1 {
		order = spelling.Orders[0]
	}
	date, certain := notation.OneDate(text, order)
	return MonthOf(date).Day(date.Day), certain
}

// IsDate reports whether any of the texts can be read as a day.
func IsDate(day notation.Date, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return slices.ContainsFunc(notation.Dates(text), day.Same) })
}
