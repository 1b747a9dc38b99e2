package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

const (
	// patience is how long a step waits for a site to answer, if the step's own deadline is shorter.
	patience = 30 * time.Second
	// lull is how long a page must have done nothing before Rote concludes that it will do nothing.
	lull = 250 * time.Millisecond
	// grace lets the look that begins at the deadline finish.
	grace        = 2 * time.Second
	longestPause = 40 * time.Millisecond
)

// The advice that many failures share.
const (
	teachAgain   = "Teach the task again."
	teachIfRight = "Teach the task again if that is right."
	checkSiteUp  = "Check that the site is up."
)

// pending is the error of a check that does not hold yet.
type pending struct {
	// what completes "waited for …".
	what say.Text
	// otherwise is the failure if the deadline passes.
	otherwise *run.Failure
	// onSite is set if the wait is for the site's answer, which holds the deadline back.
	onSite bool
}

func (p *pending) Error() string { return "waiting for " + p.what.String() }

func waitFor(what say.Text, reason run.Reason, format string, args ...any) *pending {
	return &pending{what: what, otherwise: run.Fail(reason, format, args...)}
}

func waitForSite(what say.Text, reason run.Reason, format string, args ...any) *pending {
	waiting := waitFor(what, reason, format, args...)
	waiting.onSite = true
	return waiting
}

// advise gives the failure its advice.
func (p *pending) advise(advice say.Own) *pending {
	p.otherwise.Advise(advice)
	return p
}

func waitForLoad() *pending {
	return waitForSite(say.Textf("the page to load"), run.SiteUnreachable, "The page did not finish loading.").advise(checkSiteUp)
}

// until repeats a check, whenever the page stirs, until it returns something other than *pending or the step's deadline passes.
// last tells the check that it will not be asked again.
func (s *Session) until(ctx context.Context, a *attempt, check func(ctx context.Context, last bool) error) error {
	began, timeout := time.Now(), s.timeout(a)
	deadline, limit := began.Add(timeout), began.Add(max(timeout, patience))
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		if time.Now().After(deadline) {
			more := s.borrowTime(ctx, a)
			deadline, limit = deadline.Add(more), limit.Add(more)
		}
		last := time.Now().After(deadline)
		bounded, cancel := context.WithDeadline(ctx, limit.Add(grace))
		err := check(bounded, last)
		cancel()
		waiting, isPending := errors.AsType[*pending](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, context.DeadlineExceeded):
			a.hung = true
			return run.Fail(run.SiteUnreachable, "The page stopped responding.").Advise(checkSiteUp)
		case errors.Is(err, browser.ErrStale):
			waiting = waitFor(say.Textf("the page to stop changing"), run.TargetUnstable, "The page kept being replaced or redrawn, and never stood still long enough.")
		case !isPending:
			return err
		}
		// Every page load is stale for a moment, which is worth telling only if it lasted.
		if (isPending || last) && !slices.Contains(say.Strings(a.awaited), waiting.what.String()) {
			a.awaited = append(a.awaited, waiting.what)
		}
		if waiting.onSite && time.Now().Before(limit) {
			if deadline = time.Now().Add(s.timeout(a)); deadline.After(limit) {
				deadline = limit
			}
		} else if last {
			return waiting.otherwise
		}
		if err := s.page.Pause(ctx, pause); err != nil {
			return err
		}
	}
}

func (s *Session) timeout(a *attempt) time.Duration {
	return s.options.StepTimeout + time.Duration(a.step.WaitMS)*time.Millisecond
}

// loading reports whether the page is waiting for a request that it has only just sent. An older one is taken for a long poll.
func (s *Session) loading() bool {
	const longPoll = 3 * time.Second
	return slices.ContainsFunc(s.page.Monitor.InFlight(), func(r observed.Request) bool {
		answered := r.Kind == observed.Data && r.Status != 0 && !r.OnlyReads()
		return !answered && !r.Polling && !r.IsBeacon() && !s.background[s.signature(r)] && time.Since(r.Started) < longPoll
	})
}

// scriptsComing reports whether the page is loading code that may yet give its controls their behaviour.
// Until then they look ready and ignore input. Another site's script is less likely to, and gets less time.
func (s *Session) scriptsComing() bool {
	const own, foreign = 3 * time.Second, 500 * time.Millisecond
	return slices.ContainsFunc(s.page.Monitor.InFlight(), func(r observed.Request) bool {
		age := time.Since(r.Started)
		return r.Kind == observed.Script && (age < foreign || age < own && sameSite(r.URL, s.page.URL()))
	})
}

// Glance returns what the page shows, or nothing if it is between documents or does not answer within a step's time.
func (s *Session) Glance(ctx context.Context, near *browser.Element) observed.Snapshot {
	ctx, cancel := context.WithTimeout(ctx, s.options.StepTimeout+grace)
	defer cancel()
	page, _ := s.page.Screen.Snapshot(ctx, near)
	return page
}

func (s *Session) allTexts(ctx context.Context) []observed.Text {
	ctx, cancel := context.WithTimeout(ctx, s.options.StepTimeout+grace)
	defer cancel()
	return s.page.Screen.AllTexts(ctx)
}
