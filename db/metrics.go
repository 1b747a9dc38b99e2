package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// DurationBounds are the bounds, in milliseconds, by which the function total_run sorts runs.
var DurationBounds = []int64{100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 180_000, 900_000}

// RunTotal sums up the runs that ended alike, and took no longer than WithinMS and longer than the bound below it.
type RunTotal struct {
	Status                     run.Status
	Via                        run.Via
	WithinMS, Runs, DurationMS int64
}

// RunTotals covers every run that has ended, deleted ones too.
func (q metricStore) RunTotals(ctx context.Context) ([]RunTotal, error) {
	return collect(ctx, q, pgx.RowToStructByPos[RunTotal], `SELECT status, via, within_ms, sum(runs), sum(duration_ms)
		FROM run_totals GROUP BY 1, 2, 3`)
}

// Activity is what the whole install has to do now.
type Activity struct {
	Queued, Running, Waiting int64
	OldestQueuedSeconds      float64
	Processes                int64
}

// Activity counts the runs that have not ended, and the processes that are alive.
func (q metricStore) Activity(ctx context.Context) (Activity, error) {
	return one(ctx, q, "activity", pgx.RowToStructByPos[Activity], `SELECT count(*) FILTER (WHERE status = 'queued'),
		count(*) FILTER (WHERE status = 'running'), count(*) FILTER (WHERE status = 'waiting'),
		coalesce(extract(epoch FROM now() - min(created_at) FILTER (WHERE status = 'queued')), 0)::float8,
		(SELECT count(*) FROM (`+liveProcesses+`) live) FROM runs WHERE `+unended)
}
