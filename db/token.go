package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Token is an API token without its secret.
type Token struct {
	ID, Name string
	// By and Role are the name and role of the person who made it, and PersonID their id.
	By, Role, PersonID string
	CreatedAt          time.Time
	// LastUsedAt is right to a minute. It is nil for a token that was never used.
	LastUsedAt *time.Time
}

const selectTokens = `SELECT t.id, t.name, p.name, p.role, p.id, t.created_at, t.last_used_at
	FROM api_tokens t JOIN people p ON p.id = t.person_id`

// AddToken stores a token's hash. It reports false if the name is taken.
func (q *Queries) AddToken(ctx context.Context, name, personID string, hash []byte) (bool, error) {
	return q.changed(ctx, `INSERT INTO api_tokens (id, name, person_id, hash) VALUES ($1, $2, $3, $4) ON CONFLICT (name) DO NOTHING`,
		NewID(), name, personID, hash)
}

// UseToken returns the token with this hash. It notes the use at most once a minute, so that most requests write nothing.
func (q *Queries) UseToken(ctx context.Context, hash []byte) (Token, error) {
	return one(ctx, q, "token", pgx.RowToStructByPos[Token], `WITH used AS (
			UPDATE api_tokens SET last_used_at = now()
			WHERE hash = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute'))
		`+selectTokens+` WHERE t.hash = $1`, hash)
}

// Tokens lists the tokens, newest first.
func (q *Queries) Tokens(ctx context.Context) ([]Token, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Token], selectTokens+` ORDER BY t.id DESC`)
}

// DeleteToken erases a token, if it is still there.
func (q *Queries) DeleteToken(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM api_tokens WHERE id = $1`, id)
}
