package replay

import (
	"context"
	"errors"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// skipsPage passes over a step that turns or reads a page which the list no longer has, and reports whether it did.
func (r *reader) skipsPage(ctx context.Context, a *attempt) bool {
	if !r.history.endedEarly(a) || a.Has(skill.Clicks) && r.mayBePressed(ctx, a) {
		return false
	}
	a.outcome.skipped = true
	r.log.Add(a.event(run.EventAction, string(a.Template.Action), "The list has no further page, so this step was skipped: %s", r.log.stepText(a.Template)))
	return true
}

// mayBePressed reports whether a step's target is on the page and enabled, or comes to be within a moment.
func (r *reader) mayBePressed(ctx context.Context, a *attempt) bool {
	for began := time.Now(); time.Since(began) < 2*wait.Idle || r.waiter.loading() && time.Since(began) < r.waiter.stepTimeout; {
		el, err := r.page.Finder.Find(ctx, r.values.FillTarget(a.Template.Target))
		if miss, missed := errors.AsType[*browser.Miss](err); err != nil && (!missed || miss.Count > 0 || miss.Loading) {
			return true
		}
		if el != nil {
			if aim, err := el.Aim(ctx, skill.Click); err != nil || aim.State != browser.Disabled {
				return true
			}
		}
		if r.page.Pause(ctx, longestPause) != nil {
			return true
		}
	}
	return false
}
