package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// use waits until the step's target is usable, and then gives it input. input is tried again only if it returns
// browser.ErrStale or *pending, which it does only when nothing reached the page.
func (s *Session) use(ctx context.Context, a *attempt, input func(context.Context, browser.Aim) error) error {
	search := &search{began: time.Now()}
	try := func(ctx context.Context, last bool) error {
		var aim browser.Aim
		if a.step.Target != nil || a.pointed != nil {
			if err := s.locate(ctx, a, search, last); err != nil || a.skipped {
				return err
			}
			var err error
			if aim, err = a.el.AimAt(ctx, a.step.Action, a.step.Offset); err != nil {
				return err
			}
			if aim.State != browser.Ready {
				return s.notReady(ctx, a, search, aim)
			}
		}
		if !last && s.scriptsComing() {
			return &pending{what: say.Textf("the page's scripts to load")}
		}
		if err := s.prepare(ctx, a); err != nil || a.skipped {
			return err
		}
		return input(ctx, aim)
	}
	err := s.until(ctx, a, try)
	if errors.Is(err, errUnconsented) {
		if err = s.getConsent(ctx, a); err == nil {
			err = s.until(ctx, a, try)
		}
	}
	if errors.Is(err, browser.ErrNotAField) {
		return run.Fail(run.TargetUnusable, "%s cannot take this step (%s). Point at the field itself.", s.subject(a), say.Own(a.step.Action))
	}
	return err
}

// target names the step's target with this run's values.
func (s *Session) target(a *attempt) say.Text { return s.shown().FillTarget(a.step.Target).Words() }

// subject is target at the start of a sentence.
func (s *Session) subject(a *attempt) say.Text { return s.target(a).Capital() }

func (s *Session) notReady(ctx context.Context, a *attempt, search *search, aim browser.Aim) error {
	target, subject := s.target(a), s.subject(a)
	switch aim.State {
	case browser.Disabled:
		return waitFor(say.Textf("%s to be enabled", target), run.TargetDisabled, "%s stayed disabled. The page may now need something else first.", subject).advise("Teach the task again if so.")
	case browser.Moving:
		return waitFor(say.Textf("%s to stand still", target), run.TargetUnstable, "%s never stood still.", subject)
	case browser.Hidden:
		return waitFor(say.Textf("%s to be visible", target), run.TargetNotFound, "%s is on the page but cannot be brought into view.", subject)
	case browser.Covered:
		if err := s.dismiss(ctx, a, search, aim); err != nil {
			return err
		}
		cover := say.Textf("something without text")
		if aim.Cover != "" {
			cover = say.Textf("“%s”", aim.Cover)
		}
		return waitFor(say.Textf("%s to be uncovered", target), run.TargetCovered, "%s stayed covered by %s, which has no harmless way to close it.", subject, cover).advise("Teach the task again with the step that deals with it.")
	}
	return browser.ErrStale
}

// prepare makes the last checks before input, and notes how the page stands.
func (s *Session) prepare(ctx context.Context, a *attempt) (err error) {
	learning, action := a.learned == nil, a.step.Action
	submits := action == skill.Click || action == skill.Press
	if a.el != nil && (learning || a.relearns || action == skill.Check || a.learned.Asks != "" || a.learned.Unfolds || flips(a) || len(a.step.References()) > 0) {
		if a.status, err = a.el.Inspect(ctx); err != nil || a.status.Gone {
			return cmp.Or(err, browser.ErrStale)
		}
		if failure := s.checkSecretHost(a.step.Value, a.status.Origin); failure != nil {
			return failure
		}
	}
	if !learning && a.learned.Asks != "" && a.status.Around != "" && !s.blanker.Says(a.learned.Asks, a.status.Around) {
		return waitFor(say.Textf("the dialog to ask what it did before"), run.DialogChanged, "The dialog now says “%s”, where it said “%s”. Nothing was confirmed.",
			a.status.Around, s.shown().Fill(a.learned.Asks)).advise("Teach the task again if the new question is right.")
	}
	// The later steps show whether it really is open.
	if !learning && a.learned.Unfolds && a.status.Unfolded && !a.acted && !a.final() {
		a.skipped = true
		s.options.Journal.Add(a.event(run.EventAction, string(action), "It was open already, so this step was skipped: %s", s.StepText(a.step)))
		return nil
	}
	if !learning && flips(a) && a.status.Toggle == a.learned.Toggles {
		return waitFor(say.Textf("%s to stand as it did before", s.target(a)), run.EffectMissing,
			"%s is already as this step should leave it, so Rote did not switch it back.", s.subject(a)).advise("Teach the task again with a check step, which allows for that.")
	}
	if learning || a.learned.Wrote() {
		if err := s.recheck(ctx, a); err != nil {
			return err
		}
	}
	if s.needsConsent(a) {
		return errUnconsented
	}
	if learning || a.relearns || submits || a.learned.Wrote() || a.learned.Changes && a.followedBy(skill.Read) {
		if a.before, err = s.page.Screen.Snapshot(ctx, a.el); err != nil {
			return err
		}
	}
	s.mu.Lock()
	announced := a.announced
	s.mu.Unlock()
	if announced {
		if err := s.options.Journal.Commit(ctx); err != nil {
			return err
		}
	}
	if action.Productive() && !a.acted {
		if s.acted, s.baseline = true, a.before.Texts; s.watched() {
			s.baseline = s.allTexts(ctx)
		}
	}
	s.begin(a)
	return nil
}

// flips reports whether a learned step would undo its own work if that were already done. Choosing a tab or a radio button again would not.
func flips(a *attempt) bool {
	if a.learned.Toggles == "" || a.step.Target == nil {
		return false
	}
	role := a.step.Target.Role
	return role == "switch" || role == "checkbox" || role == "menuitemcheckbox" || role == "button" && a.learned.Wrote()
}

// begin marks the moment from which what the page does is the step's doing.
func (s *Session) begin(a *attempt) {
	if a.acted {
		return // a second try is part of the same step
	}
	s.accountLate()
	s.mu.Lock()
	defer s.mu.Unlock()
	a.acted, a.actedAt, a.since, a.from = true, time.Now(), s.page.Monitor.Now(), s.page.URL()
	s.gate.current, s.gate.step, s.gate.learned, s.gate.dismissing = a, a.step, a.learned, false
	// A write that comes late, during a step that only looks or scrolls, is no more allowed than it was before.
	stillWithheld := s.gate.withheld && a.learned != nil && !a.step.Action.Productive()
	s.gate.corrected, s.gate.withheld = a.corrected, s.withholds(a) || stillWithheld
}
