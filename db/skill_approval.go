package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// EssencesThatAskFirst returns the essence of each skill of a host whose writes wait for approval.
func (q skillStore) EssencesThatAskFirst(ctx context.Context, host string) ([]string, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (string, error) {
		essence, err := pgx.RowTo[[]byte](row)
		return string(essence), err
	}, `SELECT essence FROM skills WHERE host = $1 AND approve_writes`, host)
}
