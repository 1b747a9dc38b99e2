package batches

import (
	"context"
	"errors"

	"rote/internal/model/batch"
	"rote/internal/model/scope"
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
	current, err := b.store.Hosts.ScopeOf(ctx, running.Holder)
	switch {
	case errors.Is(err, scope.ErrAccessEnded):
		return nil, conflict("%s", accessEnded(running))
	case err != nil:
		return nil, err
	case current.Hides(running.Host):
		return nil, conflict("It ran as %s, who no longer has access to its host.", running.By)
	}
	return scope.With(ctx, current), nil
}

func accessEnded(b batch.Batch) string { return "It ran as " + b.By + ", whose access has ended." }
