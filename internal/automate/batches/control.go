package batches

import (
	"context"
	"errors"
	"slices"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// Begin starts a draft. Like Pause, Resume and Cancel, it does nothing when it is asked a second time.
func (b *Batches) Begin(ctx context.Context, id, by string) error {
	_, c, err := b.skillOf(ctx, id)
	if err != nil {
		return err
	}
	return b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
		if batch.Status == db.BatchCancelled {
			return errCancelled
		}
		if batch.Status != db.BatchDraft {
			return nil
		}
		if err := checkMapped(*batch); err != nil {
			return err
		}
		batch.Status, batch.By, batch.Hidden = db.BatchRunning, by, db.Hidden(ctx)
		return reviewStored(ctx, q, batch, c)
	})
}

var (
	errCancelled = conflict("This batch was cancelled. Upload its file again: the rows that are done will be held.")
	errDraft     = conflict("This batch has not been started.")
)

func checkStarted(batch db.Batch) error {
	switch batch.Status {
	case db.BatchDraft:
		return errDraft
	case db.BatchCancelled:
		return errCancelled
	}
	return nil
}

// Pause starts no more rows. Those under way finish.
func (b *Batches) Pause(ctx context.Context, id, by string) error {
	return b.change(ctx, id, func(_ *db.Queries, batch *db.Batch) error {
		pause(batch, "Paused by "+by+".")
		return checkStarted(*batch)
	})
}

// PauseAllBy pauses the batches that run as any of these people and tokens, whose access has ended.
func (b *Batches) PauseAllBy(ctx context.Context, names []string) error {
	ids, err := b.store.RunningBatches(ctx)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(b.change(ctx, id, func(_ *db.Queries, batch *db.Batch) error {
			if slices.Contains(names, batch.By) {
				pause(batch, "It ran as "+batch.By+", whose access has ended.")
			}
			return nil
		})))
	}
	return err
}

func pause(batch *db.Batch, why string) {
	if batch.Status == db.BatchRunning {
		batch.Status, batch.Why = db.BatchPaused, why
	}
}

// Resume goes on with the rows that are waiting, and counts failures in a row afresh. The rest runs as whoever resumed it.
func (b *Batches) Resume(ctx context.Context, id, by string) error {
	if _, _, err := b.skillOf(ctx, id); err != nil {
		return err
	}
	return b.change(ctx, id, func(_ *db.Queries, batch *db.Batch) error {
		if batch.Status == db.BatchPaused {
			resume(ctx, batch, by)
		}
		return checkStarted(*batch)
	})
}

func resume(ctx context.Context, batch *db.Batch, by string) {
	batch.By, batch.Hidden = by, db.Hidden(ctx)
	batch.Status, batch.Why, batch.ResumedAt = db.BatchRunning, "", batch.Turns
}

// Cancel skips the rows that have not run. A row that is at work on the site finishes, since cutting it off would leave it uncertain.
func (b *Batches) Cancel(ctx context.Context, id, by string) error {
	var underWay []db.BatchRow
	err := b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
		if batch.Status == db.BatchComplete {
			return conflict("This batch has already finished.")
		}
		rows, err := q.BatchRows(ctx, id, db.RowFilter{States: []db.RowState{db.RowPending, db.RowHeld}})
		if err != nil {
			return err
		}
		for i := range rows {
			rows[i].State, rows[i].Message = db.RowSkipped, "The batch was cancelled by "+by+"."
			dropSecrets(*batch, &rows[i])
		}
		batch.Status, batch.Why = db.BatchCancelled, ""
		if underWay, err = q.BatchRows(ctx, id, db.RowFilter{States: []db.RowState{db.RowRunning}}); err != nil {
			return err
		}
		return q.SaveBatchRows(ctx, id, rows...)
	})
	if err != nil {
		return err
	}
	for _, row := range underWay {
		r, failed := b.store.Run(ctx, row.RunID)
		if r.Status == run.Queued || r.Status == run.Waiting {
			_, failed = b.runner.Cancel(ctx, r.ID)
		}
		err = errors.Join(err, fault.IgnoreNotFound(failed))
	}
	return err
}

// Delete erases a batch's file and results. The fingerprints of the rows that wrote stay, so that those are still held next time.
func (b *Batches) Delete(ctx context.Context, id string) error {
	return b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
		running, err := q.HasBatchRows(ctx, id, db.RowRunning)
		if err != nil {
			return err
		}
		if running || batch.Status == db.BatchRunning {
			return conflict("This batch is still running. Cancel it, and delete it once its last row has ended.")
		}
		*batch = db.Batch{ID: id, Host: batch.Host, SkillID: batch.SkillID, Status: db.BatchDeleted}
		return q.EmptyBatch(ctx, id)
	})
}
