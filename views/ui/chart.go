package ui

import (
	"fmt"
	"time"
)

// The chart's own units. It is stretched to fit, so its labels are set beside it and not in it.
const (
	chartHeight = 100.0
	dayWidth    = 10
)

// A Chart counts something by day, and sets apart the part of it that went well.
type Chart struct {
	// Part and Rest are the legend's words.
	Title, Part, Rest string
	Days              []ChartDay
}

// ChartDay is one bar. Words say the same to a person who points at it, or cannot see it.
type ChartDay struct {
	Day         time.Time
	Part, Whole int
	Words       string
}

func (d ChartDay) name() string { return d.Day.Format("2 Jan") }

// Most is the count of the tallest bar.
func (c Chart) Most() (most int) {
	for _, day := range c.Days {
		most = max(most, day.Whole)
	}
	return most
}

// scale is the height of one.
func (c Chart) scale() float64 { return chartHeight / float64(max(c.Most(), 1)) }

// Percent rounds down, so that 100% means every run.
func Percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%d%%", 100*part/whole)
}
