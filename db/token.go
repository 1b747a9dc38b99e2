package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/paging"
	"rote/internal/model/people"
)

const (
	tokenRole    = `CASE WHEN t.role = 'admin' OR p.role = 'viewer' THEN p.role ELSE t.role END`
	selectTokens = `SELECT t.id, t.name, ` + tokenRole + `, p.name, p.id, t.created_at, t.last_used_at
	FROM api_tokens t JOIN people p ON p.id = t.person_id AND NOT p.disabled`
)

// Add stores a token's hash. It reports false if the name is taken, or the person has just been disabled.
func (q tokenStore) Add(ctx context.Context, token people.Token, hash []byte) (bool, error) {
	return q.changed(ctx, `INSERT INTO api_tokens (id, name, role, person_id, hash)
		SELECT $1, $2, $3, id, $5 FROM people WHERE id = $4 AND NOT disabled FOR SHARE ON CONFLICT (name) DO NOTHING`,
		NewID(), token.Name, token.Role, token.PersonID, hash)
}

// Use returns the token with this hash. It notes the use at most once a minute, so that most requests write nothing.
func (q tokenStore) Use(ctx context.Context, hash []byte) (people.Token, error) {
	return one(ctx, q, "token", pgx.RowToStructByPos[people.Token], `WITH used AS (
			UPDATE api_tokens SET last_used_at = now()
			WHERE hash = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute'))
		`+selectTokens+` WHERE t.hash = $1`, hash)
}

// TokenFilter narrows a list of tokens.
type TokenFilter struct {
	PersonID string
	// Search is part of the name of the token or of its maker.
	Search, After string
	Limit         int
}

// List lists tokens, newest first.
func (q tokenStore) List(ctx context.Context, filter TokenFilter) (paging.Page[people.Token], error) {
	var c conditions
	c.and(`strpos(lower(t.name || ' ' || p.name), lower(?)) > 0`, filter.Search)
	c.andGiven(`p.id = ?`, filter.PersonID)
	c.andGiven(`t.id < ?`, filter.After)
	tokens, err := collect(ctx, q, pgx.RowToStructByPos[people.Token], selectTokens+c.page("t.id DESC", filter.Limit), c.args...)
	return paged(tokens, filter.Limit, func(t people.Token) string { return t.ID }), err
}

// Delete erases a token of a person's, or of anybody's if personID is empty, and returns its name.
func (q tokenStore) Delete(ctx context.Context, id, personID string) (string, error) {
	return one(ctx, q, "token", pgx.RowTo[string], `DELETE FROM api_tokens WHERE id = $1 AND $2 IN (person_id, '') RETURNING name`, id, personID)
}
