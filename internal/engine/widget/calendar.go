package widget

import (
	"regexp"
	"slices"
	"strconv"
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
	monthLayout = "2006-01"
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

// DayTarget describes a day by the input that is its date, or else by the one that is its number, or else as a fixed date.
// The spelling is that of such an input.
func DayTarget(day notation.Date, values []string) (target skill.Target, spelling skill.Spelling) {
	iso := day.Time().Format(time.DateOnly)
	target = skill.Target{Role: skill.RoleDay, Name: iso}
	if slot := slices.IndexFunc(values, func(value string) bool { return IsDate(day, value) }); slot >= 0 {
		target.Name = skill.SlotTemplate(slot)
		spelling, _ = skill.Spellings(values[slot], iso)
		return target, spelling
	}
	if slot := slices.IndexFunc(values, func(value string) bool { return strings.TrimPrefix(value, "0") == strconv.Itoa(day.Day) }); slot >= 0 {
		target.Name = skill.SlotTemplate(slot)
		target.Within = []skill.Scope{{Kind: skill.InGroup, Name: day.Time().Format(monthLayout)}}
	}
	return target, spelling
}

// DayMeant returns the date that a filled DayTarget stands for, unless it is none or can be read in two ways.
func DayMeant(target *skill.Target, spelling skill.Spelling) (notation.Date, bool) {
	text := target.Name
	if at := slices.IndexFunc(target.Within, func(scope skill.Scope) bool { return scope.Kind == skill.InGroup }); at >= 0 {
		text = target.Within[at].Name + "-" + text
	}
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
