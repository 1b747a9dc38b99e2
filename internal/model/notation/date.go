package notation

import (
	"slices"
	"time"
)

// Order is the order in which a date's parts are written.
type Order string

// The orders.
const (
	YMD Order = "ymd"
	DMY Order = "dmy"
	MDY Order = "mdy"
)

// Date is one reading of a text as a day, with or without a time.
type Date struct {
	Year  int
	Month time.Month
	Day   int
	Order Order
	// NamesMonth is set if the month was a word.
	NamesMonth bool
	// ShortYear is set if the year had two digits. Year then lies between 1970 and 2069.
	ShortYear bool
	// Clock is the time since midnight, if HasClock.
	Clock    time.Duration
	HasClock bool
	// Offset is how far the clock is ahead of UTC, if HasZone.
	Offset  time.Duration
	HasZone bool
}

// Time returns the moment in UTC. A date that names no zone is taken to be in UTC, and one with no time is at midnight.
func (d Date) Time() time.Time {
	return time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, time.UTC).Add(d.Clock - d.Offset)
}

// Same reports whether two dates are the same day, and the same time if both have one.
// Zones count only if both name one, and so does the century.
func (d Date) Same(other Date) bool {
	if d.HasZone && other.HasZone {
		return d.Time().Equal(other.Time())
	}
	if d.HasClock && other.HasClock && d.Clock != other.Clock {
		return false
	}
	sameYear := d.Year == other.Year || (d.ShortYear || other.ShortYear) && d.Year%100 == other.Year%100
	return sameYear && d.Month == other.Month && d.Day == other.Day
}

// OneDate returns the day that a text certainly is. The order, which may be empty, settles only what the text leaves open.
func OneDate(text string, order Order) (Date, bool) {
	readings := Dates(text)
	if !agree(readings) {
		readings = slices.DeleteFunc(readings, func(d Date) bool { return d.Order != order })
	}
	if !agree(readings) {
		return Date{}, false
	}
	return readings[0], true
}

func agree(readings []Date) bool {
	return len(readings) > 0 && !slices.ContainsFunc(readings, func(d Date) bool { return !d.Same(readings[0]) })
}

// exists reports whether the calendar has the day, in a year that a record may name. Other digits are ids and phone numbers.
func (d Date) exists() bool {
	const earliest, latest, never = 1800, 2200, 9999
	year, month, day := time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, time.UTC).Date()
	likely := year >= earliest && year <= latest || year == never
	return likely && year == d.Year && month == d.Month && day == d.Day
}
