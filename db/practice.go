package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

const practicePlace = "practice site"

// Practice returns the practice site's state, or nil while it has its sample data.
func (q *Queries) Practice(ctx context.Context) ([]byte, error) {
	found, err := collect(ctx, q, pgx.RowTo[[]byte], `SELECT state FROM practice_site WHERE state IS NOT NULL`)
	if len(found) == 0 {
		return nil, err
	}
	return q.sealer.Open(practicePlace, found[0])
}

// ChangePractice replaces the practice site's state with what change makes of it. Changes take turns across processes.
func (db *DB) ChangePractice(ctx context.Context, change func(state []byte) ([]byte, error)) error {
	return db.Tx(ctx, func(q *Queries) error {
		if err := q.exec(ctx, `INSERT INTO practice_site DEFAULT VALUES ON CONFLICT (one) DO UPDATE SET one = true`); err != nil {
			return err
		}
		state, err := q.Practice(ctx)
		if err == nil {
			state, err = change(state)
		}
		if err != nil {
			return err
		}
		if state != nil {
			state = q.sealer.Seal(practicePlace, state)
		}
		return q.exec(ctx, `UPDATE practice_site SET state = $1`, state)
	})
}
