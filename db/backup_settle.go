package db

import (
	"context"

	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// The install that was backed up went on working, so whatever the backup shows as still to do may have been done since.

func (q *Queries) interruptRestoredRuns(ctx context.Context) (int, error) {
	if err := q.exec(ctx, `DELETE FROM checkpoints`); err != nil { // going on from one could repeat what the old install went on to write
		return 0, err
	}
	runs, err := collect(ctx, q, q.Runs.scanRun, selectRuns+` WHERE `+unended)
	if err != nil {
		return 0, err
	}
	for _, r := range runs {
		r.Status, r.Unsure = run.Interrupted, true
		r.Failure = run.Fail(run.WasInterrupted, "It comes from a backup that was made before it ended.")
		if err := q.Runs.Conclude(ctx, r, skill.Effort{}, run.Record{}); err != nil {
			return 0, err
		}
	}
	return len(runs), nil
}

// pauseRestoredBatches also warns of the batches that were paused already, since those may have been resumed.
func (q *Queries) pauseRestoredBatches(ctx context.Context) (int, error) {
	batches, err := collect(ctx, q, q.Batches.scanBatch, selectBatches+` WHERE status IN ('running', 'paused')`)
	if err != nil {
		return 0, err
	}
	for _, b := range batches {
		b.Status, b.Why = batch.Paused, "It was restored from a backup. Rows that had not run by then may have run since, so check the site before you resume."
		if err := q.Batches.Save(ctx, b); err != nil {
			return 0, err
		}
	}
	return len(batches), nil
}
