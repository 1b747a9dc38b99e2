package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Person is someone who can sign in.
type Person struct {
	ID, Name, Role, PasswordHash string
}

const selectPeople = `SELECT p.id, p.name, p.role, p.password_hash FROM people p`

// HasPeople reports whether the first admin has been made.
func (q *Queries) HasPeople(ctx context.Context) (exists bool, err error) {
	err = q.conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM people)`).Scan(&exists)
	return exists, err
}

// PersonByName returns the person with a user name.
func (q *Queries) PersonByName(ctx context.Context, name string) (Person, error) {
	return one(ctx, q, "person", pgx.RowToStructByPos[Person], selectPeople+` WHERE p.name = $1`, name)
}

// AddPerson stores a person. It reports false if the name is taken.
func (q *Queries) AddPerson(ctx context.Context, person Person) (bool, error) {
	return q.changed(ctx, `INSERT INTO people (id, name, role, password_hash) VALUES ($1, $2, $3, $4) ON CONFLICT (name) DO NOTHING`,
		person.ID, person.Name, person.Role, person.PasswordHash)
}

// AddSetupToken stores a set-up token's hash. Earlier ones stay, since each process prints its own link.
func (q *Queries) AddSetupToken(ctx context.Context, hash []byte, lifetime time.Duration) error {
	return q.exec(ctx, `WITH swept AS (DELETE FROM setup_tokens WHERE expires_at <= now())
		INSERT INTO setup_tokens (hash, expires_at) VALUES ($1, now() + $2::interval)`, hash, lifetime)
}

// SetupTokenValid reports whether a set-up token can still make the first admin.
func (q *Queries) SetupTokenValid(ctx context.Context, hash []byte) (valid bool, err error) {
	err = q.conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM setup_tokens WHERE hash = $1 AND expires_at > now())
		AND NOT EXISTS (SELECT FROM people)`, hash).Scan(&valid)
	return valid, err
}

// AddFirstPerson adds a person if the set-up token is still valid, and uses up every such token. It reports whether it did.
func (db *DB) AddFirstPerson(ctx context.Context, person Person, tokenHash []byte) (added bool, err error) {
	err = db.Tx(ctx, func(q *Queries) error {
		// There is no row to lock until somebody has won.
		if err := q.exec(ctx, `LOCK TABLE people IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		if added, err = q.SetupTokenValid(ctx, tokenHash); !added {
			return err
		}
		return q.exec(ctx, `WITH used AS (DELETE FROM setup_tokens)
			INSERT INTO people (id, name, role, password_hash) VALUES ($1, $2, $3, $4)`, person.ID, person.Name, person.Role, person.PasswordHash)
	})
	return added && err == nil, err
}
