package notation

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/goodsign/monday"
)

// vocabulary has the words of dates in some forty languages, in lower case and without accents.
type vocabulary struct {
	months map[string][]time.Month
	// asides are the words that add nothing to a date: weekdays, and the "th" and "of" of "14th of March".
	asides map[string]bool
}

var calendarWords = sync.OnceValue(func() vocabulary {
	v := vocabulary{months: map[string][]time.Month{}, asides: map[string]bool{}}
	for word := range strings.FieldsSeq("t st nd rd th of the at er le a um den de del las as alle om kl r г в o º 月 火 水 木 金 土 日") {
		v.asides[word] = true
	}
	for _, locale := range monday.ListLocales() {
		for _, name := range slices.Concat(monday.GetLongDays(locale), monday.GetShortDays(locale)) {
			for _, word := range dayPart.FindAllString(unaccented(name), -1) {
				v.asides[word] = true
			}
		}
		for month := time.January; month <= time.December; month++ {
			for _, layout := range []string{"January", "Jan", "2 January", "2 Jan"} { // after a day, some languages decline it
				v.addMonth(monday.Format(time.Date(2000, month, 1, 0, 0, 0, 0, time.UTC), layout, locale), month)
			}
		}
	}
	v.addMonth("Sept", time.September)
	v.addMonth("Mär", time.March)
	v.addMonth("Mrz", time.March)
	return v
})

func (v vocabulary) addMonth(spelled string, month time.Month) {
	name := strings.Trim(unaccented(strings.TrimPrefix(spelled, "1 ")), ". ")
	if !strings.ContainsFunc(name, unicode.IsDigit) && !slices.Contains(v.months[name], month) {
		v.months[name] = append(v.months[name], month)
	}
}

func monthsNamed(word string) []time.Month { return calendarWords().months[word] }

func isAside(word string) bool { return calendarWords().asides[word] }

var (
	firstWord = regexp.MustCompile(`^([\pL\pM]+)\.?,? `)
	lastWord  = regexp.MustCompile(`(?:\(([\pL\pM]+)\)|([\pL\pM]+)\.?)$`)
)

// trimAsides removes a weekday or a preposition from either end of a day. A word that may be its month stays.
func trimAsides(day string) string {
	day = strings.Trim(day, " ,")
	if first := firstWord.FindStringSubmatch(day); first != nil && isAside(first[1]) && monthsNamed(first[1]) == nil {
		return trimAsides(strings.TrimPrefix(day, first[0]))
	}
	last := lastWord.FindStringSubmatch(day)
	if last == nil || countedDay.MatchString(day) {
		return day
	}
	if word := last[1] + last[2]; isAside(word) && monthsNamed(word) == nil {
		return trimAsides(strings.TrimSuffix(day, last[0]))
	}
	return day
}
