package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const maxReadBytes = 2 << 20

// reader performs the steps that only look at the page.
type reader struct {
	page     *browser.Page
	values   skill.Values
	judge    evidence.Judge
	log      eventLog
	waiter   *waiter
	locator  *locator
	signIn   *signIn
	ledger   *ledger
	subjects *subjects
	twins    *twins

	outputs map[string]run.Output
}

func (r *reader) expect(ctx context.Context, a *attempt) error {
	text := r.values.Fill(a.Template.Text)
	if a.Learned != nil && len(a.Learned.Shows) > 0 {
		return r.expectWhole(ctx, a, text)
	}
	err := r.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		if shown, err := r.page.Screen.ShowsText(ctx, text); shown || err != nil {
			return err
		}
		return r.textMissing(ctx, a, text, last)
	})
	if err == nil && a.Learned == nil {
		page := r.waiter.glance(ctx, nil)
		a.Seen.Guest = page.Guest
		if skill.HasSlot(a.Template.Text) && showsWhole(page, text) {
			a.Seen.Shows = []string{a.Template.Text}
		}
	}
	return err
}

// expectWhole waits for a text that stood alone when it was taught, so that "Bob Junior" does not pass for "Bob".
func (r *reader) expectWhole(ctx context.Context, a *attempt, text string) error {
	return r.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		if page, err := r.page.Screen.Snapshot(ctx, nil); err != nil || showsWhole(page, text) {
			return err
		}
		return r.textMissing(ctx, a, text, last)
	})
}

func showsWhole(page observed.Snapshot, text string) bool {
	text = strings.Join(strings.Fields(text), " ")
	return slices.ContainsFunc(page.Texts, func(t observed.Text) bool { return strings.EqualFold(t.Text, text) })
}

func (r *reader) textMissing(ctx context.Context, a *attempt, text string, last bool) error {
	if last {
		if failure := r.signIn.lost(ctx, a, last); failure != nil {
			return failure
		}
	}
	reason := run.TextNotFound
	if skill.HasSlot(a.Template.Text) && !r.ledger.wrote() {
		reason = run.ValueNotOnPage
	}
	return wait.For(say.Textf("the text “%s”", text), reason, "The page does not show “%s”.", text)
}

func (r *reader) read(ctx context.Context, a *attempt) error {
	search, fetching := &search{began: time.Now()}, false
	return r.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		if err := r.locator.locate(ctx, a, search, last); err != nil {
			return err
		}
		if err := r.twins.check(ctx, a, last); err != nil {
			return err
		}
		if err := r.subjects.survey(ctx, a); err != nil {
			return err
		}
		fetching = fetching || r.waiter.loading()
		reading, err := a.el.Read(ctx, readOptions(a))
		if err != nil {
			return err
		}
		if fetching && !last && !r.waiter.loading() {
			// An answer has only just come, and what was read may be from before the page drew it.
			fetching = false
			return cmp.Or(r.page.Screen.NextFrame(ctx), error(wait.Briefly("the page to show what it fetched")))
		}
		output, shape := evidence.OutputOf(reading)
		if encoded, _ := output.MarshalJSON(); reading.TooLarge || len(encoded) > maxReadBytes {
			return run.Fail(run.TooLarge, "%s holds more than a run can read (10,000 rows or %d MB).", a.Subject(), maxReadBytes>>20)
		}
		seen := &evidence.Observation{
			Activity: r.page.Monitor.Since(0, nil), URL: r.page.URL(), Elapsed: time.Since(search.began), Last: last, Loading: r.waiter.loading(),
		}
		if err := r.judge.CheckReading(&a.Step, seen, reading, shape); err != nil {
			return err
		}
		if err := evidence.CheckBlank(&a.Step, seen, reading); err != nil {
			return err
		}
		if err := r.subjects.check(ctx, a, &reading, last); err != nil {
			return err
		}
		if a.Learned == nil {
			page := r.waiter.glance(ctx, nil)
			a.Seen.Reads, a.Seen.Guest = shape, page.Guest
			for _, column := range reading.Columns {
				a.Seen.Columns = append(a.Seen.Columns, r.judge.Blanker.Phrase(column))
			}
		}
		r.outputs[a.Template.As] = output
		a.outcome.report = []string{fmt.Sprintf("%s is now %s", a.Template.As, summary(output))}
		r.log.Add(a.event(run.EventSlot, a.Template.As, "%s", summary(output)))
		return nil
	})
}

func readOptions(a *attempt) browser.ReadOptions {
	return browser.ReadOptions{Shape: cmp.Or(a.Learned, &skill.Effect{}).Reads}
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
