package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
)

// verifier looks at the page after a step's input, and puts what it sees to the judge.
type verifier struct {
	page       *browser.Page
	judge      *evidence.Judge
	waiter     *waiter
	fields     *fields
	gatekeeper *gatekeeper
	interposed *interposed
}

// check learns what a new step does, or waits for a learned step to do it again.
func (v *verifier) check(ctx context.Context, a *attempt) error {
	v.judge.Memory.Note(a.Before)
	if a.Learned == nil {
		return v.learn(ctx, a)
	}
	watch := evidence.NewWatch()
	err := v.verify(ctx, a, watch)
	for err != nil && v.interposed.leftAfter(ctx, a, err) { // it leaves only a few pages
		err = v.verify(ctx, a, watch)
	}
	if err == nil && a.fixes.relearns {
		v.relearn(ctx, a, watch)
	}
	return err
}

func (v *verifier) verify(ctx context.Context, a *attempt, watch *evidence.Watch) error {
	var idleSince time.Time
	return v.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		seen := v.observe(a, last)
		// A link may have begun to open in a new tab, or have stopped doing so.
		if (a.Learned.OpensTab || a.Learned.Navigates && !seen.Activity.Navigated) && v.page.Tabs.Follow(a.input.since) {
			seen = v.observe(a, last)
			seen.FollowedTab = true
		}
		seen.Watch = watch
		if err := v.decide(ctx, a, seen, func() error { return v.judge.CheckActivity(&a.Step, seen) }); err != nil {
			return err
		}
		if idleSince.IsZero() || seen.Loading {
			idleSince = time.Now()
		}
		seen.IdleFor = time.Since(idleSince)
		return v.decide(ctx, a, seen, func() (err error) {
			a.outcome.refreshed, err = v.judge.CheckPage(&a.Step, seen)
			return err
		})
	})
}

// observe returns all that is known of the page without a call to the browser.
func (v *verifier) observe(a *attempt, last bool) *evidence.Observation {
	seen := &evidence.Observation{
		Activity: v.page.Monitor.Since(a.input.since, a.el), URL: v.page.URL(), Elapsed: time.Since(a.input.at), Last: last, Loading: v.waiter.loading(),
		HeldIsSuspect: a.located.healed || a.fixes.borrowed || v.gatekeeper.unapproved(a) && a.SubmitsLast(),
		Healed:        a.healing.bold,
	}
	seen.Stopped, seen.Held = v.gatekeeper.verdicts(a)
	return seen
}

// decide repeats a check until it has every part of the observation that it needs.
func (v *verifier) decide(ctx context.Context, a *attempt, seen *evidence.Observation, check func() error) error {
	for {
		err := check()
		if failure, unexplained := errors.AsType[evidence.Unexplained](err); unexplained {
			return v.explain(ctx, a, failure)
		}
		need, needs := errors.AsType[evidence.Need](err)
		if !needs {
			return err
		}
		if err := v.supply(ctx, a, seen, need); err != nil {
			return err
		}
	}
}

func (v *verifier) supply(ctx context.Context, a *attempt, seen *evidence.Observation, need evidence.Need) (err error) {
	switch need {
	case evidence.NeedsPage:
		seen.Page = &observed.Snapshot{}
		*seen.Page, err = v.page.Screen.Snapshot(ctx, a.el)
	case evidence.NeedsTopPage:
		page, unseen := v.page.Screen.Snapshot(ctx, nil)
		page.Ready = page.Ready && unseen == nil
		seen.TopPage = &page
	case evidence.NeedsElement:
		seen.Element = &observed.Status{}
		*seen.Element, err = v.fields.statusOf(ctx, a.el, a.Template.Target)
	case evidence.NeedsDrawn: // the page gets one frame to react to an answer, which the next look sees
		seen.Drawn = new(a.input.drawn)
		a.input.drawn = a.input.drawn || v.page.Screen.NextFrame(ctx) == nil
	case evidence.NeedsAnswers:
		v.page.Monitor.ReadAnswers(ctx, a.input.since)
		seen.Activity.Requests, seen.AnswersRead = v.page.Monitor.Since(a.input.since, a.el).Requests, true
	case evidence.NeedsDownloads:
		err = v.readHeads(seen.Activity.Downloads)
	default:
		return need
	}
	return err
}

// readHeads fills in the beginning of each download that is whole.
func (v *verifier) readHeads(downloads []observed.Download) (err error) {
	for i, download := range downloads {
		if download.Ended && !download.Failed {
			if downloads[i].Head, err = v.page.Monitor.Head(download); err != nil {
				return fmt.Errorf("reading a download: %w", err)
			}
		}
	}
	return nil
}

// explain adds to a refusal all that the page says about it, which takes a moment to be loaded and drawn.
func (v *verifier) explain(ctx context.Context, a *attempt, refusal evidence.Unexplained) *run.Failure {
	const fewestLooks = 4
	said, began, changedAt := "", time.Now(), time.Now()
	for looks := 0; (looks < fewestLooks || time.Since(changedAt) < 2*wait.Idle) && time.Since(began) < v.judge.StepTimeout; looks++ {
		if v.page.Pause(ctx, longestPause) != nil {
			break
		}
		page := v.waiter.glance(ctx, a.el)
		now := v.judge.NewlySaid(&a.Step, page)
		loading := !page.Ready || !evidence.MayLookMeanwhile(v.page.Monitor.Since(a.input.since, a.el))
		if loading || now != said && now != "" {
			said, changedAt = cmp.Or(now, said), time.Now()
		}
	}
	if said != "" {
		refusal.Addf("It says: “%s”", said)
	}
	return refusal.Failure
}
