package batches

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// failuresInARow pause a batch.
const failuresInARow = 3

// settle gives each running row whose run has ended its outcome.
func (b *Batches) settle(ctx context.Context, id string) error {
	return b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		rows, err := q.Batches.Rows(ctx, id, db.RowFilter{States: []batch.RowState{batch.RowRunning}})
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := settleRow(ctx, q, current, row); err != nil {
				return err
			}
		}
		return nil
	})
}

func settleRow(ctx context.Context, q *db.Queries, current *batch.Batch, row batch.Row) error {
	if err := takeOutcome(ctx, q, &row); err != nil || row.State == batch.RowRunning {
		return err
	}
	if row.Reason == run.AccessLost {
		if err := holdBack(ctx, q, current, &row); err != nil {
			return err
		}
	}
	if row.State == batch.RowDone {
		dropSecrets(*current, &row)
	}
	if err := q.Batches.SaveRows(ctx, current.ID, row); err != nil {
		return err
	}
	return pauseAfterFailures(ctx, q, current, row)
}

func takeOutcome(ctx context.Context, q *db.Queries, row *batch.Row) error {
	r, err := q.Runs.Get(ctx, row.RunID)
	if fault.Is(err, fault.KindNotFound) {
		row.State, row.Wrote, row.Message = batch.RowUncertain, true, "Its run was erased before its outcome was known."
		return nil
	}
	if err != nil || !r.Status.Ended() {
		return err
	}
	row.Outputs, row.Partial, row.GoesOn = r.Outputs, r.Partial, false
	if r.Status == run.Succeeded {
		files, err := q.Runs.Files(ctx, r.ID)
		read := len(r.Outputs) > 0 || slices.ContainsFunc(files, func(f run.File) bool { return f.Kind == run.Download })
		// A run that neither wrote nor read did its work in some way that Rote does not see, such as through a link.
		row.State, row.Wrote = batch.RowDone, r.MayHaveWritten() || !read
		return err
	}
	if r.Failure == nil {
		r.Failure = run.Fail(run.Internal, "The run ended with no reason given.")
	}
	row.State, row.Reason, row.Message = stateAfterFailure[r.Written()], r.Failure.Reason, r.Failure.Cause()
	if r.MayHaveWritten() {
		row.State = batch.RowUncertain
	}
	row.Wrote = row.State != batch.RowFailed
	tries, err := q.Calls.Tries(ctx, r.ID)
	row.GoesOn = err == nil && row.State == batch.RowUncertain && tries.CanGoOn()
	return err
}

var stateAfterFailure = map[run.Written]batch.RowState{run.NothingSent: batch.RowFailed, run.Refused: batch.RowRefused}

// pauseAfterFailures goes by the order in which rows started. A failure ends later than a success, since it waits for its target,
// so in the order of their ends the bad rows of a good file would seem to come together.
func pauseAfterFailures(ctx context.Context, q *db.Queries, b *batch.Batch, row batch.Row) error {
	if row.State == batch.RowDone || row.State == batch.RowPending {
		return nil
	}
	const span = failuresInARow - 1
	turns, err := q.Batches.FailedTurns(ctx, b.ID, max(row.Turn-span, b.ResumedAt+1), row.Turn+span)
	for i := span; i < len(turns); i++ {
		if turns[i]-turns[i-span] == span {
			pause(b, "Three rows in a row failed. See why before you resume.")
		}
	}
	return err
}
