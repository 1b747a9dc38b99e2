package batches

import "context"

// OfRun returns the id of the batch that a run is a row of, or "".
func (b *Batches) OfRun(ctx context.Context, runID string) (string, error) {
	return b.store.Batches.OfRun(ctx, runID)
}
