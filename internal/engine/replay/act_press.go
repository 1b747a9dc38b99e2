package replay

import (
	"context"
	"errors"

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
	return act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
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
	})
}
