package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// maxReadLoads bounds the requests that a read step learns to wait for.
const maxReadLoads = 10

// messageTime is the least time that words in place of rows must stand, since they may only say that the rows are on their way.
const messageTime = 2 * time.Second

// ShapeOf returns the kind of value that a reading is.
func ShapeOf(reading observed.Reading) skill.Shape {
	switch {
	case reading.HasRows():
		return skill.ShapeRows
	case strings.Trim(reading.Text, " -–—") == "":
		return skill.ShapeEmpty
	case skill.IsAmount(reading.Text):
		return skill.ShapeNumber
	}
	return skill.ShapeText
}

// CheckReading refuses what is only a placeholder for the value that teaching read. The activity that it is given is that of the whole run.
func (j Judge) CheckReading(step *observed.Step, seen *Observation, reading observed.Reading) error {
	unready := func(format string, args ...any) error {
		return wait.For(say.Textf("%s to show its value", step.Target()), run.EffectMissing, "%s shows %s.", step.Subject(), say.Textf(format, args...)).Advise("Teach the task again if the value has moved.")
	}
	if err := j.awaitData(step, seen); err != nil {
		return err
	}
	learned, shape := cmp.Or(step.Learned, &skill.Effect{}), ShapeOf(reading)
	switch {
	case showsOnlyWaiting(reading):
		return unready("only that it is loading")
	case reading.CutShort:
		return wait.For(say.Textf("the whole text"), run.EffectMissing, "%s shows only the beginning of its text.", step.Subject()).Advise("Teach the task with the click that shows the rest.")
	case learned.Reads == "" || learned.Reads == skill.ShapeEmpty:
		return CheckBlank(step, seen, reading)
	case shape == skill.ShapeEmpty:
		return unready("nothing")
	case (learned.Reads == skill.ShapeRows) != (shape == skill.ShapeRows) || learned.Reads == skill.ShapeNumber && shape != skill.ShapeNumber:
		return unready("“%s”, which is not the kind of value that was taught", reading.Text)
	case reading.IsEmptyList() && !j.emptinessStands(seen, []string{reading.Text}):
		return unready("no rows")
	}
	for _, column := range learned.Columns {
		if !slices.ContainsFunc(slices.Concat(reading.Columns, reading.LowestHeaders), func(live string) bool { return j.Blanker.Says(column, live) }) {
			return unready("no column “%s”", step.Values.Fill(column))
		}
	}
	return CheckBlank(step, seen, reading)
}

func showsOnlyWaiting(reading observed.Reading) bool {
	return reading.Busy || observed.TrailsOff(reading.Text) ||
		len(reading.Items) == 1 && observed.TrailsOff(reading.Items[0]) ||
		len(reading.Rows) == 1 && observed.TrailsOff(strings.Join(reading.Rows[0], ""))
}

// awaitData waits for a page that is still fetching, since it may be about to replace what it shows.
// What had been answered before the taught read is awaited for as long as any answer of the site.
func (j Judge) awaitData(step *observed.Step, seen *Observation) error {
	if !seen.Last && seen.Loading && seen.Elapsed < j.StepTimeout/2 {
		return wait.For(say.Textf("the page's requests to finish"), run.EffectMissing, "The page never finished loading.")
	}
	if step.Learned == nil {
		return nil
	}
	for _, path := range step.Learned.Loads {
		matching := slices.DeleteFunc(loadsOfPage(seen), func(r observed.Request) bool { return !path.Matches(j.Blanker.Fold(r.URL), j.Blanker.Fold(seen.URL)) })
		if len(matching) > 0 && !slices.ContainsFunc(matching, isAnswered) {
			return wait.ForSite(say.Textf("%s to load", path.Pattern), run.SiteUnreachable, "%s did not answer in time.", observed.WithoutQuery(matching[0].URL)).Advise(run.CheckSiteUp)
		}
	}
	return nil
}

// LoadsBeforeReading returns the paths that a page had fetched when it was read. Its last requests are the likeliest to have brought the value.
func (j Judge) LoadsBeforeReading(seen *Observation) (paths []skill.Path) {
	loads := loadsOfPage(seen)
	for _, r := range slices.Backward(loads) {
		path := j.Blanker.Path(r.URL, seen.URL)
		longPoll := slices.ContainsFunc(loads, func(other observed.Request) bool {
			return observed.WithoutQuery(other.URL) == observed.WithoutQuery(r.URL) && !isAnswered(other)
		})
		if !longPoll && r.Status/100 == 2 && len(paths) < maxReadLoads && !slices.ContainsFunc(paths, func(p skill.Path) bool { return p.Pattern == path.Pattern }) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isAnswered(r observed.Request) bool { return r.Ended || r.Status != 0 }

// loadsOfPage returns what the tab's present document has fetched from its site.
func loadsOfPage(seen *Observation) []observed.Request {
	return slices.DeleteFunc(slices.Clone(seen.Activity.Requests), func(r observed.Request) bool {
		return r.At <= seen.Activity.NavigatedAt || !traffic.IsLoad(r) || !traffic.SameSite(r.URL, seen.URL)
	})
}

// emptinessStands reports whether a page without rows has had its time to draw some. A count of zero says most, and no message least.
func (j Judge) emptinessStands(seen *Observation, messages []string) bool {
	switch {
	case seen.Last:
		return true
	case slices.ContainsFunc(messages, j.countsZero):
		return seen.Elapsed >= 2*wait.Idle
	}
	return strings.Join(messages, "") != "" && seen.Elapsed >= max(j.StepTimeout/2, messageTime)
}

// CheckBlank refuses a zero or an empty list on a page that could not fetch its data, since that is what such a page starts with.
// The activity that it is given is that of the whole run.
func CheckBlank(step *observed.Step, seen *Observation, reading observed.Reading) error {
	blank := len(reading.Rows)+len(reading.Items) == 0 && (reading.Table || reading.Text == "" || skill.IsAmount(reading.Text) && !strings.ContainsAny(reading.Text, "123456789"))
	if step.Learned == nil || !blank {
		return nil
	}
	failed := map[string]bool{}
	for _, r := range loadsOfPage(seen) {
		failed[observed.WithoutQuery(r.URL)] = r.Status >= 500 || r.Status == statusTooManyRequests || r.Error != ""
	}
	for _, address := range slices.Sorted(maps.Keys(failed)) {
		if failed[address] {
			return run.Fail(run.SiteUnreachable, "The page could not load %s, so what it shows may be only a placeholder.", address)
		}
	}
	return nil
}
