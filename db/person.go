package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/paging"
	"rote/internal/model/people"
)

const selectPeople = `SELECT p.id, p.name, p.role, p.password_hash,
	CASE WHEN p.disabled THEN 'disabled' WHEN p.password_hash <> '' THEN 'active' WHEN p.last_seen_at IS NULL THEN 'invited' ELSE 'resetting' END,
	p.last_seen_at, (SELECT expires_at FROM password_links WHERE person_id = p.id AND expires_at > now()) FROM people p`

// PersonFilter narrows a list of people.
type PersonFilter struct {
	// Search is part of a name, in lower case.
	Search, Role, After string
	Limit               int
}

// List lists people by name.
func (q personStore) List(ctx context.Context, filter PersonFilter) (paging.Page[people.Person], error) {
	var c conditions
	c.and(`p.name > ? AND strpos(p.name, ?) > 0`, filter.After, filter.Search)
	c.andGiven(`p.role = ?`, filter.Role)
	everyone, err := collect(ctx, q, pgx.RowToStructByPos[people.Person], selectPeople+c.page("p.name", filter.Limit), c.args...)
	return paged(everyone, filter.Limit, func(p people.Person) string { return p.Name }), err
}

// Lock makes the rest of this transaction the only one that changes people or starts a session.
func (q personStore) Lock(ctx context.Context) error {
	return q.exec(ctx, `LOCK TABLE people IN EXCLUSIVE MODE`)
}

// ActiveAdmins counts the admins who can sign in.
func (q personStore) ActiveAdmins(ctx context.Context) (int, error) {
	return scalar[int](ctx, q, `SELECT count(*) FROM people WHERE role = 'admin' AND NOT disabled AND password_hash <> ''`)
}

// SetRole changes a person's role. The links that an admin made go with that role.
func (q personStore) SetRole(ctx context.Context, personID, role string) error {
	return q.exec(ctx, `WITH links AS (DELETE FROM password_links WHERE maker_id = $1 AND $2 <> 'admin')
		UPDATE people SET role = $2 WHERE id = $1`, personID, role)
}

// Disable keeps a person out, and erases their sessions, their tokens, their link and the links that they made.
func (q personStore) Disable(ctx context.Context, personID string) error {
	return q.exec(ctx, `WITH sessions AS (DELETE FROM sessions WHERE person_id = $1), tokens AS (DELETE FROM api_tokens WHERE person_id = $1),
		links AS (DELETE FROM password_links WHERE $1 IN (person_id, maker_id))
		UPDATE people SET disabled = true WHERE id = $1`, personID)
}

// Enable lets a person sign in again.
func (q personStore) Enable(ctx context.Context, personID string) error {
	return q.exec(ctx, `UPDATE people SET disabled = false WHERE id = $1`, personID)
}

// SetPassword replaces a person's password hash, and erases their link and all their sessions but the one to keep.
func (q personStore) SetPassword(ctx context.Context, personID, hash, keepSessionID string) error {
	return q.exec(ctx, `WITH sessions AS (DELETE FROM sessions WHERE person_id = $1 AND id <> $3), links AS (DELETE FROM password_links WHERE person_id = $1)
		UPDATE people SET password_hash = $2 WHERE id = $1`, personID, hash, keepSessionID)
}

// Delete erases a person.
func (q personStore) Delete(ctx context.Context, personID string) error {
	return q.exec(ctx, `DELETE FROM people WHERE id = $1`, personID)
}

// Any reports whether the first admin has been made.
func (q personStore) Any(ctx context.Context) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM people)`)
}

// Named returns the person with a user name.
func (q personStore) Named(ctx context.Context, name string) (people.Person, error) {
	return one(ctx, q, "person", pgx.RowToStructByPos[people.Person], selectPeople+` WHERE p.name = $1`, name)
}

// Add stores a person. It reports false if the name is taken.
func (q personStore) Add(ctx context.Context, person people.Person) (bool, error) {
	return q.changed(ctx, `INSERT INTO people (id, name, role, password_hash) VALUES ($1, $2, $3, $4) ON CONFLICT (name) DO NOTHING`,
		person.ID, person.Name, person.Role, person.PasswordHash)
}
