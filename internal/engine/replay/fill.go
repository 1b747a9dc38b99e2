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
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (s *Session) fill(ctx context.Context, a *attempt) error {
	var text string
	var typedAt time.Time
	typeIt := func(byKey bool) error {
		return s.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
			s.hideTyped(a.step, a.status.Concealed)
			if a.status.Concealed && a.step.Target.Described() {
				a.step.Target.Hints.Type = "password"
			}
			if a.learned == nil {
				if err := a.el.NoteBeforeTyping(ctx, s.options.Task.Slots); err != nil {
					return err
				}
			}
			text, typedAt = s.values.Fill(a.step.Value), time.Now()
			err := s.page.Keyboard.Fill(ctx, a.el, text, byKey)
			if errors.Is(err, browser.ErrNotAField) && !a.step.Target.Described() {
				text, err = s.fillList(ctx, a, text)
			}
			return err
		})
	}
	err := typeIt(false)
	if err == nil {
		err = s.checkTyped(ctx, a, text, typedAt)
	}
	// A field that was redrawn, or that takes one key at a time, gets a second try, unless the first has sent something.
	const longestByKey = 200
	if run.AsFailure(err) != nil && !typedAt.IsZero() && len(text) <= longestByKey && !strings.Contains(text, "\n") && !s.sentSince(a) {
		if err = typeIt(true); err == nil {
			err = s.checkTyped(ctx, a, text, typedAt)
		}
	}
	if format := cmp.Or(a.learned, &a.seen).Holds; err == nil && format != "" {
		s.enter(a, func(status observed.Status) bool { return format.Allows(text, status.Value) })
	}
	return err
}

// fillList chooses an option, and returns its label. A recording says only that an element took a value, also if it is a <select>.
func (s *Session) fillList(ctx context.Context, a *attempt, value string) (string, error) {
	choice, err := a.el.ChooseValue(ctx, value)
	switch {
	case err != nil || choice.Outcome == "chosen":
		return choice.Label, err
	case choice.Outcome == "custom":
		return value, browser.ErrNotAField
	}
	return value, s.optionMissing(a, value, choice.Options)
}

func (s *Session) sentSince(a *attempt) bool {
	activity := s.page.Monitor.Since(a.since, a.el)
	return activity.Navigated || slices.ContainsFunc(activity.Requests, func(r observed.Request) bool { return !r.OnlyReads() && !r.IsBeacon() })
}

func (s *Session) checkTyped(ctx context.Context, a *attempt, text string, typedAt time.Time) error {
	if a.learned != nil && a.learned.Holds == "" {
		return nil
	}
	return s.until(ctx, a, func(ctx context.Context, _ bool) error {
		status, err := s.statusOf(ctx, a.el, a.step.Target)
		format, patient := skill.FormatOf(text, status.Value), time.Since(typedAt) < lull
		switch {
		case err != nil:
			return err
		case a.learned != nil && !status.Gone && a.learned.Holds.Allows(text, status.Value):
			return nil
		case a.learned == nil && status.Gone && !patient: // the page took the value and moved on
			return nil
		case a.learned == nil && !status.Gone && s.acceptable(ctx, a, format, text, patient):
			a.seen.Holds = format
			return nil
		}
		reason := run.ValueNotHeld
		if valueAtFault(a.step, text, status) {
			reason = run.ValueRejected
		}
		failure := run.Fail(reason, "%s holds “%s” after “%s” was typed. Check that the value suits the field.", s.subject(a), status.Value, text)
		if status.Concealed || a.step.TypesSecret() || len(skill.References(a.step.Value)) > 0 {
			failure = run.Fail(reason, "%s does not hold what was typed. Check that the value suits the field.", s.subject(a))
		}
		if patient {
			return &pending{what: say.Textf("%s to hold the value", s.target(a)), otherwise: failure}
		}
		return failure
	})
}

// acceptable decides, while teaching, whether a field took the value. An emptied one did only if the page shows the value elsewhere.
func (s *Session) acceptable(ctx context.Context, a *attempt, format skill.Format, text string, patient bool) bool {
	switch format {
	case skill.CutShort:
		return false
	case skill.Cleared:
		shown, _ := s.page.Screen.ShowsText(ctx, strings.TrimRight(text, ",; ")) // an error means that it was not seen
		return shown || s.sentSince(a)
	case skill.Rewritten:
		return !patient
	}
	return true
}
