package replay

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// press sends a key. One that was taught in the field just typed into goes to that field again, whatever has taken the focus since.
func (s *Session) press(ctx context.Context, a *attempt) error {
	chord, err := skill.ParseKey(a.step.Key)
	if err != nil {
		return err
	}
	return s.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
		if a.el != nil || len(s.entered) == 0 || a.learned != nil && !a.learned.InField {
			return s.page.Keyboard.Press(ctx, a.el, chord)
		}
		field := s.entered[len(s.entered)-1]
		if a.learned == nil {
			status, _ := s.statusOf(ctx, field.el, field.step.Target) // without it, the key goes wherever the focus is
			a.seen.InField = status.Focused
			return s.page.Keyboard.Press(ctx, nil, chord)
		}
		if err := s.page.Keyboard.Press(ctx, field.el, chord); !errors.Is(err, browser.ErrStale) {
			return err
		}
		redrawn, err := s.page.Finder.Find(ctx, s.values.FillTarget(field.step.Target))
		if err != nil {
			name := s.shown().FillTarget(field.step.Target).Words()
			return waitFor(say.Textf("%s to take the key", name), run.TargetNotFound, "The key is meant for %s, which is no longer on the page.", name).advise(teachAgain)
		}
		return s.page.Keyboard.Press(ctx, redrawn, chord)
	})
}
