package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/people"
)

// NewSession is a session to store.
type NewSession struct {
	// Person is as they were when their password was checked.
	Person           people.Person
	Hash             []byte
	Browser, Address string
	Expires          time.Time
}

// Add stores a session, and clears away those that have expired. It reports false if the person has been disabled,
// or their password has changed, since it was checked.
func (q sessionStore) Add(ctx context.Context, s NewSession) (bool, error) {
	return q.changed(ctx, `WITH swept AS (DELETE FROM sessions WHERE expires_at <= now()),
		seen AS (UPDATE people SET last_seen_at = now() WHERE id = $1 AND password_hash = $2 AND NOT disabled RETURNING id)
		INSERT INTO sessions (id, person_id, hash, browser, address, expires_at) SELECT $3, id, $4, $5, $6, $7 FROM seen`,
		s.Person.ID, s.Person.PasswordHash, NewID(), s.Hash, s.Browser, s.Address, s.Expires)
}

// SessionHolder is the person behind a session.
type SessionHolder struct{ SessionID, PersonID, Name, Role string }

// Use returns who holds the unexpired session with this hash. It notes the use at most once a minute.
func (q sessionStore) Use(ctx context.Context, hash []byte) (SessionHolder, error) {
	return one(ctx, q, "session", pgx.RowToStructByPos[SessionHolder], `WITH used AS (
			UPDATE sessions SET last_used_at = now() WHERE hash = $1 AND expires_at > now() AND last_used_at < now() - interval '1 minute' RETURNING person_id),
		seen AS (UPDATE people SET last_seen_at = now() WHERE id IN (SELECT person_id FROM used))
		SELECT s.id, p.id, p.name, p.role FROM sessions s JOIN people p ON p.id = s.person_id
		WHERE s.hash = $1 AND s.expires_at > now() AND NOT p.disabled`, hash)
}

// All lists a person's unexpired sessions, the last used first.
func (q sessionStore) All(ctx context.Context, personID string) ([]people.Session, error) {
	return collect(ctx, q, pgx.RowToStructByPos[people.Session], `SELECT id, browser, address, created_at, last_used_at FROM sessions
		WHERE person_id = $1 AND expires_at > now() ORDER BY last_used_at DESC`, personID)
}

// Delete ends one of a person's sessions, and reports whether there was one.
func (q sessionStore) Delete(ctx context.Context, personID, id string) (bool, error) {
	return q.changed(ctx, `DELETE FROM sessions WHERE person_id = $1 AND id = $2`, personID, id)
}

// DeleteAll ends all of a person's sessions but the one to keep.
func (q sessionStore) DeleteAll(ctx context.Context, personID, keepID string) error {
	return q.exec(ctx, `DELETE FROM sessions WHERE person_id = $1 AND id <> $2`, personID, keepID)
}
