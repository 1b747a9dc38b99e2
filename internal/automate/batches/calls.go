package batches

import (
	"context"
	"errors"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// FollowCall implements runner.Owner. A row whose call is tried again outside its batch is running again, and is settled like any other.
func (b *Batches) FollowCall(ctx context.Context, q *db.Queries, earlierID, nextID string) error {
	id, err := q.Batches.OfRun(ctx, earlierID)
	if err != nil || id == "" {
		return err
	}
	return changeIn(ctx, q, id, func(q *db.Queries, current *batch.Batch) error {
		rows, err := q.Batches.Rows(ctx, id, db.RowFilter{RunID: earlierID})
		if err != nil || len(rows) == 0 {
			return err
		}
		row := rows[0]
		if err := checkMayFollow(ctx, q, *current, row, earlierID == nextID); err != nil {
			return err
		}
		row.State, row.RunID, row.Reason, row.Message, row.Twin = batch.RowRunning, nextID, "", "", nil
		return q.Batches.SaveRows(ctx, id, row)
	})
}

// checkMayFollow refuses to try a row again that is done, or whose values another row has written since. worked is set if nothing will run.
func checkMayFollow(ctx context.Context, q *db.Queries, b batch.Batch, row batch.Row, worked bool) error {
	switch {
	case worked:
		return nil
	case row.State == batch.RowDone: // also one that was marked before its call could be
		return conflict("This run's row, number %d of its batch, has been marked done.", row.Number)
	case row.Erased:
		return conflict("This run's row, number %d of its batch, has been erased.", row.Number)
	case row.Wrote, row.State == batch.RowRunning: // it would be its own twin
		return nil
	}
	twins, err := writtenTwins(ctx, q, b, row)
	if twin, found := twins[string(row.Fingerprint)]; found && !row.Confirmed {
		return conflict("Another row %s the same values as this run's row. Retry row %d in its batch, where you can confirm it.", twinWords[twin.State], row.Number)
	}
	return err
}

// prepare makes a row's next run. A row that has run before goes on with its call, so that nothing which it wrote is written again.
func (b *Batches) prepare(ctx context.Context, current batch.Batch, c runner.Callable, row batch.Row) (db.NewRun, error) {
	call, err := callFor(c, current.Options, cellsFor(current, c, row))
	if err != nil {
		return db.NewRun{}, err
	}
	prepared, err := b.runner.PrepareNext(ctx, call, row.RunID, current.By)
	ledgerIsGone := row.RunID == "" || errors.Is(err, run.ErrCallErased) || fault.Is(err, fault.KindNotFound)
	switch {
	case ledgerIsGone && row.Wrote:
		return db.NewRun{}, errLedgerGone
	case ledgerIsGone && err != nil:
		return b.runner.Prepare(ctx, call, current.By)
	}
	return prepared, err
}

// sayNotDone passes a person's word about a row on to its call, and reports whether that call may have written all the same.
func sayNotDone(ctx context.Context, q *db.Queries, b batch.Batch, runID string) (bool, error) {
	current, err := q.Skills.Get(ctx, b.SkillID)
	if err != nil {
		return false, err
	}
	revision, err := q.Skills.Revision(ctx, current.ID, current.Rev)
	if err != nil || revision.Script == nil {
		return false, err
	}
	return runner.SayNotDone(ctx, q, runID, revision.Script.Steps)
}

var errLedgerGone = errors.New("the row has written, and its runs are gone")

// putBack settles a pending row whose call cannot be tried again, for the reason that prepare gave. It reports false for any other error.
func putBack(row *batch.Row, why error) bool {
	if other, isConflict := errors.AsType[*run.Conflict](why); isConflict {
		row.State, row.RunID = batch.RowRunning, other.RunID // it takes that run's outcome
		return true
	}
	if errors.Is(why, errLedgerGone) {
		row.State, row.Message = batch.RowUncertain, "It has written, and its runs have been erased, so Rote cannot go on with it. Finish it on the site."
		return true
	}
	return false
}
