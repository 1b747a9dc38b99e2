package worker

import (
	"context"
	"errors"

	"rote/internal/model/run"
	"rote/internal/model/scope"
)

var (
	errAccessEnded = run.Fail(run.WasCancelled, "The run was cancelled before it began, because the access of whoever made it has ended.")
	errHostHidden  = run.Fail(run.WasCancelled, "The run was cancelled before it began, because whoever made it no longer has access to its host.")
)

// takeScope returns a context that sees what the run's holder may see now, or the failure of a run that may not begin.
// The run keeps that scope until it ends, since cutting it off would leave it uncertain.
func (x *execution) takeScope(ctx context.Context, holder scope.Holder) (context.Context, error) {
	current, err := x.worker.store.Hosts.ScopeOf(ctx, holder)
	switch {
	case errors.Is(err, scope.ErrAccessEnded):
		return nil, errAccessEnded
	case err != nil:
		return nil, err
	case current.Hides(x.call.Host):
		return nil, errHostHidden
	}
	return scope.With(ctx, current), nil
}
