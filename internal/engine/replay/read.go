package replay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const maxReadBytes = 2 << 20

func (s *Session) expect(ctx context.Context, a *attempt) error {
	text := s.values.Fill(a.step.Text)
	if a.learned != nil && len(a.learned.Shows) > 0 {
		return s.expectWhole(ctx, a, text)
	}
	err := s.until(ctx, a, func(ctx context.Context, last bool) error {
		if shown, err := s.page.Screen.ShowsText(ctx, text); shown || err != nil {
			return err
		}
		return s.textMissing(ctx, a, text, last)
	})
	if err == nil && a.learned == nil {
		page := s.Glance(ctx, nil)
		a.seen.Guest = page.Guest
		if skill.HasSlot(a.step.Text) && showsWhole(page, text) {
			a.seen.Shows = []string{a.step.Text}
		}
	}
	return err
}

// expectWhole waits for a text that stood alone when it was taught, so that "Bob Junior" does not pass for "Bob".
func (s *Session) expectWhole(ctx context.Context, a *attempt, text string) error {
	return s.until(ctx, a, func(ctx context.Context, last bool) error {
		if page, err := s.page.Screen.Snapshot(ctx, nil); err != nil || showsWhole(page, text) {
			return err
		}
		return s.textMissing(ctx, a, text, last)
	})
}

func showsWhole(page observed.Snapshot, text string) bool {
	text = strings.Join(strings.Fields(text), " ")
	return slices.ContainsFunc(page.Texts, func(t observed.Text) bool { return strings.EqualFold(t.Text, text) })
}

func (s *Session) textMissing(ctx context.Context, a *attempt, text string, last bool) error {
	if last {
		if failure := s.signedOut(ctx, a, last); failure != nil {
			return failure
		}
	}
	reason := run.TextNotFound
	if skill.HasSlot(a.step.Text) && len(s.writes) == 0 {
		reason = run.ValueNotOnPage
	}
	return waitFor(say.Textf("the text “%s”", text), reason, "The page does not show “%s”.", text)
}

func (s *Session) read(ctx context.Context, a *attempt) error {
	search, fetching := &search{began: time.Now()}, false
	return s.until(ctx, a, func(ctx context.Context, last bool) error {
		if err := s.locate(ctx, a, search, last); err != nil {
			return err
		}
		fetching = fetching || s.loading()
		reading, err := a.el.Read(ctx)
		if err != nil {
			return err
		}
		if fetching && !last && !s.loading() {
			// An answer has only just come, and what was read may be from before the page drew it.
			fetching = false
			return cmp.Or(s.page.Screen.NextFrame(ctx), error(&pending{what: say.Textf("the page to show what it fetched")}))
		}
		output, shape := outputOf(reading)
		if encoded, _ := output.MarshalJSON(); reading.TooLarge || len(encoded) > maxReadBytes {
			return run.Fail(run.TooLarge, "%s holds more than a run can read (10,000 rows or %d MB).", s.subject(a), maxReadBytes>>20)
		}
		if err := s.judgeReading(a, reading, shape, time.Since(search.began), last); err != nil {
			return err
		}
		if failure := s.failedLoad(a, reading); failure != nil {
			return failure
		}
		if a.learned == nil {
			page := s.Glance(ctx, nil)
			a.seen.Reads, a.seen.Guest = shape, page.Guest
			for _, column := range reading.Columns {
				a.seen.Columns = append(a.seen.Columns, s.blanker.Phrase(column))
			}
		}
		s.outputs[a.step.As] = output
		a.report = []string{fmt.Sprintf("%s is now %s", a.step.As, summary(output))}
		s.options.Journal.Add(a.event(run.EventSlot, a.step.As, "%s", summary(output)))
		return nil
	})
}

// judgeReading refuses what is only a placeholder for the value that teaching read.
func (s *Session) judgeReading(a *attempt, reading observed.Reading, shape skill.Shape, waited time.Duration, last bool) error {
	unready := func(format string, args ...any) error {
		return waitFor(say.Textf("%s to show its value", s.target(a)), run.EffectMissing, "%s shows %s.", s.subject(a), say.Textf(format, args...)).advise("Teach the task again if the value has moved.")
	}
	learned := cmp.Or(a.learned, &skill.Effect{})
	// A page that is still fetching may be about to replace what it shows.
	if !last && s.loading() && waited < s.options.StepTimeout/2 {
		return waitFor(say.Textf("the page's requests to finish"), run.EffectMissing, "The page never finished loading.")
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
	case empty && !last && reading.Text == "":
		return unready("no rows") // no rows is an answer, but only once the rows have had their time
	}
	for _, column := range learned.Columns {
		if !slices.ContainsFunc(reading.Columns, func(live string) bool { return s.blanker.Says(column, live) }) {
			return unready("no column “%s”", s.shown().Fill(column))
		}
	}
	return nil
}

// failedLoad refuses a zero or an empty list on a page that could not fetch its data, since that is what such a page starts with.
func (s *Session) failedLoad(a *attempt, reading observed.Reading) *run.Failure {
	blank := len(reading.Rows)+len(reading.Items) == 0 && (reading.Table || reading.Text == "" || skill.IsAmount(reading.Text) && !strings.ContainsAny(reading.Text, "123456789"))
	if a.learned == nil || !blank {
		return nil
	}
	activity, failed := s.page.Monitor.Since(0, nil), map[string]bool{}
	for _, r := range activity.Requests {
		if r.At > activity.NavigatedAt && r.Kind == observed.Data && r.OnlyReads() && !r.IsBeacon() && sameSite(r.URL, s.page.URL()) {
			failed[withoutQuery(r.URL)] = r.Status >= http.StatusInternalServerError || r.Status == http.StatusTooManyRequests || r.Error != ""
		}
	}
	for _, address := range slices.Sorted(maps.Keys(failed)) {
		if failed[address] {
			return run.Fail(run.SiteUnreachable, "The page could not load %s, so what it shows may be only a placeholder.", address)
		}
	}
	return nil
}

func outputOf(reading observed.Reading) (run.Output, skill.Shape) {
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

func summary(output run.Output) say.Text {
	switch {
	case output.Items != nil:
		return say.Textf("a list of %d", len(output.Items))
	case output.Columns != nil:
		return say.Textf("a table of %d rows (%s)", len(output.Rows), strings.Join(output.Columns, ", "))
	}
	const longest = 2000
	if len(output.Text) > longest {
		return say.Textf("a text of %d characters", len([]rune(output.Text)))
	}
	return say.Textf("“%s”", output.Text)
}
