package runner

import (
	"context"

	"rote/db"
	"rote/internal/model/run"
)

// Prepare validates a request and makes its run, which exists only once it is given to Enqueue.
func (r *Runner) Prepare(ctx context.Context, request run.Request, by string) (db.NewRun, error) {
	return r.newRun(ctx, request, by)
}

// Enqueue queues a prepared run if q's transaction commits, so that the caller's record of the run cannot be lost apart from it.
// The run works for the holder of ctx's scope. The transaction must hold the lock of the run's host.
func (r *Runner) Enqueue(ctx context.Context, q *db.Queries, prepared db.NewRun) error {
	if _, err := q.Runs.Add(ctx, prepared); err != nil {
		return err
	}
	return r.queue.Add(ctx, q, prepared.Run.ID, prepared.Process)
}
