package runner

import (
	"context"
	"errors"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/skill"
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
			return endUnattended(ctx, q, id, run.Cancelled, errCancelled)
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

// endUnattended ends a locked run that no worker is going to end.
func endUnattended(ctx context.Context, q *db.Queries, id string, status run.Status, why *run.Failure) error {
	ended, err := q.Runs.Get(ctx, id)
	if err != nil || ended.Status.Ended() {
		return err
	}
	ended.Status, ended.Failure = status, why
	return q.Runs.Conclude(ctx, ended, skill.Effort{})
}

var errNoWorkerHolds = run.Fail(run.NoSkill,
	"The skill for this task lives only in the memory of a server that has no workers. Teach it again by running it, or with a slot or a named secret for its sensitive text.")

// refuse ends a run that only this process could take, although it performs none.
func (r *Runner) refuse(ctx context.Context, id string) error {
	return fault.IgnoreNotFound(r.store.Tx(ctx, func(q *db.Queries) error {
		if status, err := q.Runs.Lock(ctx, id); err != nil || status != run.Queued {
			return err
		}
		return endUnattended(ctx, q, id, run.Failed, errNoWorkerHolds)
	}))
}

// handBack gives a run another job, if this process took its job and then began to stop.
func (r *Runner) handBack(ctx context.Context, id string) error {
	return fault.IgnoreNotFound(r.store.Tx(ctx, func(q *db.Queries) error {
		if attempt, err := q.Runs.LockAttempt(ctx, id); err != nil || attempt.Status != run.Queued || attempt.Pinned {
			return err
		}
		return r.queue.Add(ctx, q, id, 0)
	}))
}
