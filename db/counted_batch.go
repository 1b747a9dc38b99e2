package db

import "context"

// MarkCounted notes that a batch's failed row counts against a revision of its skill. It reports false if another row has.
func (q batchStore) MarkCounted(ctx context.Context, id string, rev int) (first bool, err error) {
	return q.changed(ctx, `INSERT INTO counted_batches (batch_id, rev) SELECT id, $2 FROM batches WHERE id = $1 AND host <> ALL($3)
		ON CONFLICT (batch_id) DO UPDATE SET rev = $2 WHERE counted_batches.rev < $2`, id, rev, hiddenHosts(ctx))
}

// ClearCounted lets a batch's next failed row count again.
func (q batchStore) ClearCounted(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM counted_batches WHERE batch_id = (SELECT id FROM batches WHERE id = $1 AND host <> ALL($2))`, id, hiddenHosts(ctx))
}
