package replay

import (
	"context"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// signIn tells when a page is not signed in as it was in teaching.
type signIn struct {
	screen browser.Screen
	// saved is set if the page started from a saved sign-in.
	saved  bool
	waiter *waiter
}

// lost returns a failure if the page offers to sign in where teaching saw no such offer.
// Before the deadline, only a password field in place of a saved sign-in is proof enough.
func (s *signIn) lost(ctx context.Context, a *attempt, last bool) *run.Failure {
	if a.Learned == nil && !s.saved || a.Learned != nil && a.Learned.Guest || !last && !s.saved {
		return nil
	}
	page, err := s.screen.Snapshot(ctx, nil)
	if err == nil && (page.Password && (last || a.Learned != nil) || page.Guest && last && s.saved) {
		return evidence.SignedOut(s.saved)
	}
	return nil
}

// check finds an expired sign-in before the first step, even where a guest sees much the same page.
func (s *signIn) check(ctx context.Context, steps []skill.Step) error {
	if !s.saved || steps[0].Effect == nil || steps[0].Effect.Guest {
		return nil
	}
	idleSince := time.Now()
	return s.waiter.until(ctx, &attempt{}, func(ctx context.Context, _ bool) error {
		page, err := s.screen.Snapshot(ctx, nil)
		switch {
		case err != nil:
			return err
		case !page.Ready:
			return wait.ForLoad()
		case !page.Guest:
			return nil
		case s.waiter.loading(): // an app may show its guest's view until it has asked who is there
			idleSince = time.Now()
		case time.Since(idleSince) >= wait.Idle:
			return evidence.SignedOut(s.saved)
		}
		return &wait.Pending{What: say.Textf("the signed-in page"), Otherwise: evidence.SignedOut(s.saved)}
	})
}
