package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/people"
)

// SetPasswordLink stores the hash of a person's link, in place of any earlier one. makerID may be empty.
func (q personStore) SetPasswordLink(ctx context.Context, personID, makerID string, hash []byte, expires time.Time) error {
	return q.exec(ctx, `INSERT INTO password_links (person_id, maker_id, hash, expires_at) VALUES ($1, nullif($2, ''), $3, $4)
		ON CONFLICT (person_id) DO UPDATE SET maker_id = excluded.maker_id, hash = $3, expires_at = $4`, personID, makerID, hash, expires)
}

// ByLink returns the person whose unexpired link has this hash.
func (q personStore) ByLink(ctx context.Context, hash []byte) (people.Person, error) {
	return one(ctx, q, "link", pgx.RowToStructByPos[people.Person],
		selectPeople+` JOIN password_links l ON l.person_id = p.id WHERE l.hash = $1 AND l.expires_at > now() AND NOT p.disabled`, hash)
}

// AddSetupToken stores a set-up token's hash. Earlier ones stay, since each process prints its own link.
func (q personStore) AddSetupToken(ctx context.Context, hash []byte, lifetime time.Duration) error {
	return q.exec(ctx, `WITH swept AS (DELETE FROM setup_tokens WHERE expires_at <= now())
		INSERT INTO setup_tokens (hash, expires_at) VALUES ($1, now() + $2::interval)`, hash, lifetime)
}

// SetupTokenValid reports whether a set-up token can still make the first admin.
func (q personStore) SetupTokenValid(ctx context.Context, hash []byte) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM setup_tokens WHERE hash = $1 AND expires_at > now())
		AND NOT EXISTS (SELECT FROM people)`, hash)
}

// AddFirstPerson adds a person if the set-up token is still valid, and uses up every such token. It reports whether it did.
func (db *DB) AddFirstPerson(ctx context.Context, person people.Person, tokenHash []byte) (added bool, err error) {
	err = db.Tx(ctx, func(q *Queries) error {
		if err := q.People.Lock(ctx); err != nil {
			return err
		}
		if added, err = q.People.SetupTokenValid(ctx, tokenHash); !added {
			return err
		}
		return q.exec(ctx, `WITH used AS (DELETE FROM setup_tokens)
			INSERT INTO people (id, name, role, password_hash) VALUES ($1, $2, $3, $4)`, person.ID, person.Name, person.Role, person.PasswordHash)
	})
	return added && err == nil, err
}
