package db

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/platform/fault"
)

// HostAccess says who besides admins may use a host. The names count only while it is restricted.
type HostAccess struct {
	Restricted bool     `json:"restricted"`
	People     []string `json:"people"`
	Tokens     []string `json:"tokens"`
}

// HostAccess returns who may use a host.
func (q *Queries) HostAccess(ctx context.Context, host string) (HostAccess, error) {
	return one(ctx, q, "host", pgx.RowToStructByPos[HostAccess], `SELECT restricted,
		ARRAY(SELECT name FROM host_people JOIN people ON id = person_id WHERE host = $1 ORDER BY name),
		ARRAY(SELECT name FROM host_tokens JOIN api_tokens ON id = token_id WHERE host = $1 ORDER BY name)
		FROM hosts WHERE name = $1`, host)
}

// SetHostAccess replaces who may use a host, and refuses a name that nobody has. Call it in a transaction.
func (q *Queries) SetHostAccess(ctx context.Context, host string, access HostAccess) error {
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

func (q *Queries) grant(ctx context.Context, field, host string, names []string, from, into string) error {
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

// Grantee is a person or token that a restricted host can name.
type Grantee struct {
	Name, Role string
	// Maker is empty for a person.
	Maker string
}

// Grantees lists the people and tokens that a host names or that need naming, which admins do not.
func (q *Queries) Grantees(ctx context.Context, host string) ([]Grantee, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Grantee], `SELECT name, role, '' FROM people
			WHERE role <> 'admin' AND NOT disabled OR id IN (SELECT person_id FROM host_people WHERE host = $1)
		UNION ALL SELECT t.name, `+tokenRole+`, p.name FROM api_tokens t JOIN people p ON p.id = t.person_id
			WHERE `+tokenRole+` <> 'admin' OR t.id IN (SELECT token_id FROM host_tokens WHERE host = $1)
		ORDER BY 1`, host)
}

// HostsClosedTo lists the restricted hosts that name neither this person nor this token. One of the two is empty.
func (q *Queries) HostsClosedTo(ctx context.Context, personID, tokenID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT name FROM hosts WHERE restricted
		AND NOT EXISTS (SELECT FROM host_people WHERE host = name AND person_id = $1)
		AND NOT EXISTS (SELECT FROM host_tokens WHERE host = name AND token_id = $2)`, personID, tokenID)
}
