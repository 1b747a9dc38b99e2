package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// SetFoundations makes a skill build on exactly those trusted skills of its host that have one of these shapes, and returns their ids.
func (q skillStore) SetFoundations(ctx context.Context, s *Skill, shapes [][]byte) ([]string, error) {
	if err := q.exec(ctx, `DELETE FROM foundations WHERE skill_id = $1`, s.ID); err != nil {
		return nil, err
	}
	// A shape's hash includes the host, which keeps the planner on the shape's index however many skills the host has.
	return collect(ctx, q, pgx.RowTo[string], `INSERT INTO foundations (skill_id, foundation_id)
		SELECT $1, id FROM skills WHERE shape = ANY ($2) AND state = 'trusted' AND NOT deprecated AND id <> $1 ORDER BY id
		RETURNING foundation_id`, s.ID, shapes)
}

// Foundations lists the skills that a skill builds on.
func (q skillStore) Foundations(ctx context.Context, id string) ([]Skill, error) {
	return collect(ctx, q, scanSkill, selectSkills+` WHERE s.id IN (SELECT foundation_id FROM foundations WHERE skill_id = `+visibleSkill+`)
		ORDER BY s.id`, id, hiddenHosts(ctx))
}

// BuiltOn lists skills that build on a skill.
func (q skillStore) BuiltOn(ctx context.Context, id string, limit int) ([]Skill, error) {
	return collect(ctx, q, scanSkill, selectSkills+` WHERE s.id IN (SELECT skill_id FROM foundations WHERE foundation_id = `+visibleSkill+`)
		ORDER BY s.id LIMIT $3`, id, hiddenHosts(ctx), limit)
}

// InvalidateAbove puts every trusted skill above a foundation, at any height, back on probation, each with its event.
func (q skillStore) InvalidateAbove(ctx context.Context, id, by, why string) error {
	return q.exec(ctx, `WITH RECURSIVE above AS (
			SELECT skill_id FROM foundations WHERE foundation_id = $1
			UNION SELECT f.skill_id FROM foundations f JOIN above ON f.foundation_id = above.skill_id
		), invalidated AS (
			UPDATE skills SET state = 'probation', streak = 0, why = $3, updated_at = now()
			WHERE id = ANY (ARRAY(SELECT skill_id FROM above)) AND id <> $1 AND state = 'trusted' RETURNING id, rev
		)
		INSERT INTO skill_events (skill_id, kind, rev, made_by, why) SELECT id, 'invalidate', rev, $2, $3 FROM invalidated`, id, by, why)
}
