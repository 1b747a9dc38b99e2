package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// AllowedHost is a private host, with or without a port, or a network that an admin has allowed.
type AllowedHost struct {
	ID, Entry, By string
	CreatedAt     time.Time
}

// AllowedHosts lists them by entry.
func (q *Queries) AllowedHosts(ctx context.Context) ([]AllowedHost, error) {
	return collect(ctx, q, pgx.RowToStructByPos[AllowedHost], `SELECT id, entry, made_by, created_at FROM allowed_hosts ORDER BY entry`)
}

// AllowedEntries is AllowedHosts for the address guard.
func (q *Queries) AllowedEntries(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT entry FROM allowed_hosts`)
}

// AddAllowedHost reports false if the entry is there already.
func (q *Queries) AddAllowedHost(ctx context.Context, entry, by string) (bool, error) {
	return q.changed(ctx, `INSERT INTO allowed_hosts (id, entry, made_by) VALUES ($1, $2, $3) ON CONFLICT (entry) DO NOTHING`, NewID(), entry, by)
}

// DeleteAllowedHost returns the entry that it has removed.
func (q *Queries) DeleteAllowedHost(ctx context.Context, id string) (string, error) {
	return one(ctx, q, "allowed host", pgx.RowTo[string], `DELETE FROM allowed_hosts WHERE id = $1 RETURNING entry`, id)
}

// ForgetAllowedEntries removes entries, and their names from the audit log's record of allowing them.
func (q *Queries) ForgetAllowedEntries(ctx context.Context, entries []string) error {
	return q.exec(ctx, `WITH gone AS (DELETE FROM allowed_hosts WHERE entry = ANY($1))
		DELETE FROM audit_objects WHERE object = ANY($1) AND page = '/settings'`, entries)
}
