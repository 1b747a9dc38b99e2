package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const today = `(now() AT TIME ZONE 'UTC')::date`

// Tally sums up the runs that succeeded or failed in some period.
type Tally struct {
	Runs int `json:"runs"`
	// Replays counts the runs that succeeded by replay alone.
	Replays    int     `json:"replays"`
	Failures   int     `json:"failures"`
	ModelCalls int     `json:"model_calls"`
	Tokens     int     `json:"tokens"`
	Cost       float64 `json:"cost"`
	// Saved is what those replays took less than their skills' learning runs.
	Saved Effort `json:"saved"`
}

// DayTally is the tally of one day in UTC.
type DayTally struct {
	Day time.Time `json:"day"`
	Tally
}

// DailyTallies returns a tally for each of the last days, oldest first, empty days included.
func (q *Queries) DailyTallies(ctx context.Context, days int) ([]DayTally, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (d DayTally, err error) {
		err = row.Scan(&d.Day, &d.Runs, &d.Replays, &d.Failures, &d.ModelCalls, &d.Tokens, &d.Cost,
			&d.Saved.DurationMS, &d.Saved.ModelCalls, &d.Saved.Tokens, &d.Saved.Cost)
		return d, err
	}, `SELECT d.day, coalesce(sum(runs), 0), coalesce(sum(replays) FILTER (WHERE status = 'succeeded'), 0), coalesce(sum(runs) FILTER (WHERE status = 'failed'), 0),
			coalesce(sum(model_calls), 0), coalesce(sum(tokens), 0), coalesce(sum(cost), 0),
			coalesce(sum(saved_ms), 0), coalesce(sum(saved_calls), 0), coalesce(sum(saved_tokens), 0), coalesce(sum(saved_cost), 0)
		FROM (SELECT `+today+` - back FROM generate_series(0, $1::int - 1) back) d (day)
		LEFT JOIN run_tallies t ON t.day = d.day AND t.day > `+today+` - $1::int AND status IN ('succeeded', 'failed') AND host <> ALL($2)
		GROUP BY d.day ORDER BY d.day`, days, Hidden(ctx))
}
