package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (act *actor) fill(ctx context.Context, a *attempt) error {
	var text string
	var typedAt time.Time
	typeIt := func(byKey bool) error {
		return act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
			act.secrets.hideTyped(a.Template, a.Element.Concealed)
			if a.Element.Concealed && a.Template.Target.Described() {
				a.Template.Target.Hints.Type = "password"
			}
			if a.Learned == nil {
				if err := a.el.NoteBeforeTyping(ctx, act.values.Slots); err != nil {
					return err
				}
			}
			text, typedAt = act.values.Fill(a.Template.Value), time.Now()
			err := act.page.Keyboard.Fill(ctx, a.el, text, byKey)
			if errors.Is(err, browser.ErrNotAField) && !a.Template.Target.Described() {
				text, err = act.fillList(ctx, a, text)
			}
			return err
		})
	}
	err := typeIt(false)
	if err == nil {
		err = act.checkTyped(ctx, a, text, typedAt)
	}
	// A field that was redrawn, or that takes one key at a time, gets a second try, unless the first has sent something.
	const longestByKey = 200
	if run.AsFailure(err) != nil && !typedAt.IsZero() && len(text) <= longestByKey && !strings.Contains(text, "\n") && !act.sentSince(a) {
		if err = typeIt(true); err == nil {
			err = act.checkTyped(ctx, a, text, typedAt)
		}
	}
	if format := cmp.Or(a.Learned, &a.Seen).Holds; err == nil && format != "" {
		act.fields.enter(a, func(status observed.Status) bool { return format.Allows(text, status.Value) })
	}
	return err
}

// fillList chooses an option, and returns its label. A recording says only that an element took a value, also if it is a <select>.
func (act *actor) fillList(ctx context.Context, a *attempt, value string) (string, error) {
	choice, err := a.el.ChooseValue(ctx, value)
	switch {
	case err != nil || choice.Outcome == "chosen":
		return choice.Label, err
	case choice.Outcome == "custom":
		return value, browser.ErrNotAField
	}
	return value, optionMissing(a, value, choice.Options)
}

func (act *actor) sentSince(a *attempt) bool {
	activity := act.page.Monitor.Since(a.input.since, a.el)
	return activity.Navigated || slices.ContainsFunc(activity.Requests, func(r observed.Request) bool { return !r.OnlyReads() && !r.IsBeacon() && !r.NeedsNoAnswer() })
}

func (act *actor) checkTyped(ctx context.Context, a *attempt, text string, typedAt time.Time) error {
	if a.Learned != nil && a.Learned.Holds == "" {
		return nil
	}
	return act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		status, err := act.fields.statusOf(ctx, a.el, a.Template.Target)
		format, early := skill.FormatOf(text, status.Value), time.Since(typedAt) < wait.Idle
		switch {
		case err != nil:
			return err
		case a.Learned != nil && !status.Gone && a.Learned.Holds.Allows(text, status.Value):
			return nil
		case a.Learned == nil && status.Gone && !early: // the page took the value and moved on
			return nil
		case a.Learned == nil && !status.Gone && act.acceptable(ctx, a, format, text, early):
			a.Seen.Holds = format
			return nil
		}
		reason := run.ValueNotHeld
		if valueAtFault(a.Template, text, status) {
			reason = run.ValueRejected
		}
		failure := run.Fail(reason, "%s holds “%s” after “%s” was typed. Check that the value suits the field.", a.Subject(), status.Value, text)
		if status.Concealed || a.Template.TypesSecret() || len(skill.References(a.Template.Value)) > 0 {
			failure = run.Fail(reason, "%s does not hold what was typed. Check that the value suits the field.", a.Subject())
		}
		if early {
			return &wait.Pending{What: say.Textf("%s to hold the value", a.Target()), Otherwise: failure}
		}
		return failure
	})
}

// acceptable decides, while teaching, whether a field took the value. An emptied one did only if the page shows the value elsewhere.
func (act *actor) acceptable(ctx context.Context, a *attempt, format skill.Format, text string, early bool) bool {
	switch format {
	case skill.CutShort:
		return false
	case skill.Cleared:
		shown, _ := act.page.Screen.ShowsText(ctx, strings.TrimRight(text, ",; ")) // an error means that it was not seen
		return shown || act.sentSince(a)
	case skill.Rewritten:
		return !early
	}
	return true
}
