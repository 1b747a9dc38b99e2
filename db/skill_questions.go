package db

import "context"

// Asking lists the most recently changed skills whose current revision has a question for a builder.
func (q skillStore) Asking(ctx context.Context, limit int) ([]Skill, error) {
	return collect(ctx, q, scanSkill, selectSkills+` WHERE (s.id, s.rev) IN (SELECT skill_id, rev FROM revisions WHERE asks)
		AND NOT s.deprecated AND s.host <> ALL($2) ORDER BY s.updated_at DESC LIMIT $1`, limit, hiddenHosts(ctx))
}
