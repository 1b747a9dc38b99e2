package db

import (
	"context"
	"time"
)

func (q sessionStore) attemptKey(name, address string) []byte {
	return q.Hash("password attempt", name, address)
}

// CountAttempt notes an attempt at a name's password from an address. Either may be "", for any.
// It returns the number of attempts in the window that the first of them opened.
func (q sessionStore) CountAttempt(ctx context.Context, name, address string, window time.Duration) (int, error) {
	if err := q.exec(ctx, `DELETE FROM password_attempts WHERE expires_at <= now()`); err != nil {
		return 0, err
	}
	return scalar[int](ctx, q, `INSERT INTO password_attempts AS a (key, count, expires_at) VALUES ($1, 1, now() + $2::interval)
		ON CONFLICT (key) DO UPDATE SET count = a.count + 1 RETURNING count`, q.attemptKey(name, address), window)
}

// ClearAttempts forgets a name's attempts from an address and from anywhere. The address only has its last attempt taken back,
// or knowing one password would be a way to guess others without end.
func (q sessionStore) ClearAttempts(ctx context.Context, name, address string) error {
	return q.exec(ctx, `WITH cleared AS (DELETE FROM password_attempts WHERE key IN ($1, $2))
		UPDATE password_attempts SET count = count - 1 WHERE key = $3`, q.attemptKey(name, address), q.attemptKey(name, ""), q.attemptKey("", address))
}
