package skill

import (
	"strings"
	"time"

	"rote/internal/model/notation"
)

// Spell returns a value as a type of <input> takes it. A value that it cannot take, or that needs no change, comes back as it is.
// It fails on a date whose day and month could be exchanged, unless the taught value settles that.
func (e Entry) Spell(value, fieldType string) (text string, ok bool) {
	if inNotation, strict := notations[fieldType]; strict && inNotation(value) {
		return value, true
	}
	switch fieldType {
	case "date", "datetime-local":
		return spellDate(value, e.Given.readings(value), fieldType == "datetime-local")
	case "month":
		return spellMonth(value), true
	case "time":
		if clock, isClock := notation.Clock(value); isClock {
			return spellClock(clock), true
		}
	case "number", "range":
		return spellNumber(value, e.Given.mark()), true
	}
	return value, !e.Given.Date || !e.Given.leavesOpen(value)
}

// IsPickersSpelling reports whether a text is a time of day or a month as its picker sends it.
func IsPickersSpelling(value, sent string) bool {
	if clock, isClock := notation.Clock(value); isClock {
		return spellClock(clock) == sent
	}
	return notations["month"](sent) && spellMonth(value) == sent
}

func spellDate(value string, readings []notation.Date, withClock bool) (string, bool) {
	if !isOneDay(readings) {
		return value, len(readings) == 0
	}
	date := readings[0]
	day := time.Date(date.Year, date.Month, date.Day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	switch {
	case !withClock && date.Clock == 0:
		return day, true
	case withClock && date.HasClock && !date.HasZone: // the field's own zone is unknown
		return day + "T" + spellClock(date.Clock), true
	}
	return value, true
}

// spellMonth reads a month as its first day.
func spellMonth(value string) string {
	for _, firstDay := range []string{"1 " + value, "1/" + value, "1." + value, "1-" + value, value + "/1", value + "1日"} {
		if date, ok := notation.OneDate(firstDay, notation.DMY); ok && date.Day == 1 && !date.ShortYear && !date.HasClock {
			return date.Time().Format("2006-01")
		}
	}
	return value
}

func spellClock(clock time.Duration) string {
	return strings.TrimSuffix(time.Time{}.Add(clock).Format(time.TimeOnly), ":00")
}

func spellNumber(value string, decimalMark rune) string {
	number, ok := notation.NumberIn(value, decimalMark)
	if !ok || !keepsUnit(notation.Unit(value), "") {
		return value
	}
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}
