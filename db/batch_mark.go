package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/batch"
)

// WrittenRows finds, by fingerprint, the rows of any batch that wrote, may have, or are running now.
func (q batchStore) WrittenRows(ctx context.Context, fingerprints [][]byte) (map[string]batch.RowRef, error) {
	type written struct {
		Fingerprint []byte
		batch.RowRef
	}
	rows, err := collect(ctx, q, pgx.RowToStructByPos[written], `(SELECT DISTINCT ON (fingerprint) fingerprint,
				CASE WHEN b.status = 'deleted' THEN '' ELSE b.id END, number, state
			FROM batch_rows JOIN batches b ON b.id = batch_id WHERE fingerprint = ANY($1) AND (wrote OR state = 'running')
			ORDER BY fingerprint, state <> 'done', b.id DESC, number)
		UNION ALL SELECT fingerprint, '', number, state FROM row_marks WHERE fingerprint = ANY($1)`, fingerprints)
	found := make(map[string]batch.RowRef, len(rows))
	for _, row := range rows {
		found[string(row.Fingerprint)] = row.RowRef
	}
	return found, err
}
