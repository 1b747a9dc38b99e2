package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

const today = `(now() AT TIME ZONE 'UTC')::date`

// DailyTallies returns a tally for each of the last days, oldest first, empty days included.
func (q runStore) DailyTallies(ctx context.Context, days int) ([]run.DayTally, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (d run.DayTally, err error) {
		err = row.Scan(&d.Day, &d.Runs, &d.Replays, &d.Failures, &d.ModelCalls, &d.Tokens, &d.Cost,
			&d.Saved.DurationMS, &d.Saved.ModelCalls, &d.Saved.Tokens, &d.Saved.Cost)
		return d, err
	}, `SELECT d.day, coalesce(sum(runs), 0), coalesce(sum(replays) FILTER (WHERE status = 'succeeded'), 0), coalesce(sum(runs) FILTER (WHERE status = 'failed'), 0),
			coalesce(sum(model_calls), 0), coalesce(sum(tokens), 0), coalesce(sum(cost), 0),
			coalesce(sum(saved_ms), 0), coalesce(sum(saved_calls), 0), coalesce(sum(saved_tokens), 0), coalesce(sum(saved_cost), 0)
		FROM (SELECT `+today+` - back FROM generate_series(0, $1::int - 1) back) d (day)
		LEFT JOIN run_tallies t ON t.day = d.day AND t.day > `+today+` - $1::int AND status IN ('succeeded', 'failed') AND host <> ALL($2)
		GROUP BY d.day ORDER BY d.day`, days, hiddenHosts(ctx))
}

// MarkHelped notes that a person has helped a run, which then counts neither as a replay nor as a saving.
func (q runStore) MarkHelped(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE runs SET helped = true WHERE id = $1 AND NOT helped`, id)
}
