package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// selectPacks takes the hidden hosts as $1.
const selectPacks = `SELECT p.id, p.name, p.description, p.tags, p.category, p.enabled, p.everywhere, c.*, p.created_at, p.updated_at FROM packs p,
	LATERAL (SELECT count(*), count(*) FILTER (WHERE flagged), count(withdrawn), coalesce(sum(applied), 0), coalesce(sum(succeeded), 0)
		FROM corrections WHERE pack_id = p.id AND coalesce(host, '') <> ALL($1)) c`

// Get returns one pack.
func (q packStore) Get(ctx context.Context, id string) (pack.Pack, error) {
	return one(ctx, q, "pack", pgx.RowToStructByPos[pack.Pack], selectPacks+` WHERE p.id = $2`, hiddenHosts(ctx), id)
}

// Hold returns the id of the pack with an id or, failing that, a name in any letter case. Nobody can delete it until this transaction ends.
func (q packStore) Hold(ctx context.Context, id, name string) (string, error) {
	return one(ctx, q, "pack", pgx.RowTo[string], `SELECT id FROM packs WHERE id = $1 OR lower(name) = lower($2) ORDER BY id = $1 DESC FOR KEY SHARE`, id, name)
}

// Lock makes this transaction the only one that imports into a pack.
func (q packStore) Lock(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE packs SET updated_at = now() WHERE id = $1`, id)
}

// List lists packs by name. search is words that the name, description, tags or category must all contain.
func (q packStore) List(ctx context.Context, search, after string, limit int) (paging.Page[pack.Pack], error) {
	c := conditions{args: []any{hiddenHosts(ctx)}}
	c.and(`lower(p.name) > lower(?)`, after)
	c.holdsWords(`concat_ws(' ', p.name, p.description, p.category, array_to_string(p.tags, ' '))`, search)
	packs, err := collect(ctx, q, pgx.RowToStructByPos[pack.Pack], selectPacks+c.page("lower(p.name)", limit), c.args...)
	return paged(packs, limit, func(p pack.Pack) string { return p.Name }), err
}

// Add stores a pack. It reports false if another has its name, after waiting for a transaction that is adding one.
func (q packStore) Add(ctx context.Context, id string, f pack.Fields) (bool, error) {
	return q.changed(ctx, `INSERT INTO packs (id, name, description, tags, category, enabled, everywhere)
		VALUES ($1, $2, $3, coalesce($4::text[], '{}'), $5, $6, $7) ON CONFLICT (lower(name)) DO NOTHING`,
		id, f.Name, f.Description, f.Tags, f.Category, f.Enabled, f.Everywhere)
}

// ErrPackNameTaken refuses a second pack of one name.
var ErrPackNameTaken = &fault.Error{Kind: fault.KindConflict, Field: "name", Message: "is already the name of another pack"}

// Save changes a pack.
func (q packStore) Save(ctx context.Context, id string, f pack.Fields) error {
	err := q.exec(ctx, `UPDATE packs SET name = $2, description = $3, tags = coalesce($4::text[], '{}'), category = $5, enabled = $6, everywhere = $7,
		updated_at = now() WHERE id = $1`, id, f.Name, f.Description, f.Tags, f.Category, f.Enabled, f.Everywhere)
	if breaksUniqueness(err) {
		return ErrPackNameTaken
	}
	return err
}

func breaksUniqueness(err error) bool {
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refused.Code == "23505"
}

// HasHidden reports whether a pack holds a correction of a hidden host.
func (q packStore) HasHidden(ctx context.Context, id string) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM corrections WHERE pack_id = $1 AND host = ANY($2))`, id, hiddenHosts(ctx))
}

// Delete erases a pack with its corrections.
func (q packStore) Delete(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM packs WHERE id = $1`, id)
}
