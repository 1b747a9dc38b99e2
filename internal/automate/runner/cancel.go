package runner

import (
	"context"
	"errors"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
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
		status, err := q.Runs.Lock(ctx, id)
		if err != nil {
			return err
		}
		if status == run.Queued {
			return q.Runs.EndUnattended(ctx, id, run.ErrCancelled)
		}
		return q.Runs.AskCancel(ctx, id)
	})
}

// StopHost cancels all of a host's runs and waits for them to stop.
func (r *Runner) StopHost(ctx context.Context, host string) error {
	ids, err := r.store.Runs.Unended(ctx, host)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(r.askCancel(ctx, id)))
	}
	deadline := time.Now().Add(cancelWait)
	for _, id := range ids {
		_, waited := r.Wait(ctx, id, time.Until(deadline))
		err = errors.Join(err, fault.IgnoreNotFound(waited))
	}
	return err
}

// CancelWithoutAccess ends the queued runs whose owners may no longer run them, without waiting for their turn.
func (r *Runner) CancelWithoutAccess(ctx context.Context) error {
	queued, err := r.store.Runs.Queued(ctx)
	for _, one := range queued {
		err = errors.Join(err, fault.IgnoreNotFound(r.cancelIfAccessLost(ctx, one)))
	}
	return err
}

func (r *Runner) cancelIfAccessLost(ctx context.Context, queued db.QueuedRun) error {
	_, err := r.store.Hosts.ScopeForWork(ctx, queued.Holder, queued.Host)
	loss, lost := scope.AsLoss(err)
	if !lost {
		return err
	}
	return r.store.Tx(ctx, func(q *db.Queries) error {
		if _, err := q.Runs.Lock(ctx, queued.ID); err != nil {
			return err
		}
		now, err := q.Runs.Get(ctx, queued.ID)
		if err != nil || now.Status != run.Queued && !now.AsksOutcome { // the worker that has taken it checks for itself
			return err
		}
		return q.Runs.EndUnattended(ctx, queued.ID, run.LostAccess(queued.By, loss))
	})
}
