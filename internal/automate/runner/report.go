package runner

import (
	"context"
	"slices"
	"time"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const maxStatsDays = 366

// Get returns a run with the list of its files.
func (r *Runner) Get(ctx context.Context, id string) (run.Run, error) {
	found, err := r.store.Runs.Get(ctx, id)
	if err != nil || !found.Status.Ended() {
		return found, err
	}
	found.Files, err = r.store.Runs.Files(ctx, id)
	return found, err
}

// Wait returns a run once it has ended, or as it stands after the longest wait.
func (r *Runner) Wait(ctx context.Context, id string, longest time.Duration) (run.Run, error) {
	return r.await(ctx, db.EndChannel, id, longest, func() bool { return false })
}

// await is Wait that also returns once ready does. It looks again at each notification on a channel.
func (r *Runner) await(ctx context.Context, channel, id string, longest time.Duration, ready func() bool) (run.Run, error) {
	changed, stop := r.options.Process.Signal(channel, id)
	defer stop()
	for deadline := time.Now().Add(longest); ; {
		isReady := ready() // asked first, so that the run is no older than its answer
		found, err := r.Get(ctx, id)
		if err != nil || found.Status.Ended() || isReady || !time.Now().Before(deadline) {
			return found, err
		}
		select {
		case <-changed:
		case <-time.After(min(time.Until(deadline), time.Second)): // a notification can be lost
		case <-ctx.Done():
			return found, ctx.Err()
		}
	}
}

// Watch signals each change to a run, in whichever process, until stop is called. Changes that come quickly share a signal.
func (r *Runner) Watch(id string) (changed <-chan struct{}, stop func()) {
	return r.options.Process.Signal(db.RunChannel, id)
}

// Stalled reports whether runs are queued while no process takes any. It says no if it cannot tell.
func (r *Runner) Stalled(ctx context.Context) bool {
	if workers, err := r.store.Workers(ctx); err != nil || workers > 0 {
		return false
	}
	queued, _ := r.store.Runs.QueueHolds(ctx, 1)
	return queued
}

// List returns a page of runs, newest first.
func (r *Runner) List(ctx context.Context, filter db.RunFilter) (page paging.Page[run.Run], err error) {
	if filter.Host != "" {
		if filter.Host, err = skill.ParseHost(filter.Host); err != nil {
			return page, err
		}
	}
	if !slices.Contains([]run.Status{"", run.Queued, run.Running, run.Waiting, run.Succeeded, run.Failed, run.Cancelled, run.Interrupted}, filter.Status) {
		return page, fault.Invalid("status", "must be queued, running, waiting, succeeded, failed, cancelled or interrupted")
	}
	return r.store.Runs.List(ctx, filter)
}

// Events returns a run's events after a place in its tracker.
func (r *Runner) Events(ctx context.Context, id string, after int) ([]run.Event, error) {
	found, err := r.store.Runs.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	events, err := r.store.Runs.Events(ctx, id, after)
	// The task is kept in one place, where a password that it spells out is masked once the browser has seen where it went.
	for i := range events {
		if events[i].Kind == run.EventUser {
			events[i].Text = found.Task
		}
	}
	return events, err
}

// File returns one of a run's files with its content.
func (r *Runner) File(ctx context.Context, runID, fileID string) (run.File, error) {
	return r.store.Runs.File(ctx, runID, fileID)
}

// Stats sums up the last days.
type Stats struct {
	Total run.Tally      `json:"total"`
	Days  []run.DayTally `json:"days"`
}

// Stats returns the tallies of the last days, today included.
func (r *Runner) Stats(ctx context.Context, days int) (stats Stats, err error) {
	stats.Days, err = r.store.Runs.DailyTallies(ctx, min(max(days, 1), maxStatsDays))
	total := &stats.Total
	for _, day := range stats.Days {
		total.Runs += day.Runs
		total.Replays += day.Replays
		total.Failures += day.Failures
		total.ModelCalls += day.ModelCalls
		total.Tokens += day.Tokens
		total.Cost += day.Cost
		total.Saved.DurationMS += day.Saved.DurationMS
		total.Saved.ModelCalls += day.Saved.ModelCalls
		total.Saved.Tokens += day.Saved.Tokens
		total.Saved.Cost += day.Saved.Cost
	}
	return stats, err
}
