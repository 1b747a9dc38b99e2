package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
)

// AddEvent records a change to a skill.
func (q skillStore) AddEvent(ctx context.Context, skillID string, e skill.Event) error {
	return q.exec(ctx, `INSERT INTO skill_events (skill_id, kind, rev, made_by, why) VALUES ($1, $2, $3, $4, $5)`, skillID, e.Kind, e.Rev, e.By, e.Why)
}

// Events lists a skill's latest events, newest first.
func (q skillStore) Events(ctx context.Context, skillID string, limit int) ([]skill.Event, error) {
	return collect(ctx, q, pgx.RowToStructByPos[skill.Event],
		`SELECT kind, rev, made_by, why, created_at FROM skill_events WHERE skill_id = `+visibleSkill+` ORDER BY id DESC LIMIT $3`,
		skillID, hiddenHosts(ctx), limit)
}
