package views

import (
	"fmt"

	"rote/db"
)

// The chart's own units. It is stretched to fit, so its labels are set beside it and not in it.
const (
	chartHeight = 100.0
	dayWidth    = 10
)

// A bar is one day of the chart: its replays, with its other runs on top.
type bar struct {
	X              int
	Replays, Total float64
	Label          string
}

func bars(days []db.DayTally) []bar {
	scale := chartHeight / float64(max(busiest(days), 1))
	all := make([]bar, len(days))
	for i, day := range days {
		all[i] = bar{
			X: i * dayWidth, Replays: float64(day.Replays) * scale, Total: float64(day.Runs) * scale,
			Label: fmt.Sprintf("%s: %s of %s replayed, %s, %s saved", dayName(day), number(day.Replays), Count(day.Runs, "run"),
				Count(day.ModelCalls, "model call"), duration(day.Saved.DurationMS)),
		}
	}
	return all
}

func busiest(days []db.DayTally) (runs int) {
	for _, day := range days {
		runs = max(runs, day.Runs)
	}
	return runs
}

func dayName(day db.DayTally) string { return day.Day.Format("2 Jan") }

// percent rounds down, so that 100% means every run.
func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%d%%", 100*part/whole)
}
