package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Assistant is a builder's project.
type Assistant struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

const selectAssistants = `SELECT id, name, created_at FROM assistants`

// AddAssistant makes an assistant, and reports false if the name is taken in any letter case.
func (q *Queries) AddAssistant(ctx context.Context, name string) (bool, error) {
	return q.changed(ctx, `INSERT INTO assistants (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, NewID(), name)
}

// Assistant returns one assistant.
func (q *Queries) Assistant(ctx context.Context, id string) (Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[Assistant], selectAssistants+` WHERE id = $1`, id)
}

// AssistantNamed finds an assistant by its name in any letter case.
func (q *Queries) AssistantNamed(ctx context.Context, name string) (Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[Assistant], selectAssistants+` WHERE lower(name) = lower($1)`, name)
}

// Assistants lists every assistant by name.
func (q *Queries) Assistants(ctx context.Context) ([]Assistant, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Assistant], selectAssistants+` ORDER BY lower(name)`)
}
