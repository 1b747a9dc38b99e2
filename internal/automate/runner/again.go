package runner

import (
	"context"
	"fmt"
	"time"

	"rote/db"
	"rote/internal/model/run"
)

// doubleClick is how long a second request to run again is taken for a repeat of the first.
const doubleClick = 2 * time.Second

// Again tries an ended run's call once more, or with coached under a coach.
// Asking twice gives the same new run, unless that one has failed without writing too.
func (r *Runner) Again(ctx context.Context, runID, by string, coached bool) (run.Run, error) {
	call, err := r.callAgain(ctx, runID, coached)
	if err != nil {
		return run.Run{}, err
	}
	key := r.store.Runs.NewKey(by, fmt.Sprint("again ", runID, " ", coached))
	next, err := r.submit(ctx, call, by, func(run.Request) (*db.RetryKey, error) { return key, nil })
	if err != nil {
		return run.Run{}, err
	}
	failedHarmlessly := next.Status.Ended() && next.Status != run.Succeeded && !next.MayHaveWritten()
	if failedHarmlessly && time.Since(next.CreatedAt) > doubleClick {
		return r.Again(ctx, next.ID, by, coached)
	}
	return next, nil
}

func (r *Runner) callAgain(ctx context.Context, runID string, coached bool) (run.Call, error) {
	earlier, err := r.store.Runs.Get(ctx, runID)
	if err != nil {
		return run.Call{}, err
	}
	events, err := r.store.Runs.Events(ctx, runID, 0)
	if err != nil {
		return run.Call{}, err
	}
	batchID, err := r.store.Batches.OfRun(ctx, runID)
	if err != nil {
		return run.Call{}, err
	}
	call, err := earlier.Again(run.History{Events: events, BatchRow: batchID != ""}, coached)
	if call.Fallback == run.FallbackAgent && !r.options.HasModel {
		call.Fallback = run.FallbackNone
	}
	return call, err
}
