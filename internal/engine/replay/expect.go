package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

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
