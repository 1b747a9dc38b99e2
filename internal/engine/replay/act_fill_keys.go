package replay

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"rote/internal/engine/browser"
	"rote/internal/model/skill"
)

// hasKeys reports whether a text is short enough to be pressed as keys, and has none that would send a form or leave the field.
func hasKeys(text string) bool {
	const longest = 200
	return len(text) <= longest && !strings.ContainsFunc(text, unicode.IsControl)
}

// keySender types a text where the caret is.
type keySender func(context.Context, *attempt, browser.Caret, string) error

// otherWays lists the ways of typing that are left to try after one has failed.
func otherWays(failed skill.Keys) []skill.Keys {
	if failed == skill.EveryKey {
		return []skill.Keys{skill.OneEdit, skill.KeyByKey}
	}
	return []skill.Keys{skill.KeyByKey}
}

// typeAgain types in another way. With emptying, it first deletes what a field that enters keys by itself has piled up.
func (act *actor) typeAgain(ctx context.Context, a *attempt, last *typed, keys skill.Keys, emptying bool) error {
	before, field := a.Seen.Entry.Keys, a.el.Identity()
	a.Seen.Entry.Keys = keys
	err := act.typeValue(ctx, a, last, func(ctx context.Context, a *attempt, caret browser.Caret, text string) (err error) {
		if emptying {
			if err := caret.Type(ctx, "", skill.OneEdit); err != nil {
				return err
			}
			if caret, err = act.page.Keyboard.Enter(ctx, a.el, false); err != nil { // a box may have moved the caret on
				return err
			}
		}
		return caret.Type(ctx, text, keys)
	})
	if err == nil && a.el.Identity() != field { // it was redrawn, and the way was not at fault
		a.Seen.Entry.Keys = before
	}
	return err
}

// sendKeys types a text in the way that the step has learned, or finds that way.
func (act *actor) sendKeys(ctx context.Context, a *attempt, caret browser.Caret, text string) error {
	keys := a.Seen.Entry.Keys
	switch {
	case !hasKeys(text), keys == skill.EveryKey && !caret.Plain():
		return caret.Type(ctx, text, skill.OneEdit)
	case keys == skill.OneEdit && a.learning() && caret.Plain() && text != "":
		return act.tryEveryKey(ctx, a, caret, text)
	}
	return caret.Type(ctx, text, keys)
}

// tryEveryKey gives a field that may count keys all of them. Whether it did count shows only when the form is sent,
// and that cannot be tried twice. A page that answers the first key has read the field, and more keys might make it save again.
func (act *actor) tryEveryKey(ctx context.Context, a *attempt, caret browser.Caret, text string) error {
	listeners, err := a.el.Listeners(ctx)
	if err != nil && !errors.Is(err, browser.ErrStale) {
		return err
	}
	if !listeners.MayCountKeys(text) {
		return caret.Type(ctx, text, skill.OneEdit)
	}
	a.Seen.Entry.Keys = skill.EveryKey
	return caret.TypeEveryKey(ctx, text, func() bool {
		answered := act.page.Screen.NextFrame(ctx) != nil || act.sentSince(a) || listeners.Hear("keyup") && act.beganWork(ctx, a)
		if answered {
			a.Seen.Entry.Keys = skill.OneEdit
		}
		return !answered
	})
}

// beganWork reports whether the page has sent a request or set a timer since a step's input.
func (act *actor) beganWork(ctx context.Context, a *attempt) bool {
	timers, err := act.page.Tabs.PendingTimers(ctx, a.input.at)
	return err != nil || timers.Short > 0 || len(act.waiter.requestsSince(a.input.since)) > 0
}
