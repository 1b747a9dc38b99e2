package batches

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/platform/fault"
)

// Job runs the rows of every running batch, those left by an earlier process too. Each server does it, so that none
// waits for a dead one; LockBatchStarts keeps them apart.
func (b *Batches) Job() db.Job {
	return db.Job{
		Name: "advance batches", Channels: []string{db.EndChannel, db.BatchChannel}, Every: pollInterval, PerProcess: true,
		Due:  b.store.DueBatchWork,
		Work: func(ctx context.Context, _ string) error { return b.advance(ctx) },
	}
}

// advance records the outcomes of the runs that have ended, and then gives the batches turns until none can take one.
func (b *Batches) advance(ctx context.Context) (err error) {
	for {
		err = errors.Join(err, b.Settle(ctx))
		running, failed := b.store.RunningBatches(ctx)
		err = errors.Join(err, failed)
		if !slices.ContainsFunc(running, func(id string) bool {
			moved, failed := b.takeTurn(ctx, id)
			err = errors.Join(err, fault.IgnoreNotFound(failed))
			return moved
		}) || err != nil {
			return err
		}
	}
}

// errNoTurn rolls back a turn that another process has made pointless.
var errNoTurn = errors.New("the turn is gone")

// takeTurn starts, holds or rejects a batch's next row, if there is room for a run. It reports whether it did.
func (b *Batches) takeTurn(ctx context.Context, id string) (bool, error) {
	batch, err := b.store.UncountedBatch(ctx, id)
	if err != nil {
		return false, err
	}
	row, ok, err := b.nextRow(ctx, b.store.Queries, batch)
	if !ok {
		return false, err
	}
	_, c, err := b.skillOf(ctx, id)
	var prepared db.NewRun
	problem := ""
	if err == nil {
		if problem = problemOf(batch, c, row); problem == "" {
			prepared, err = b.prepare(ctx, batch, c, row)
		}
	}
	switch {
	case fault.Is(err, fault.KindBusy):
		return false, nil
	case fault.Is(err, fault.KindConflict), fault.Is(err, fault.KindInvalid):
		return false, b.change(ctx, id, func(_ *db.Queries, batch *db.Batch) error {
			pause(batch, err.Error())
			return nil
		})
	case err != nil:
		return false, err
	}
	err = b.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.LockBatchStarts(ctx); err != nil {
			return err
		}
		return changeIn(ctx, q, id, func(q *db.Queries, batch *db.Batch) error {
			current, ok, err := b.nextRow(ctx, q, *batch)
			if !ok || current.Number != row.Number {
				return cmp.Or(err, errNoTurn)
			}
			if problem != "" {
				current.State, current.Message = db.RowInvalid, problem
				return q.SaveBatchRows(ctx, id, current)
			}
			return b.startRow(ctx, q, batch, current, prepared)
		})
	})
	if errors.Is(err, errNoTurn) {
		return false, nil
	}
	return err == nil, err
}

func (b *Batches) prepare(ctx context.Context, batch db.Batch, c runner.Callable, row db.BatchRow) (db.NewRun, error) {
	request, err := requestFor(c, batch.Options, valuesOf(batch, row))
	if err != nil {
		return db.NewRun{}, err
	}
	return b.runner.Prepare(ctx, request, batch.By)
}

// nextRow returns the row that a batch would start now, if it may start one.
func (b *Batches) nextRow(ctx context.Context, q *db.Queries, batch db.Batch) (row db.BatchRow, ok bool, err error) {
	load, err := q.BatchLoad(ctx, batch.Host)
	if err != nil || batch.Status != db.BatchRunning || !hasRoom(load, b.runner.Workers()) {
		return row, false, err
	}
	rows, err := q.BatchRows(ctx, batch.ID, db.RowFilter{States: []db.RowState{db.RowPending}, Limit: 1})
	if len(rows) == 0 {
		return row, false, err
	}
	return rows[0], true, err
}

// startRow looks for a twin once more, since another batch may have done the row after this one began.
func (b *Batches) startRow(ctx context.Context, q *db.Queries, batch *db.Batch, row db.BatchRow, prepared db.NewRun) error {
	twins, err := writtenTwins(ctx, q, *batch, row)
	if err != nil {
		return err
	}
	if twin, found := twins[string(row.Fingerprint)]; found && !row.Confirmed {
		hold(&row, batch.ID, twin)
		return q.SaveBatchRows(ctx, batch.ID, row)
	}
	if err := b.runner.Enqueue(db.Hiding(ctx, batch.Hidden), q, prepared); err != nil {
		return err
	}
	batch.Turns++
	row.State, row.RunID, row.Turn, row.Message, row.Twin = db.RowRunning, prepared.Run.ID, batch.Turns, "", nil
	return q.SaveBatchRows(ctx, batch.ID, row)
}
