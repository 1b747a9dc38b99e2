package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// press sends a key. One that was taught in the field just typed into goes to that field again, whatever has taken the focus since.
func (act *actor) press(ctx context.Context, a *attempt) error {
	chord, err := skill.ParseKey(a.Template.Key)
	if err != nil {
		return err
	}
	err = act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error { return act.sendKey(ctx, a, chord) })
	if err != nil || !startsSearch(a) {
		return err
	}
	return act.repeatLostKey(ctx, a, chord)
}

func (act *actor) sendKey(ctx context.Context, a *attempt, chord skill.Chord) error {
	if a.el != nil || len(act.fields.entered) == 0 || a.Learned != nil && !a.Learned.InField {
		return act.page.Keyboard.Press(ctx, a.el, chord)
	}
	field := act.fields.entered[len(act.fields.entered)-1]
	if a.Learned == nil {
		status, _ := act.fields.statusOf(ctx, field.el, field.step.Target) // without it, the key goes wherever the focus is
		a.Seen.InField = status.Focused
		return act.page.Keyboard.Press(ctx, nil, chord)
	}
	if err := act.page.Keyboard.Press(ctx, field.el, chord); !errors.Is(err, browser.ErrStale) {
		return err
	}
	redrawn, err := act.page.Finder.Find(ctx, act.values.FillTarget(field.step.Target))
	if err != nil {
		name := a.Values.FillTarget(field.step.Target).Words()
		return wait.For(say.Textf("%s to take the key", name), run.TargetNotFound, "The key is meant for %s, which is no longer on the page.", name).Advise(run.TeachAgain)
	}
	return act.page.Keyboard.Press(ctx, redrawn, chord)
}

// startsSearch reports whether a learned step is an Enter in a field that only brings up what the next step reads. Doing that twice does no harm.
func startsSearch(a *attempt) bool {
	e := a.Learned
	inField := e != nil && (e.InField || a.el != nil && a.Template.Target.Described() && a.Template.Target.Hints.Tag == "input")
	return inField && a.Template.Key == "Enter" && e.Changes && len(e.Writes) == 0 && a.NextHas(skill.Outputs)
}

// repeatLostKey presses a key again for as long as the page does nothing at all, as it does until its script listens for the key.
// What the key must bring about is checked afterwards.
func (act *actor) repeatLostKey(ctx context.Context, a *attempt, chord skill.Chord) error {
	pressedAt := time.Now()
	return act.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		if activity := act.page.Monitor.Since(a.input.since, a.el); last || activity.Navigated || activity.Undecided || len(activity.Requests)+len(activity.Dialogs) > 0 {
			return nil
		}
		page, err := act.page.Screen.Snapshot(ctx, a.el)
		if err != nil || page.Mutations != a.Before.Mutations || page.URL != a.Before.URL || !slices.Equal(page.Texts, a.Before.Texts) {
			return ignoreStale(err)
		}
		if usual := time.Duration(a.Learned.SettlesMS) * time.Millisecond; time.Since(pressedAt) > 2*(usual+wait.Idle) {
			pressedAt = time.Now()
			if err := act.sendKey(ctx, a, chord); err != nil {
				return err
			}
		}
		return wait.Briefly("the page to take the key")
	})
}

func ignoreStale(err error) error {
	if errors.Is(err, browser.ErrStale) {
		return nil
	}
	return err
}
