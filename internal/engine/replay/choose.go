package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (s *Session) check(ctx context.Context, a *attempt) error {
	want := strconv.FormatBool(a.step.WantsChecked())
	clicked := false
	err := s.use(ctx, a, func(ctx context.Context, aim browser.Aim) error {
		switch {
		case a.status.Toggle == "":
			return browser.ErrNotAField
		case a.status.Toggle == want:
			return nil
		case a.status.Radio && !a.step.WantsChecked():
			return run.Fail(run.TargetUnusable, "A radio button cannot be unticked. Tick another one.")
		}
		if clicked = true; a.learned != nil && a.learned.Untried {
			return s.clickUntried(ctx, a, aim)
		}
		return s.page.Pointer.Click(ctx, a.el, aim)
	})
	if err != nil {
		return err
	}
	holds := func(status observed.Status) bool { return status.Toggle == want }
	s.enter(a, holds)
	if !clicked {
		a.acted, a.seen.Untried = false, true // nothing was done, so there is no effect to check
		return nil
	}
	return s.awaitHeld(ctx, a, holds, say.Textf("ticked as asked"))
}

// clickUntried ticks a box that teaching found ticked already. What that does is unknown, so it is watched as in teaching.
func (s *Session) clickUntried(ctx context.Context, a *attempt, aim browser.Aim) error {
	s.page.Tabs.Learn()
	s.announce(a)
	a.before, a.refreshed, a.learned = s.Glance(ctx, a.el), a.learned, nil
	s.mu.Lock()
	if !s.gate.strict {
		s.gate.learned = nil
	}
	s.mu.Unlock()
	return s.page.Pointer.Click(ctx, a.el, aim)
}

// awaitHeld waits for a field to show what was chosen. One that has gone made way for whatever the choice led to.
func (s *Session) awaitHeld(ctx context.Context, a *attempt, holds func(observed.Status) bool, state say.Text) error {
	return s.until(ctx, a, func(ctx context.Context, _ bool) error {
		if stopped, _ := s.verdicts(a); stopped != nil {
			return stopped
		}
		if s.sentSince(a) { // the write's own checks come first, and say more
			return nil
		}
		status, err := s.statusOf(ctx, a.el, a.step.Target)
		if err != nil || status.Gone || holds(status) {
			return err
		}
		return waitFor(say.Textf("%s to be %s", s.target(a), state), run.ValueNotHeld, "%s did not stay %s.", s.subject(a), state)
	})
}

func (s *Session) choose(ctx context.Context, a *attempt) error {
	label, custom := s.values.Fill(a.step.Value), false
	err := s.use(ctx, a, func(ctx context.Context, aim browser.Aim) error {
		choice, err := a.el.Choose(ctx, label)
		switch {
		case err != nil:
			return err
		case choice.Outcome == "missing" || choice.Outcome == "ambiguous":
			return s.optionMissing(a, label, choice.Options)
		case choice.Outcome == "custom":
			if custom = true; a.borrowed { // the first try may have left it open
				if option, err := a.el.Option(ctx, label); option != nil || err != nil {
					return err
				}
			}
			return s.page.Pointer.Click(ctx, a.el, aim)
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case custom:
		// It is checked before the write only if it showed its choice when it was taught.
		s.enter(a, func(status observed.Status) bool {
			return skill.ContainsWhole(strings.Join(strings.Fields(status.Value), " "), label)
		})
		err = s.chooseFromList(ctx, a, label, s.optionMissing(a, label, nil))
		a.onlyOpened = err != nil
		return err
	}
	holds := func(status observed.Status) bool {
		return slices.Contains(status.Chosen, strings.Join(strings.Fields(label), " "))
	}
	s.enter(a, holds)
	return s.awaitHeld(ctx, a, holds, say.Textf("set to “%s”", label))
}

// optionMissing blames the task's value if the option comes from one, and otherwise the skill.
func (s *Session) optionMissing(a *attempt, label string, options []string) *pending {
	reason, advice := run.OptionNotFound, say.Own(teachAgain)
	if skill.HasSlot(a.step.Value) {
		reason, advice = run.ValueNotOnPage, "Check the value."
	}
	waiting := waitFor(say.Textf("the option “%s”", label), reason, "%s has no single option that is exactly “%s”.", s.subject(a), label)
	if len(options) > 0 {
		waiting.otherwise.Addf("It offers: %s.", strings.Join(options, ", "))
	}
	return waiting.advise(advice)
}

// chooseFromList clicks an option of a list that the page draws itself, and that has just been opened.
func (s *Session) chooseFromList(ctx context.Context, a *attempt, label string, missing *pending) error {
	return s.until(ctx, a, func(ctx context.Context, _ bool) error {
		option, err := a.el.Option(ctx, label)
		if err != nil || option == nil {
			return cmp.Or(err, error(missing))
		}
		aim, err := option.Aim(ctx, skill.Click)
		if err != nil || aim.State != browser.Ready {
			return cmp.Or(err, error(missing))
		}
		return s.page.Pointer.Click(ctx, option, aim)
	})
}

func (s *Session) upload(ctx context.Context, a *attempt) error {
	name, viaChooser := s.values.Fill(a.step.File), false
	data := s.options.Files[name]
	err := s.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
		err := a.el.Attach(ctx, name, data)
		if viaChooser = errors.Is(err, browser.ErrNotAField); !viaChooser {
			return err
		}
		aim, err := a.el.Aim(ctx, skill.Click) // an upload's own aim is not carried through frames
		if err != nil || aim.State != browser.Ready {
			return cmp.Or(err, browser.ErrStale)
		}
		return s.page.Pointer.Click(ctx, a.el, aim)
	})
	if err != nil || !viaChooser {
		if err == nil {
			s.enter(a, func(status observed.Status) bool { return status.Value == name })
		}
		return err
	}
	return s.until(ctx, a, func(ctx context.Context, _ bool) error {
		field, err := s.page.Monitor.Chooser(ctx, a.since)
		if err != nil || field == nil {
			return cmp.Or(err, error(waitFor(say.Textf("a file chooser"), run.TargetUnusable, "%s did not ask for a file. Point at the file field, or at the button that opens it.", s.subject(a))))
		}
		return field.Attach(ctx, name, data)
	})
}
