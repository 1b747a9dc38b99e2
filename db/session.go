package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// AddSession stores a session's hash, and clears away the sessions that have expired.
func (q *Queries) AddSession(ctx context.Context, hash []byte, personID string, expires time.Time) error {
	return q.exec(ctx, `WITH swept AS (DELETE FROM sessions WHERE expires_at <= now())
		INSERT INTO sessions (hash, person_id, expires_at) VALUES ($1, $2, $3)`, hash, personID, expires)
}

// PersonBySession returns the person whose unexpired session has this hash.
func (q *Queries) PersonBySession(ctx context.Context, hash []byte) (Person, error) {
	return one(ctx, q, "session", pgx.RowToStructByPos[Person],
		selectPeople+` JOIN sessions s ON s.person_id = p.id WHERE s.hash = $1 AND s.expires_at > now()`, hash)
}

// DeleteSession ends a session.
func (q *Queries) DeleteSession(ctx context.Context, hash []byte) error {
	return q.exec(ctx, `DELETE FROM sessions WHERE hash = $1`, hash)
}

func (q *Queries) attemptKey(name, address string) []byte {
	return q.Hash("password attempt", name, address)
}

// CountAttempt notes an attempt at a name's password from an address, or from anywhere if that is "".
// It returns the number of attempts in the window that the first of them opened.
func (q *Queries) CountAttempt(ctx context.Context, name, address string, window time.Duration) (count int, err error) {
	if err := q.exec(ctx, `DELETE FROM password_attempts WHERE expires_at <= now()`); err != nil {
		return 0, err
	}
	err = q.conn.QueryRow(ctx, `INSERT INTO password_attempts AS a (key, count, expires_at) VALUES ($1, 1, now() + $2::interval)
		ON CONFLICT (key) DO UPDATE SET count = a.count + 1 RETURNING count`, q.attemptKey(name, address), window).Scan(&count)
	return count, err
}

// ClearAttempts forgets a name's attempts from an address, and its count from anywhere.
func (q *Queries) ClearAttempts(ctx context.Context, name, address string) error {
	return q.exec(ctx, `DELETE FROM password_attempts WHERE key IN ($1, $2)`, q.attemptKey(name, address), q.attemptKey(name, ""))
}
