package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rote/db"
	"rote/internal/fault"
	"rote/internal/run"
	"rote/internal/tracker"
)

// cancelWait is how long a cancel waits for a running run to stop.
const cancelWait = 5 * time.Second

// Cancel stops a run and returns it. One that has ended stays as it is.
func (r *Runner) Cancel(ctx context.Context, id string) (run.Run, error) {
	if err := r.askCancel(ctx, id); err != nil {
		return run.Run{}, err
	}
	return r.Wait(ctx, id, cancelWait)
}

func (r *Runner) askCancel(ctx context.Context, id string) error {
	return r.store.Tx(ctx, func(q *db.Queries) error {
		status, err := q.LockRun(ctx, id)
		if err != nil {
			return err
		}
		if status == run.Queued {
			return endUnattended(ctx, q, id, run.Cancelled, errCancelled)
		}
		return q.AskCancel(ctx, id)
	})
}

// StopHost cancels all of a host's runs and waits for them to stop.
func (r *Runner) StopHost(ctx context.Context, host string) error {
	ids, err := r.store.UnendedRuns(ctx, host)
	for _, id := range ids {
		err = errors.Join(err, unlessGone(r.askCancel(ctx, id)))
	}
	deadline := time.Now().Add(cancelWait)
	for _, id := range ids {
		_, waited := r.Wait(ctx, id, time.Until(deadline))
		err = errors.Join(err, unlessGone(waited))
	}
	return err
}

func unlessGone(err error) error {
	if fault.Is(err, fault.KindNotFound) {
		return nil
	}
	return err
}

// endUnattended ends a locked run that no worker is going to end. Its events say whether it may have written.
func endUnattended(ctx context.Context, q *db.Queries, id string, status run.Status, why *run.Failure) error {
	ended, err := q.Run(ctx, id)
	if err != nil || ended.Status.Ended() {
		return err
	}
	events, err := q.RunEvents(ctx, id, 0)
	if err != nil {
		return err
	}
	failure := run.Fail(why.Reason, "%s Nothing was written.", why.Message)
	for _, event := range events {
		if event.Kind == tracker.Writing && event.Step != nil {
			failure.Step, ended.Unsure = event.Step, true
			failure.Message = fmt.Sprintf("%s Steps up to %d may have written, so check the site before running this again.", why.Message, *event.Step+1)
		}
	}
	ended.Status, ended.Failure = status, failure
	if err := q.AddRunEvents(ctx, id, []tracker.Event{endEvent(ended)}); err != nil {
		return err
	}
	return q.EndRun(ctx, ended, db.Effort{})
}

// sweep mends what a dead process, a lost connection or a lost notification left undone.
func (r *Runner) sweep(ctx context.Context) {
	process := r.options.Process.ID
	each := func(list func(context.Context, int32) ([]string, error), mend func(q *db.Queries, id string) error) {
		ids, err := list(ctx, process)
		for _, id := range ids {
			err = errors.Join(err, unlessGone(r.store.Tx(ctx, func(q *db.Queries) error { return mend(q, id) })))
		}
		if err != nil && ctx.Err() == nil {
			r.options.Log.Warn("cannot tidy up runs", "error", err)
		}
	}
	each(r.store.UnattendedRuns, func(q *db.Queries, id string) error {
		if r.worksOn(id) {
			return nil
		}
		if _, err := q.LockRun(ctx, id); err != nil {
			return err
		}
		return endUnattended(ctx, q, id, run.Interrupted, errInterrupted)
	})
	each(r.store.StrandedRuns, func(q *db.Queries, id string) error { return r.queue.Add(ctx, q, id, process) })
	each(r.store.CancelledRuns, func(_ *db.Queries, id string) error {
		r.interrupt(id, errCancelled)
		return nil
	})
}
