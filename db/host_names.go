package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Names lists up to limit hosts in order, without the counts that make Hosts costly.
func (q hostStore) Names(ctx context.Context, limit int) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT name FROM hosts WHERE name <> ALL($2) ORDER BY name LIMIT $1`, limit, hiddenHosts(ctx))
}
