package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/host"
)

// All lists them by entry.
func (q allowedHostStore) All(ctx context.Context) ([]host.AllowedEntry, error) {
	return collect(ctx, q, pgx.RowToStructByPos[host.AllowedEntry], `SELECT id, entry, made_by, created_at FROM allowed_hosts ORDER BY entry`)
}

// Entries is AllowedHosts for the address guard.
func (q allowedHostStore) Entries(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT entry FROM allowed_hosts`)
}

// Add reports false if the entry is there already.
func (q allowedHostStore) Add(ctx context.Context, entry, by string) (bool, error) {
	return q.changed(ctx, `INSERT INTO allowed_hosts (id, entry, made_by) VALUES ($1, $2, $3) ON CONFLICT (entry) DO NOTHING`, NewID(), entry, by)
}

// Delete returns the entry that it has removed.
func (q allowedHostStore) Delete(ctx context.Context, id string) (string, error) {
	return one(ctx, q, "allowed host", pgx.RowTo[string], `DELETE FROM allowed_hosts WHERE id = $1 RETURNING entry`, id)
}

// Forget removes entries, and their names from the audit log's record of allowing them.
func (q allowedHostStore) Forget(ctx context.Context, entries []string) error {
	return q.exec(ctx, `WITH gone AS (DELETE FROM allowed_hosts WHERE entry = ANY($1))
		DELETE FROM audit_objects WHERE object = ANY($1) AND page = '/settings'`, entries)
}
