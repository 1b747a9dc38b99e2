package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// CheckReading refuses what is only a placeholder for the value that teaching read.
func (j Judge) CheckReading(step *observed.Step, seen *Observation, reading observed.Reading, shape skill.Shape) error {
	unready := func(format string, args ...any) error {
		return wait.For(say.Textf("%s to show its value", step.Target()), run.EffectMissing, "%s shows %s.", step.Subject(), say.Textf(format, args...)).Advise("Teach the task again if the value has moved.")
	}
	learned := cmp.Or(step.Learned, &skill.Effect{})
	// A page that is still fetching may be about to replace what it shows.
	if !seen.Last && seen.Loading && seen.Elapsed < j.StepTimeout/2 {
		return wait.For(say.Textf("the page's requests to finish"), run.EffectMissing, "The page never finished loading.")
	}
	switch empty := shape == skill.ShapeRows && len(reading.Rows)+len(reading.Items) == 0; {
	case reading.Busy || skill.InProgress(reading.Text) || len(reading.Items) == 1 && skill.InProgress(reading.Items[0]):
		return unready("only that it is loading")
	case learned.Reads == "" || learned.Reads == skill.ShapeEmpty:
		return nil
	case shape == skill.ShapeEmpty:
		return unready("nothing")
	case (learned.Reads == skill.ShapeRows) != (shape == skill.ShapeRows) || learned.Reads == skill.ShapeNumber && shape != skill.ShapeNumber:
		return unready("“%s”, which is not the kind of value that was taught", reading.Text)
	case empty && !seen.Last && reading.Text == "":
		return unready("no rows") // no rows is an answer, but only once the rows have had their time
	}
	for _, column := range learned.Columns {
		if !slices.ContainsFunc(slices.Concat(reading.Columns, reading.LowestHeaders), func(live string) bool { return j.Blanker.Says(column, live) }) {
			return unready("no column “%s”", step.Values.Fill(column))
		}
	}
	return nil
}

// CheckBlank refuses a zero or an empty list on a page that could not fetch its data, since that is what such a page starts with.
// The activity that it is given is that of the whole run.
func CheckBlank(step *observed.Step, seen *Observation, reading observed.Reading) error {
	blank := len(reading.Rows)+len(reading.Items) == 0 && (reading.Table || reading.Text == "" || skill.IsAmount(reading.Text) && !strings.ContainsAny(reading.Text, "123456789"))
	if step.Learned == nil || !blank {
		return nil
	}
	activity, failed := seen.Activity, map[string]bool{}
	for _, r := range activity.Requests {
		if r.At > activity.NavigatedAt && r.Kind == observed.Data && r.OnlyReads() && !r.IsBeacon() && traffic.SameSite(r.URL, seen.URL) {
			failed[observed.WithoutQuery(r.URL)] = r.Status >= 500 || r.Status == statusTooManyRequests || r.Error != ""
		}
	}
	for _, address := range slices.Sorted(maps.Keys(failed)) {
		if failed[address] {
			return run.Fail(run.SiteUnreachable, "The page could not load %s, so what it shows may be only a placeholder.", address)
		}
	}
	return nil
}

// OutputOf returns what a reading gives the caller, and its shape.
func OutputOf(reading observed.Reading) (run.Output, skill.Shape) {
	switch {
	case reading.List:
		return run.Output{Items: append([]string{}, reading.Items...)}, skill.ShapeRows
	case reading.Table:
		return tableOf(reading), skill.ShapeRows
	case strings.Trim(reading.Text, " -–—") == "":
		return run.Output{Text: reading.Text}, skill.ShapeEmpty
	}
	if skill.IsAmount(reading.Text) {
		return run.Output{Text: reading.Text}, skill.ShapeNumber
	}
	return run.Output{Text: reading.Text}, skill.ShapeText
}

// tableOf gives every column a name of its own, and every row a cell in each.
func tableOf(reading observed.Reading) run.Output {
	width := len(reading.Columns)
	for _, row := range reading.Rows {
		width = max(width, len(row))
	}
	output := run.Output{Columns: make([]string, width)}
	copy(output.Columns, reading.Columns)
	for i, name := range output.Columns {
		if name == "" || slices.Contains(output.Columns[:i], name) {
			output.Columns[i] = fmt.Sprintf("%s %d", cmp.Or(name, "Column"), i+1)
		}
	}
	for _, row := range reading.Rows {
		output.Rows = append(output.Rows, append(row, make([]string, width-len(row))...))
	}
	return output
}
