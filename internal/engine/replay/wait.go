package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

const (
	// siteTimeout is how long a step waits for a site to answer, if the step's own deadline is shorter.
	siteTimeout = 30 * time.Second
	// lastLook is the time that the look which begins at the deadline gets to finish.
	lastLook     = 2 * time.Second
	longestPause = 40 * time.Millisecond
)

// waiter keeps a step's deadline, and knows what a page is still waiting for.
type waiter struct {
	page        *browser.Page
	stepTimeout time.Duration
	sorter      *traffic.Sorter
	corrections *corrections
}

// errand is a check's answer that it has something longer to do first, for which the step's deadline does not hold.
// If the errand finds what it went for, the step has its whole time again.
type errand func(context.Context) (found bool, err error)

func (errand) Error() string { return "the step has an errand to run" }

// until repeats a check, whenever the page reports something, until it returns something other than *wait.Pending or the step's deadline passes.
// last tells the check that it will not be asked again.
func (w *waiter) until(ctx context.Context, a *attempt, check func(ctx context.Context, last bool) error) error {
	for began := time.Now(); ; {
		err := w.untilDeadline(ctx, a, began, check)
		first, hasErrand := errors.AsType[errand](err)
		if !hasErrand {
			return err
		}
		found, err := first(ctx)
		if err != nil {
			return err
		}
		began = w.beganAfterErrand(a, began, found)
	}
}

// beganAfterErrand returns the time from which a step's deadline counts. An errand that outlasted the deadline leaves time for one last look.
func (w *waiter) beganAfterErrand(a *attempt, began time.Time, found bool) time.Time {
	if found {
		return time.Now()
	}
	return time.Now().Add(-min(time.Since(began), w.timeout(a)))
}

func (w *waiter) untilDeadline(ctx context.Context, a *attempt, began time.Time, check func(ctx context.Context, last bool) error) error {
	timeout := w.timeout(a)
	deadline, limit := began.Add(timeout), began.Add(max(timeout, siteTimeout))
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		if time.Now().After(deadline) {
			more := w.corrections.borrowTime(ctx, a)
			deadline, limit = deadline.Add(more), limit.Add(more)
		}
		last := time.Now().After(deadline)
		bounded, cancel := context.WithDeadline(ctx, limit.Add(lastLook))
		err := check(bounded, last)
		unanswered := bounded.Err() != nil || errors.Is(err, context.DeadlineExceeded)
		cancel()
		waiting, isPending := errors.AsType[*wait.Pending](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case unanswered:
			a.Hung = true
			return run.Fail(run.SiteUnreachable, "The page stopped responding.").Advise(run.CheckSiteUp)
		case errors.Is(err, browser.ErrStale):
			waiting = wait.For(say.Textf("the page to stop changing"), run.TargetUnstable, "The page kept being replaced or redrawn, and never stood still long enough.")
		case !isPending:
			return err
		}
		// Every page load is stale for a moment, which is worth telling only if it lasted.
		if (isPending || last) && !slices.Contains(say.Strings(a.outcome.awaited), waiting.What.String()) {
			a.outcome.awaited = append(a.outcome.awaited, waiting.What)
		}
		if waiting.OnSite && time.Now().Before(limit) {
			if deadline = time.Now().Add(w.timeout(a)); deadline.After(limit) {
				deadline = limit
			}
		} else if last {
			return waiting.Otherwise
		}
		if err := w.page.Pause(ctx, pause); err != nil {
			return err
		}
	}
}

func (w *waiter) timeout(a *attempt) time.Duration {
	return w.stepTimeout + time.Duration(a.Template.WaitMS)*time.Millisecond
}

// loading reports whether the page is waiting for a request that it has only just sent. An older one is taken for a long poll.
func (w *waiter) loading() bool {
	const longPoll = 3 * time.Second
	return slices.ContainsFunc(w.page.Monitor.InFlight(), func(r observed.Request) bool {
		answered := r.Kind == observed.Data && r.Status != 0 && !r.OnlyReads()
		return !answered && !r.Polling && !w.sorter.IsBackground(r) && time.Since(r.Started) < longPoll
	})
}

// scriptsComing reports whether the page is loading code that may yet give its controls their behaviour.
// Until then they look ready and ignore input. Another site's script is less likely to, and gets less time.
func (w *waiter) scriptsComing() bool {
	const own, foreign = 3 * time.Second, 500 * time.Millisecond
	return slices.ContainsFunc(w.page.Monitor.InFlight(), func(r observed.Request) bool {
		age := time.Since(r.Started)
		return r.Kind == observed.Script && (age < foreign || age < own && traffic.SameSite(r.URL, w.page.URL()))
	})
}

// mayBeLocked reports whether the page is loading something of its own from before a step, or has only just done so.
// Teaching waited for that, and many applications ignore their buttons meanwhile.
func (w *waiter) mayBeLocked(search *search) bool {
	const longPoll, takingIn = 2 * time.Second, 100 * time.Millisecond
	isAwaited := func(r observed.Request) bool {
		isOwn := (r.Kind == observed.Data || r.Kind == observed.Document) && r.OnlyReads() && traffic.SameSite(r.URL, w.page.URL())
		return isOwn && r.Started.Before(search.began.Add(wait.Idle)) && time.Since(r.Started) < longPoll && !w.sorter.IsBackground(r)
	}
	if slices.ContainsFunc(w.page.Monitor.InFlight(), isAwaited) {
		search.loadingAt = time.Now()
	}
	return time.Since(search.loadingAt) < takingIn
}

// glance returns what the page shows, or nothing if it is between documents or does not answer within a step's time.
func (w *waiter) glance(ctx context.Context, near *browser.Element) observed.Snapshot {
	ctx, cancel := context.WithTimeout(ctx, w.stepTimeout+lastLook)
	defer cancel()
	page, _ := w.page.Screen.Snapshot(ctx, near)
	return page
}

func (w *waiter) allTexts(ctx context.Context) []observed.Text {
	ctx, cancel := context.WithTimeout(ctx, w.stepTimeout+lastLook)
	defer cancel()
	return w.page.Screen.AllTexts(ctx)
}
