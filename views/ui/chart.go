package ui

import (
	"fmt"
	"time"

	"rote/internal/model/pack"
	"rote/internal/model/run"
)

// The chart's own units. It is stretched to fit, so its labels are set beside it and not in it.
const (
	chartHeight = 100.0
	dayWidth    = 10
)

// A chart counts something by day, and sets apart the part of it that went well.
type chart struct {
	title, part, rest string
	days              []chartDay
}

type chartDay struct {
	day         time.Time
	part, whole int
	words       string
}

func (d chartDay) name() string { return d.day.Format("2 Jan") }

func (c chart) Most() (most int) {
	for _, day := range c.days {
		most = max(most, day.whole)
	}
	return most
}

// scale is the height of one.
func (c chart) scale() float64 { return chartHeight / float64(max(c.Most(), 1)) }

// RunChart counts runs by day, and sets the replays apart.
func RunChart(days []run.DayTally) chart {
	c := chart{title: "Runs a day", part: "Replayed", rest: "Other runs"}
	for _, day := range days {
		c.days = append(c.days, chartDay{day.Day, day.Replays, day.Runs, fmt.Sprintf("%s of %s replayed, %s, %s saved",
			Number(day.Replays), Count(day.Runs, "run"), Count(day.ModelCalls, "model call"), Duration(day.Saved.DurationMS))})
	}
	return c
}

// UseChart counts a pack's uses by day, and sets apart those that worked.
func UseChart(days []pack.UseDay) chart {
	c := chart{title: "Uses a day", part: "Worked", rest: "Failed"}
	for _, day := range days {
		c.days = append(c.days, chartDay{day.Day, day.Succeeded, day.Applied, Number(day.Succeeded) + " of " + Count(day.Applied, "use") + " worked"})
	}
	return c
}

// Percent rounds down, so that 100% means every run.
func Percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%d%%", 100*part/whole)
}
