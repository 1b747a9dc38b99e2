package db

import (
	"context"

	"rote/internal/model/host"
)

// Extras returns those counts.
func (q hostStore) Extras(ctx context.Context, host string) (extras host.Extras, err error) {
	err = q.conn.QueryRow(ctx, `SELECT (SELECT count(*) FROM corrections WHERE host = $1), (SELECT count(*) FROM batches WHERE host = $1)`, host).
		Scan(&extras.Corrections, &extras.Batches)
	return extras, err
}
