package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// explainMiss says why a target was not found, and whether the task's value or the skill is to blame.
func (s *Session) explainMiss(ctx context.Context, a *attempt, miss *browser.Miss) *run.Failure {
	want := s.values.FillTarget(a.step.Target)
	var failure *run.Failure
	value, byValue := s.absentValue(ctx, a, want)
	switch {
	case miss.Count > 1 && byValue:
		failure = run.Fail(run.ValueAmbiguous, "%d elements match %s, so Rote chose none.", miss.Count, s.target(a)).Advise("Use a value that names only one.")
	case miss.Count > 1:
		failure = run.Fail(run.TargetAmbiguous, "%d elements match %s, so Rote chose none.", miss.Count, s.target(a)).Advise("Teach the task again, pointing at the right one.")
	case value != "":
		failure = run.Fail(run.ValueNotOnPage, "Nothing on the page is exactly “%s”, so Rote did not find %s.", value, s.target(a)).Advise("Check the value.")
	case a.learned == nil && a.step.Effect == nil:
		failure = run.Fail(run.TargetNotFound, "%s is not on the page. Check the step's target.", s.subject(a))
	default:
		failure = run.Fail(run.TargetNotFound, "%s is not on the page, and nothing there is clearly the same control.", s.subject(a)).Advise(teachAgain)
	}
	s.addNearest(ctx, a, want, failure)
	return failure
}

// absentValue returns a slot's value that the target needs and the page does not show. byValue says whether the target needs any.
func (s *Session) absentValue(ctx context.Context, a *attempt, want *skill.Target) (absent string, byValue bool) {
	for _, template := range a.step.Target.SlotTexts() {
		for _, slot := range (skill.Step{Value: template}).Slots() {
			value := s.options.Task.Slots[slot]
			byValue = true
			if shown, err := s.page.Finder.Shows(ctx, want, []string{value, s.values.Fill(template)}); err == nil && !slices.Contains(shown, true) {
				return value, true
			}
		}
	}
	return "", byValue
}

// signedOut returns a failure if the page offers to sign in where teaching saw no such offer.
// Before the deadline, only a password field in place of a saved sign-in is proof enough.
func (s *Session) signedOut(ctx context.Context, a *attempt, last bool) *run.Failure {
	if a.learned == nil && !s.options.SignedIn || a.learned != nil && a.learned.Guest || !last && !s.options.SignedIn {
		return nil
	}
	page, err := s.page.Screen.Snapshot(ctx, nil)
	if err == nil && (page.Password && (last || a.learned != nil) || page.Guest && last && s.options.SignedIn) {
		return s.signedOutFailure()
	}
	return nil
}

func (s *Session) signedOutFailure() *run.Failure {
	if s.options.SignedIn {
		return run.Fail(run.SignedOut, "The site asks to sign in, so the saved sign-in has expired.")
	}
	return run.Fail(run.SignedOut, "The site asks to sign in.").Advise("Run the task with a saved sign-in, or teach it with the steps that sign in.")
}

// checkSignedIn finds an expired sign-in before the first step, even where a guest sees much the same page.
func (s *Session) checkSignedIn(ctx context.Context, steps []skill.Step) error {
	if !s.options.SignedIn || steps[0].Effect == nil || steps[0].Effect.Guest {
		return nil
	}
	calm := time.Now()
	return s.until(ctx, &attempt{}, func(ctx context.Context, _ bool) error {
		page, err := s.page.Screen.Snapshot(ctx, nil)
		switch {
		case err != nil:
			return err
		case !page.Ready:
			return waitForLoad()
		case !page.Guest:
			return nil
		case s.loading(): // an app may show its guest's view until it has asked who is there
			calm = time.Now()
		case time.Since(calm) >= lull:
			return s.signedOutFailure()
		}
		return &pending{what: say.Textf("the signed-in page"), otherwise: s.signedOutFailure()}
	})
}
