package batches

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rote/db"
	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

// Job runs the rows of every running batch, those left by an earlier process too. Each server does it, so that none
// waits for a dead one; LockBatchStarts keeps them apart.
func (b *Batches) Job() db.Job {
	return db.Job{
		Name: "advance batches", Channels: []string{db.EndChannel, db.BatchChannel}, Every: pollInterval, PerProcess: true,
		Due:  b.store.Batches.DueWork,
		Work: func(ctx context.Context, _ string) error { return b.advance(ctx) },
	}
}

// advance records the outcomes of the runs that have ended, and then gives the batches turns until none can take one.
func (b *Batches) advance(ctx context.Context) (err error) {
	for {
		err = errors.Join(err, b.Settle(ctx))
		running, failed := b.store.Batches.Running(ctx)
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
	stored, err := b.store.Batches.GetUncounted(ctx, id)
	if err != nil {
		return false, err
	}
	row, ok, err := b.nextRow(ctx, b.store.Queries, stored)
	if !ok {
		return false, err
	}
	next, err := b.turnFor(ctx, stored, row)
	switch {
	case fault.Is(err, fault.KindBusy):
		return false, nil
	case fault.Is(err, fault.KindConflict), fault.Is(err, fault.KindInvalid):
		return false, b.change(ctx, id, func(_ *db.Queries, current *batch.Batch) error {
			if current.Holder == stored.Holder {
				pause(current, err.Error())
			}
			return nil
		})
	case err != nil:
		return false, err
	}
	err = b.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Batches.LockStarts(ctx); err != nil {
			return err
		}
		return changeIn(ctx, q, id, func(q *db.Queries, locked *batch.Batch) error {
			current, ok, err := b.nextRow(ctx, q, *locked)
			if !ok || current.Number != row.Number || current.RunID != row.RunID || locked.Holder != stored.Holder {
				return cmp.Or(err, errNoTurn)
			}
			return next(q, locked, current)
		})
	})
	if errors.Is(err, errNoTurn) {
		return false, nil
	}
	return err == nil, err
}

// turn is what becomes of a batch's next row. It is done under the batch's lock, with the row as it is then.
type turn func(q *db.Queries, current *batch.Batch, row batch.Row) error

// turnFor decides a row's turn before any lock is taken. A fault says why the batch must pause.
func (b *Batches) turnFor(ctx context.Context, stored batch.Batch, row batch.Row) (turn, error) {
	ctx, err := b.takeScope(ctx, stored)
	if err != nil {
		return nil, err
	}
	_, c, err := b.skillOf(ctx, stored.ID)
	if err != nil {
		return nil, err
	}
	if problem := problemOf(stored, c, row); problem != "" {
		return func(q *db.Queries, _ *batch.Batch, row batch.Row) error {
			row.State, row.Message = batch.RowInvalid, problem
			return q.Batches.SaveRows(ctx, stored.ID, row)
		}, nil
	}
	prepared, refusal := b.prepare(ctx, stored, c, row)
	if refusal != nil && !putBack(&row, refusal) {
		return nil, refusal
	}
	return func(q *db.Queries, current *batch.Batch, row batch.Row) error {
		if putBack(&row, refusal) {
			return q.Batches.SaveRows(ctx, stored.ID, row)
		}
		return b.startRow(ctx, q, current, row, prepared)
	}, nil
}

// nextRow returns the row that a batch would start now, if it may start one.
func (b *Batches) nextRow(ctx context.Context, q *db.Queries, current batch.Batch) (row batch.Row, ok bool, err error) {
	load, err := q.Batches.Load(ctx, current.Host)
	if err != nil || current.Status != batch.Running || !hasRoom(load, b.options.Workers()) {
		return row, false, err
	}
	rows, err := q.Batches.Rows(ctx, current.ID, db.RowFilter{States: []batch.RowState{batch.RowPending}, Limit: 1})
	if len(rows) == 0 {
		return row, false, err
	}
	return rows[0], true, err
}

// startRow looks for a twin once more, since another batch may have done the row after this one began.
func (b *Batches) startRow(ctx context.Context, q *db.Queries, current *batch.Batch, row batch.Row, prepared db.NewRun) error {
	twins, err := writtenTwins(ctx, q, *current, row)
	if err != nil {
		return err
	}
	if twin, found := twins[string(row.Fingerprint)]; found && !row.Confirmed && !row.Wrote { // a row that has written is its own twin
		hold(&row, current.ID, twin)
		return q.Batches.SaveRows(ctx, current.ID, row)
	}
	if err := b.runner.Enqueue(ctx, q, prepared); err != nil {
		return err
	}
	current.Turns++
	row.State, row.RunID, row.Turn, row.Message, row.Twin = batch.RowRunning, prepared.Run.ID, current.Turns, "", nil
	return q.Batches.SaveRows(ctx, current.ID, row)
}
