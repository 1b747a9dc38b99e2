package batches

import (
	"context"
	"errors"

	"rote/db"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// Begin starts a draft. Like Pause, Resume and Cancel, it does nothing when it is asked a second time.
func (b *Batches) Begin(ctx context.Context, id, by string) error {
	_, c, err := b.skillOf(ctx, id)
	if err != nil {
		return err
	}
	return b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		if current.Status == batch.Cancelled {
			return errCancelled
		}
		if current.Status != batch.Draft {
			return nil
		}
		followSkill(current, c)
		if err := checkMapped(*current); err != nil {
			return err
		}
		if err := runAs(ctx, current, by); err != nil {
			return err
		}
		return reviewStored(ctx, q, current, c)
	})
}

var (
	errCancelled = conflict("This batch was cancelled. Upload its file again: the rows that are done will be held.")
	errDraft     = conflict("This batch has not been started.")
)

func checkStarted(b batch.Batch) error {
	switch b.Status {
	case batch.Draft:
		return errDraft
	case batch.Cancelled:
		return errCancelled
	}
	return nil
}

// Pause starts no more rows. Those under way finish.
func (b *Batches) Pause(ctx context.Context, id, by string) error {
	return b.change(ctx, id, func(_ *db.Queries, batch *batch.Batch) error {
		pause(batch, "Paused by "+by+".")
		return checkStarted(*batch)
	})
}

func pause(b *batch.Batch, why string) {
	if b.Status == batch.Running {
		b.Status, b.Why = batch.Paused, why
	}
}

// Resume goes on with the rows that are waiting, and counts failures in a row afresh. The rest runs as whoever resumed it.
func (b *Batches) Resume(ctx context.Context, id, by string) error {
	if _, _, err := b.skillOf(ctx, id); err != nil {
		return err
	}
	return b.change(ctx, id, func(_ *db.Queries, current *batch.Batch) error {
		if current.Status == batch.Paused {
			return runAs(ctx, current, by)
		}
		return checkStarted(*current)
	})
}

// Cancel skips the rows that have not run. A row that is at work on the site finishes, since cutting it off would leave it uncertain.
func (b *Batches) Cancel(ctx context.Context, id, by string) error {
	var underWay []batch.Row
	err := b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		if current.Status == batch.Finished {
			return conflict("This batch has already finished.")
		}
		rows, err := q.Batches.Rows(ctx, id, db.RowFilter{States: []batch.RowState{batch.RowPending, batch.RowHeld}})
		if err != nil {
			return err
		}
		for i := range rows {
			rows[i].State, rows[i].Message = batch.RowSkipped, "The batch was cancelled by "+by+"."
			dropSecrets(*current, &rows[i])
		}
		current.Status, current.Why = batch.Cancelled, ""
		if underWay, err = q.Batches.Rows(ctx, id, db.RowFilter{States: []batch.RowState{batch.RowRunning}}); err != nil {
			return err
		}
		return q.Batches.SaveRows(ctx, id, rows...)
	})
	if err != nil {
		return err
	}
	for _, row := range underWay {
		r, failed := b.store.Runs.Get(ctx, row.RunID)
		if r.Status == run.Queued || r.Status == run.Waiting {
			_, failed = b.runner.Cancel(ctx, r.ID)
		}
		err = errors.Join(err, fault.IgnoreNotFound(failed))
	}
	return err
}

// Delete erases a batch's file and results. The fingerprints of the rows that wrote stay, so that those are still held next time.
func (b *Batches) Delete(ctx context.Context, id string) error {
	return b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		running, err := q.Batches.HasRows(ctx, id, batch.RowRunning)
		if err != nil {
			return err
		}
		if running || current.Status == batch.Running {
			return conflict("This batch is still running. Cancel it, and delete it once its last row has ended.")
		}
		*current = batch.Batch{ID: id, Host: current.Host, SkillID: current.SkillID, Status: batch.Deleted}
		return q.Batches.Empty(ctx, id)
	})
}
