package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/batch"
)

// LockStarts makes the rest of this transaction the only one that starts a row, in any process. Take it before a host's lock.
func (q batchStore) LockStarts(ctx context.Context) error {
	return q.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('rote batch starts', 0))`)
}

// DueWork is a Job's Due. While any batch or row is running it lists one id, since batches take their turns in one pass.
func (q batchStore) DueWork(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT 'all'
		WHERE EXISTS (SELECT FROM batches WHERE status = 'running') OR EXISTS (SELECT FROM batch_rows WHERE state = 'running')`)
}

// Running lists the batches that have rows to start, the one that has waited longest for its turn first.
func (q batchStore) Running(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM batches WHERE status = 'running'
		ORDER BY (SELECT run_id FROM batch_rows WHERE batch_id = batches.id AND turn > 0 AND turn = batches.turns) NULLS FIRST, id`)
}

// Unsettled lists the batches that have a running row whose run has ended, or is gone.
func (q batchStore) Unsettled(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT DISTINCT batch_id FROM batch_rows
		WHERE state = 'running' AND NOT EXISTS (SELECT FROM runs WHERE id = run_id AND `+unended+`)`)
}

// BatchLoad is what is under way, as seen from one host.
type BatchLoad struct {
	// Rows counts the running rows of all batches, and HostRows those on the host. One that only waits for an answer has no browser, and is left out.
	Rows, HostRows int
	// HostSingles counts the host's other runs that are queued or running.
	HostSingles int
	// Limit is the host's own, or 0.
	Limit int
}

// Load returns the load now.
func (q batchStore) Load(ctx context.Context, host string) (BatchLoad, error) {
	return one(ctx, q, "host", pgx.RowToStructByPos[BatchLoad], `SELECT r.*,
		(SELECT count(*) FROM runs WHERE status IN ('queued', 'running') AND host = $1 AND NOT EXISTS (SELECT FROM batch_rows WHERE run_id = runs.id)),
		coalesce(batch_limit, 0) FROM hosts,
		(SELECT count(*), count(*) FILTER (WHERE host = $1) FROM batch_rows JOIN batches ON id = batch_id
			WHERE state = 'running' AND NOT EXISTS (SELECT FROM runs WHERE runs.id = run_id AND asks_outcome)) r
		WHERE name = $1`, host)
}

// SetLimit sets how many runs a host is given at once. It reports false for an unknown host.
func (q batchStore) SetLimit(ctx context.Context, host string, limit int) (bool, error) {
	return q.changed(ctx, `UPDATE hosts SET batch_limit = $2 WHERE name = $1 AND name <> ALL($3)`, host, limit, hiddenHosts(ctx))
}

// FailedTurns lists in order those of a batch's turns, from first to last, whose rows did not succeed.
func (q batchStore) FailedTurns(ctx context.Context, batchID string, first, last int) ([]int, error) {
	return collect(ctx, q, pgx.RowTo[int], `SELECT turn FROM batch_rows WHERE batch_id = $1 AND turn > 0 AND turn BETWEEN $2 AND $3
		AND state IN ('failed', 'refused', 'uncertain') ORDER BY turn`, batchID, first, last)
}

// HasRows reports whether a batch has a row in any of the states.
func (q batchStore) HasRows(ctx context.Context, batchID string, states ...batch.RowState) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM batch_rows WHERE batch_id = $1 AND state = ANY($2))`, batchID, states)
}

// BusyWith lists a skill's batches that are running, or have a row that is.
func (q batchStore) BusyWith(ctx context.Context, skillID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM batches WHERE skill_id = $1
		AND (status = 'running' OR id IN (SELECT batch_id FROM batch_rows WHERE state = 'running'))`, skillID)
}
