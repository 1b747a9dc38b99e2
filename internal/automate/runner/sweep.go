package runner

import (
	"context"
	"errors"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

const (
	sweepInterval = 2 * time.Second
	// absence is how long a process must be missed before its runs are taken from it. When Postgres restarts, all are missed for a moment.
	absence = 3 * time.Second
)

var (
	errWorkerLost = run.Fail(run.WasInterrupted, "The run's worker stopped, or lost the database, while the run was under way.")
	errOwnerLost  = run.Fail(run.WasInterrupted, "The only process that could take this run stopped before it began. A memory-only skill goes with its process, and must be taught again.")
)

// keepSweeping mends what a dead process, a lost connection or a lost notification left undone, until ctx ends.
func (r *Runner) keepSweeping(ctx context.Context) {
	var missed map[db.Attempt]time.Time
	for {
		sweep, cancel := context.WithTimeout(ctx, db.Lease)
		var err error
		missed, err = r.takeOverRuns(sweep, missed)
		if err = errors.Join(err, r.queueStranded(sweep), r.stopCancelled(sweep), r.countWorkers(sweep)); err != nil && ctx.Err() == nil {
			r.options.Log.Warn("cannot tidy up runs", "error", err)
		}
		cancel()
		if pause(ctx, sweepInterval) != nil {
			return
		}
	}
}

// takeOverRuns deals with the runs that nobody has attended for a while. It returns since when each has been missed.
func (r *Runner) takeOverRuns(ctx context.Context, before map[db.Attempt]time.Time) (map[db.Attempt]time.Time, error) {
	unattended, err := r.store.Runs.Unattended(ctx, r.options.Process.ID)
	missed := map[db.Attempt]time.Time{}
	for _, attempt := range unattended {
		since, known := before[attempt]
		switch {
		case attempt.Process == r.options.Process.ID && r.worksOn(attempt.RunID):
		case !known:
			missed[attempt] = time.Now()
		default:
			if missed[attempt] = since; time.Since(since) >= absence {
				err = errors.Join(err, fault.IgnoreNotFound(r.store.Tx(ctx, func(q *db.Queries) error { return r.takeOver(ctx, q, attempt) })))
			}
		}
	}
	return missed, err
}

func (r *Runner) takeOver(ctx context.Context, q *db.Queries, missed db.Attempt) error {
	id := missed.RunID
	if now, err := q.Runs.LockAttempt(ctx, id); err != nil || now != missed {
		return err
	}
	events, err := q.Runs.Events(ctx, id, 0)
	switch {
	case err != nil:
		return err
	case missed.CancelAsked:
		return endUnattended(ctx, q, id, run.Cancelled, errCancelled)
	case missed.Status == run.Queued:
		return endUnattended(ctx, q, id, run.Interrupted, errOwnerLost)
	case !repeatable(missed, events):
		return endUnattended(ctx, q, id, run.Interrupted, errWorkerLost)
	}
	return r.tryAgain(ctx, q, missed, opening(events), errWorkerLost)
}

// opening returns the event that opens a run, if the run was cut off before that was stored.
func opening(events []run.Event) []run.Event {
	if len(events) > 0 {
		return nil
	}
	return []run.Event{{Kind: run.EventUser, Quotes: []string{}, Timestamp: run.Seconds(time.Now())}}
}

func (r *Runner) queueStranded(ctx context.Context) error {
	stranded, err := r.store.Runs.Stranded(ctx, r.options.Process.ID)
	for _, attempt := range stranded {
		err = errors.Join(err, r.store.Tx(ctx, func(q *db.Queries) error { return r.queue.Add(ctx, q, attempt.RunID, attempt.Process) }))
	}
	return err
}

func (r *Runner) stopCancelled(ctx context.Context) error {
	ids, err := r.store.Runs.Cancelled(ctx, r.options.Process.ID)
	for _, id := range ids {
		r.interrupt(id, errCancelled)
	}
	return err
}

func (r *Runner) countWorkers(ctx context.Context) error {
	workers, err := r.store.Workers(ctx)
	if err == nil {
		r.allWorkers.Store(int64(workers))
	}
	return err
}
