package batches

import (
	"context"
	"errors"

	"rote/db"
	"rote/internal/model/batch"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

// runAs sets a batch running for whoever is asking, and counts its failures in a row afresh.
func runAs(ctx context.Context, b *batch.Batch, by string) error {
	asker, err := scope.Of(ctx)
	if err != nil {
		return err
	}
	b.By, b.Holder = by, asker.Holder
	b.Status, b.Why, b.ResumedAt = batch.Running, "", b.Turns
	return nil
}

// takeScope returns a context that sees what a batch's holder may see now, or a conflict that says why the batch must pause.
func (b *Batches) takeScope(ctx context.Context, running batch.Batch) (context.Context, error) {
	current, err := b.store.Hosts.ScopeForWork(ctx, running.Holder, running.Host)
	if loss, lost := scope.AsLoss(err); lost {
		return nil, conflict("%s", lostAccess(running, loss))
	}
	return scope.With(ctx, current), err
}

func lostAccess(b batch.Batch, loss scope.Loss) string {
	return "It ran as " + b.By + ", " + string(loss) + ". An admin, or a builder with access, takes it over by resuming it."
}

// PauseWithoutAccess pauses the batches whose owners may no longer run them, without waiting for their next rows.
func (b *Batches) PauseWithoutAccess(ctx context.Context) error {
	ids, err := b.store.Batches.Running(ctx)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
			return pauseIfAccessLost(ctx, q, current)
		})))
	}
	return err
}

func pauseIfAccessLost(ctx context.Context, q *db.Queries, b *batch.Batch) error {
	_, err := q.Hosts.ScopeForWork(ctx, b.Holder, b.Host)
	if loss, lost := scope.AsLoss(err); lost {
		pause(b, lostAccess(*b, loss))
		return nil
	}
	return err
}

// holdBack pauses a batch whose row's run has lost its access. A row that has sent nothing has not failed, and waits for whoever takes over.
func holdBack(ctx context.Context, q *db.Queries, b *batch.Batch, row *batch.Row) error {
	if row.State == batch.RowFailed && b.Status != batch.Cancelled {
		row.State, row.Reason, row.Message = batch.RowPending, "", ""
	}
	return pauseIfAccessLost(ctx, q, b)
}
