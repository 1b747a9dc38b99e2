package notation

import (
	"regexp"
	"strings"
	"time"
)

var (
	// compactMoment matches ISO 8601 without its marks, as in "20270314t093000z".
	compactMoment = regexp.MustCompile(`^(\d{8})t?(\d\d)(\d\d)(\d\d)?(z|[-+]\d{4})?$`)
	// clockAndZone matches a time of day that follows no digit, and its zone. A browser adds the zone's name in brackets.
	clockAndZone = regexp.MustCompile(`(?:^|[^\d:])(?P<clock>` + clockPattern + `)` +
		`(?P<zone> ?(?:z|utc|gmt)?(?: ?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?\b)?(?: \([\pL ]+\)$)?`)
	markedDay  = regexp.MustCompile(`^(\d{1,4})([-/. ]) ?(\d{1,2})([-/. ]) ?(\d{1,4})\.?$`)
	countedDay = regexp.MustCompile(`^(\d{2,4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일号]$`)
	compactDay = regexp.MustCompile(`^\d{8}$`)
	namedDay   = regexp.MustCompile(`^[\pL\pM\d ,./-]+$`)
	dayPart    = regexp.MustCompile(`\d+|[\pL\pM]+`)
)

// Dates returns every reading of a text that is a date, or a date with a time. "3/4/27" has two, and "14 Mar 2027" one.
func Dates(text string) []Date {
	if len(text) > longestValue || !strings.ContainsAny(narrow(text), "0123456789") {
		return nil
	}
	day, moment, ok := cutClock(unaccented(narrow(text)))
	if !ok {
		return nil
	}
	var readings []Date
	for _, parts := range dayReadings(trimAsides(day)) {
		if date, ok := parts.at(moment); ok {
			readings = append(readings, date)
		}
	}
	return readings
}

// cutClock parts a text into its day, and a Date that has only the time and zone. It fails on a time that no clock shows.
func cutClock(text string) (day string, moment Date, ok bool) {
	if parts := compactMoment.FindStringSubmatch(text); parts != nil {
		text = parts[1] + " " + strings.TrimSuffix(strings.Join(parts[2:5], ":"), ":") + parts[5]
	}
	at := clockAndZone.FindStringSubmatchIndex(text)
	if at == nil {
		return text, Date{}, true
	}
	group := func(name string) string { return string(clockAndZone.ExpandString(nil, "$"+name, text, at)) }
	moment.Clock, moment.HasClock = Clock(group("clock"))
	moment.HasZone = strings.TrimSpace(group("zone")) != ""
	moment.Offset = time.Duration(integer(group("hours"))*60+integer(group("minutes"))) * time.Minute
	if group("sign") == "-" {
		moment.Offset = -moment.Offset
	}
	start := at[2*clockAndZone.SubexpIndex("clock")]
	return text[:start] + " " + text[at[1]:], moment, moment.HasClock
}

// dayParts is one way to assign a text's parts.
type dayParts struct {
	order     Order
	year, day string
	month     time.Month
	named     bool
}

func (p dayParts) at(moment Date) (Date, bool) {
	const firstShortYear = 1970
	date := moment
	date.NamesMonth = p.named
	date.Order, date.Year, date.Month, date.Day = p.order, integer(p.year), p.month, integer(p.day)
	if len(p.year) == 2 {
		date.ShortYear = true
		date.Year = firstShortYear + (date.Year+100-firstShortYear%100)%100
	}
	return date, len(p.day) <= 2 && len(p.year) <= 4 && date.exists()
}

func dayReadings(text string) []dayParts {
	if parts := markedDay.FindStringSubmatch(text); parts != nil && parts[2] == parts[4] {
		first, second, third := parts[1], parts[3], parts[5]
		return []dayParts{numbered(DMY, third, second, first), numbered(MDY, third, first, second), numbered(YMD, first, second, third)}
	}
	if parts := countedDay.FindStringSubmatch(text); parts != nil {
		return []dayParts{numbered(YMD, parts[1], parts[2], parts[3])}
	}
	if compactDay.MatchString(text) {
		return []dayParts{
			numbered(YMD, text[:4], text[4:6], text[6:]),
			numbered(DMY, text[4:], text[2:4], text[:2]),
			numbered(MDY, text[4:], text[:2], text[2:4]),
		}
	}
	if namedDay.MatchString(text) {
		return namedReadings(dayPart.FindAllString(text, -1))
	}
	return nil
}

func numbered(order Order, year, month, day string) dayParts {
	if len(month) > 2 {
		month = ""
	}
	return dayParts{order: order, year: year, month: time.Month(integer(month)), day: day}
}

// namedReadings reads two numbers and a month's name. The same name is not the same month in every language.
func namedReadings(words []string) []dayParts {
	var numbers []string
	var name string
	var numbersBeforeName int
	for _, word := range words {
		switch {
		case word[0] >= '0' && word[0] <= '9':
			numbers = append(numbers, word)
		case monthsNamed(word) != nil && (name == "" || isAside(name) && !isAside(word)): // "mar" is also a Tuesday
			name, numbersBeforeName = word, len(numbers)
		case !isAside(word):
			return nil
		}
	}
	if len(numbers) != 2 {
		return nil
	}
	parts := dayParts{order: DMY, day: numbers[0], year: numbers[1]}
	switch {
	case len(numbers[0]) == 4:
		parts = dayParts{order: YMD, year: numbers[0], day: numbers[1]}
	case numbersBeforeName == 0:
		parts.order = MDY
	}
	var readings []dayParts
	for _, month := range monthsNamed(name) {
		parts.month, parts.named = month, true
		readings = append(readings, parts)
	}
	return readings
}
