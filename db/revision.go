package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
)

const selectRevisions = `SELECT rev, script, origin, run_id, made_by, created_at, obstacle, wordings FROM revisions`

// SaveRevision stores a revision. If it exists, it keeps its origin and its maker, as when the same steps bring fresher effects.
func (q skillStore) SaveRevision(ctx context.Context, skillID string, r skill.Revision) error {
	err := q.exec(ctx, `INSERT INTO revisions (skill_id, rev, script, origin, run_id, made_by, obstacle, asks) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (skill_id, rev) DO UPDATE SET script = $3, obstacle = $7, asks = $8`,
		skillID, r.Rev, r.Script, r.Origin, r.RunID, r.By, r.Obstacle, r.Script.HasQuestion())
	if err != nil {
		return err
	}
	return q.rankByLabels(ctx, skillID, r)
}

// Revision returns one revision of a skill.
func (q skillStore) Revision(ctx context.Context, skillID string, rev int) (skill.Revision, error) {
	return one(ctx, q, "revision", pgx.RowToStructByPos[skill.Revision], selectRevisions+` WHERE skill_id = `+visibleSkill+` AND rev = $3`,
		skillID, hiddenHosts(ctx), rev)
}

// Revisions lists a skill's latest revisions, newest first.
func (q skillStore) Revisions(ctx context.Context, skillID string, limit int) ([]skill.Revision, error) {
	return collect(ctx, q, pgx.RowToStructByPos[skill.Revision], selectRevisions+` WHERE skill_id = `+visibleSkill+` ORDER BY rev DESC LIMIT $3`,
		skillID, hiddenHosts(ctx), limit)
}

// FreezeWordings notes, before a skill's slots change, which wordings its revisions so far were made for.
func (q skillStore) FreezeWordings(ctx context.Context, skillID string, wordings []string) error {
	return q.exec(ctx, `UPDATE revisions SET wordings = coalesce($2::text[], '{}') WHERE skill_id = $1 AND wordings IS NULL`, skillID, wordings)
}
