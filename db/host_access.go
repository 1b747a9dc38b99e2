package db

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/host"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

// Access returns who may use a host.
func (q hostStore) Access(ctx context.Context, hostName string) (host.Access, error) {
	return one(ctx, q, "host", pgx.RowToStructByPos[host.Access], `SELECT restricted,
		ARRAY(SELECT name FROM host_people JOIN people ON id = person_id WHERE host = $1 ORDER BY name),
		ARRAY(SELECT name FROM host_tokens JOIN api_tokens ON id = token_id WHERE host = $1 ORDER BY name)
		FROM hosts WHERE name = $1`, hostName)
}

// SetAccess replaces who may use a host, and refuses a name that nobody has. Call it in a transaction.
func (q hostStore) SetAccess(ctx context.Context, host string, access host.Access) error {
	err := q.exec(ctx, `WITH people AS (DELETE FROM host_people WHERE host = $1), tokens AS (DELETE FROM host_tokens WHERE host = $1)
		UPDATE hosts SET restricted = $2 WHERE name = $1`, host, access.Restricted)
	if err != nil {
		return err
	}
	if err := q.grant(ctx, "people", host, access.People, `people`, `host_people (host, person_id)`); err != nil {
		return err
	}
	return q.grant(ctx, "tokens", host, access.Tokens, `api_tokens`, `host_tokens (host, token_id)`)
}

func (q hostStore) grant(ctx context.Context, field, host string, names []string, from, into string) error {
	found, err := collect(ctx, q, pgx.RowTo[string], `WITH named AS (SELECT id, name FROM `+from+` WHERE name = ANY ($2) FOR KEY SHARE),
		granted AS (INSERT INTO `+into+` SELECT $1, id FROM named) SELECT name FROM named`, host, names)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !slices.Contains(found, name) {
			return fault.Invalid(field, "include %.60q, which does not exist", name)
		}
	}
	return nil
}

// Grantees lists the people and tokens that a host names or that need naming, which admins do not.
func (q hostStore) Grantees(ctx context.Context, hostName string) ([]host.Grantee, error) {
	return collect(ctx, q, pgx.RowToStructByPos[host.Grantee], `SELECT name, role, '' FROM people
			WHERE role <> 'admin' AND NOT disabled OR id IN (SELECT person_id FROM host_people WHERE host = $1)
		UNION ALL SELECT t.name, `+tokenRole+`, p.name FROM api_tokens t JOIN people p ON p.id = t.person_id
			WHERE `+tokenRole+` <> 'admin' OR t.id IN (SELECT token_id FROM host_tokens WHERE host = $1)
		ORDER BY 1`, hostName)
}

// ScopeOf returns what a holder may see at this moment, or scope.ErrAccessEnded.
func (q hostStore) ScopeOf(ctx context.Context, holder scope.Holder) (scope.Scope, error) {
	standing, err := q.standingOf(ctx, holder)
	if standing.Ended {
		err = scope.ErrAccessEnded
	}
	return standing.Scope, err
}

// ScopeForWork is ScopeOf for work on some hosts that is about to start or go on. It returns a scope.Loss if the work may not.
func (q hostStore) ScopeForWork(ctx context.Context, holder scope.Holder, hosts ...string) (scope.Scope, error) {
	standing, err := q.standingOf(ctx, holder)
	if err != nil {
		return standing.Scope, err
	}
	return standing.Scope, standing.CheckWork(hosts...)
}

// standingOf is the one query on hosts that needs no scope, since it makes them. A token must be named itself on a host.
func (q hostStore) standingOf(ctx context.Context, holder scope.Holder) (scope.Standing, error) {
	found := scope.Standing{Scope: scope.Scope{Holder: holder}}
	if holder.SeesEveryHost() {
		return found, nil
	}
	err := q.conn.unchecked.QueryRow(ctx, `SELECT holder.role = 'viewer', ARRAY(SELECT name FROM hosts WHERE restricted AND holder.role <> 'admin'
			AND NOT EXISTS (SELECT FROM host_people WHERE host = name AND person_id = $1)
			AND NOT EXISTS (SELECT FROM host_tokens WHERE host = name AND token_id = $2))
		FROM (SELECT role FROM people WHERE id = $1 AND NOT disabled
			UNION ALL SELECT `+tokenRole+` FROM api_tokens t JOIN people p ON p.id = t.person_id WHERE t.id = $2 AND NOT p.disabled) holder`,
		holder.PersonID(), holder.TokenID()).Scan(&found.Viewer, &found.Hidden)
	if errors.Is(err, pgx.ErrNoRows) {
		found.Ended, err = true, nil
	}
	return found, err
}
