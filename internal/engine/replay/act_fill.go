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
	"rote/internal/platform/clip"
)

// typed is what a fill has put into its field, in the notation that the field takes, and when.
type typed struct {
	text string
	at   time.Time
	// inEditor is set if the field only brings an editor its keys, and drawn once the text has been seen in that editor instead.
	inEditor, drawn bool
}

func (act *actor) fill(ctx context.Context, a *attempt) error {
	if a.Learned != nil {
		a.Seen.Entry = a.Learned.Entry
	}
	var last typed
	err := act.typeValue(ctx, a, &last, act.sendKeys)
	// The field may have been redrawn, or take its text in another way.
	first := a.Seen.Entry.Keys
	for _, keys := range otherWays(first) {
		if run.AsFailure(err) == nil || last.at.IsZero() || !hasKeys(last.text) || act.sentSince(a) {
			break
		}
		err = act.typeAgain(ctx, a, &last, keys, first == skill.EveryKey && keys == skill.KeyByKey)
	}
	if effect := cmp.Or(a.Learned, &a.Seen); err == nil && effect.Holds != "" {
		act.fields.enter(a, func(status observed.Status) bool {
			takenSince := last.inEditor && isLeftOver(last.text, status.Value) // an editor may take its input in after the check
			return last.drawn || takenSince || effect.FieldHolds(last.text, status.Value, status.Boxes)
		})
	}
	return err
}

// typeValue gives the field the step's value once, and checks that it holds it.
func (act *actor) typeValue(ctx context.Context, a *attempt, last *typed, send keySender) error {
	err := act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
		act.secrets.hideTyped(a.Template, a.Element.Concealed)
		if a.Element.Concealed && a.Template.Target.Described() {
			a.Template.Target.Hints.Type = "password"
		}
		if a.Learned == nil {
			if err := a.el.NoteBeforeTyping(ctx, slices.DeleteFunc(slices.Clone(act.values.Slots), skill.IsProse)); err != nil {
				return err
			}
		}
		value := act.values.Fill(a.Template.Value)
		caret, err := act.page.Keyboard.Enter(ctx, a.el, a.learning())
		if errors.Is(err, browser.ErrNotAField) && !a.Template.Target.Described() {
			last.text, err = act.fillList(ctx, a, value)
			last.at = time.Now()
			return err
		}
		if err != nil {
			return err
		}
		text, certain := a.Seen.Entry.Spell(value, caret.FieldType)
		if !certain {
			return run.Fail(run.ValueRejected, "The date for %s can be read in two ways.", a.Target()).Advise("Write it as YYYY-MM-DD, or with the month’s name.")
		}
		*last, act.fields.caret = typed{text: text, at: time.Now(), inEditor: caret.InEditor()}, nil
		return send(ctx, a, caret, text)
	})
	if err != nil || a.outcome.skipped || a.Learned != nil && a.Learned.Holds == "" {
		return err
	}
	return act.checkTyped(ctx, a, last)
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
	return activity.Navigated || slices.ContainsFunc(activity.Requests, func(r observed.Request) bool { return !r.OnlyReads() && !r.NeedsNoAnswer() })
}

func (act *actor) checkTyped(ctx context.Context, a *attempt, last *typed) error {
	return act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		status, err := act.fields.statusOf(ctx, a.el, a.Template.Target)
		if err != nil {
			return err
		}
		last.drawn = last.inEditor && act.editorDrew(ctx, last.text, status.Value)
		if last.drawn {
			a.Seen.Holds = skill.Verbatim
			return nil
		}
		early := time.Since(last.at) < wait.Idle
		if act.tookValue(ctx, a, last.text, status, early) {
			learnSpellings(a, act.values.Fill(a.Template.Value), status)
			return nil
		}
		failure := notHeld(a, last.text, status)
		if early {
			return &wait.Pending{What: say.Textf("%s to hold the value", a.Target()), Otherwise: failure}
		}
		return failure
	})
}

// editorDrew reports whether an editor has taken a text of several lines. It may draw only the lines around the caret.
// The write's contract checks the whole text.
func (act *actor) editorDrew(ctx context.Context, text, held string) bool {
	if !isLeftOver(text, held) {
		return false
	}
	shown, _ := act.page.Screen.ShowsText(ctx, lastLine(text)) // an error means that it was not seen
	return shown
}

// isLeftOver reports whether an editor's input holds what it is left with after a text of several lines: the last line, or none.
func isLeftOver(text, held string) bool {
	held = strings.TrimSpace(held)
	return strings.Contains(strings.TrimSpace(text), "\n") && (held == "" || held == lastLine(text))
}

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(lines[len(lines)-1])
}

// tookValue reports whether a field took a text, and learns in which format. early is set while the page may yet change it.
func (act *actor) tookValue(ctx context.Context, a *attempt, text string, status observed.Status, early bool) bool {
	switch {
	case a.Learned != nil && status.Gone: // a field may send its form with the last key, sooner than it did in teaching
		return a.Learned.Wrote() && !a.Learned.Entry.Leaves && act.sentSince(a)
	case a.Learned != nil:
		return a.Learned.FieldHolds(text, status.Value, status.Boxes)
	case status.Gone: // the page took the value and moved on
		return !early
	}
	format := skill.FormatOf(text, status.Value)
	if skill.SpreadsOver(text, status.Boxes) && status.Boxes[1] != "" {
		format = skill.Spread
	}
	if !act.acceptable(ctx, a, format, text, early) {
		return false
	}
	a.Seen.Holds = format
	return true
}

// acceptable decides, while teaching, whether a field took the value. An emptied one did only if the page shows the value elsewhere.
func (act *actor) acceptable(ctx context.Context, a *attempt, format skill.Format, text string, early bool) bool {
	switch format {
	case skill.CutShort, skill.Altered:
		return false
	case skill.Cleared:
		shown, _ := act.page.Screen.ShowsText(ctx, strings.TrimRight(text, ",; ")) // an error means that it was not seen
		return shown || act.sentSince(a)
	case skill.Rewritten: // a field that enters each key by itself has had the text twice
		return !early && a.Seen.Entry.Keys != skill.EveryKey
	}
	return true
}

func learnSpellings(a *attempt, value string, status observed.Status) {
	entry := &a.Seen.Entry
	known := entry.Given.Date || entry.Given.DecimalMark != "" || entry.Shown.DecimalMark != ""
	if a.learning() && !known && !isSecret(a, status) {
		entry.Given, entry.Shown = skill.Spellings(value, status.Value)
	}
}

func isSecret(a *attempt, status observed.Status) bool {
	return status.Concealed || a.Template.TypesSecret() || len(skill.References(a.Template.Value)) > 0
}

// quoted returns as much of a value as a message has room for.
func quoted(value string) string { return clip.Runes(value, skill.MaxSlotLength) }

func notHeld(a *attempt, text string, status observed.Status) *run.Failure {
	reason := run.ValueNotHeld
	if valueAtFault(a.Template, text, status) {
		reason = run.ValueRejected
	}
	if isSecret(a, status) {
		return run.Fail(reason, "%s does not hold what was typed. Check that the value suits the field.", a.Subject())
	}
	return run.Fail(reason, "%s holds “%s” after “%s” was typed. Check that the value suits the field.", a.Subject(), quoted(status.Value), quoted(text))
}
