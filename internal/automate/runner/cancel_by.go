package runner

import (
	"context"
	"errors"

	"rote/internal/platform/fault"
)

// CancelQueuedBy cancels the queued runs of some people and tokens. A run under way finishes, since cutting it off would leave it uncertain.
func (r *Runner) CancelQueuedBy(ctx context.Context, names []string) error {
	ids, err := r.store.People.QueuedRunsBy(ctx, names)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(r.askCancel(ctx, id)))
	}
	return err
}
