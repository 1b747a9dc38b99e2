package db

import "context"

// HostExtras counts what goes with a forgotten host besides what Host counts.
type HostExtras struct{ Corrections, Batches int }

// HostExtras returns those counts.
func (q *Queries) HostExtras(ctx context.Context, host string) (extras HostExtras, err error) {
	err = q.conn.QueryRow(ctx, `SELECT (SELECT count(*) FROM corrections WHERE host = $1), (SELECT count(*) FROM batches WHERE host = $1)`, host).
		Scan(&extras.Corrections, &extras.Batches)
	return extras, err
}
