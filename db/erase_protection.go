package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// KeepProtection saves, for the skill that takes its place, a skill's Ask first, the marks of its rows that wrote, and the marks
// that it inherited. That is a skill with one of its wordings. If its task cannot be taught again in the same words, reworded
// leaves the marks to every later skill of the host. Call it with the host locked, before the skill is deleted.
func (q erasureStore) KeepProtection(ctx context.Context, skillID string, reworded bool) error {
	// The outcome of a row that is still running will never be known.
	return q.exec(ctx, `WITH marks AS (
			INSERT INTO row_marks SELECT DISTINCT ON (fingerprint) fingerprint, host, number, CASE state WHEN 'running' THEN 'uncertain' ELSE state END
			FROM batch_rows JOIN batches b ON b.id = batch_id WHERE skill_id = $1 AND fingerprint IS NOT NULL AND (wrote OR state = 'running')
			ORDER BY fingerprint, state <> 'done', b.id DESC, number RETURNING 1),
		keys AS (SELECT key FROM wordings WHERE skill_id = $1 UNION SELECT ''::bytea WHERE $2),
		erased (id) AS (SELECT id FROM skills WHERE id = $1 AND (approve_writes OR EXISTS (TABLE marks)) UNION `+erasedSkillsLike+`)
		INSERT INTO erased_skills (host, wording_key, skill_id, asked_first)
		SELECT host, key, erased.id, approve_writes FROM skills, keys, erased WHERE skills.id = $1
		ON CONFLICT (host, wording_key, skill_id) DO UPDATE SET asked_first = excluded.asked_first`, skillID, reworded)
}

// erasedSkillsLike takes a skill's id as $1.
const erasedSkillsLike = `SELECT DISTINCT e.skill_id FROM erased_skills e JOIN skills s ON s.host = e.host WHERE s.id = $1
	AND (e.wording_key IN (SELECT key FROM wordings WHERE skill_id = $1) OR e.wording_key = '' AND e.erased_at <= s.created_at)`

// SkillsReplacedBy lists the ids of the erased skills whose marks a skill inherits.
func (q erasureStore) SkillsReplacedBy(ctx context.Context, skillID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], erasedSkillsLike, skillID)
}

// AskedFirst reports whether the last skill that was erased of those for a task waited for approval.
func (q erasureStore) AskedFirst(ctx context.Context, host, signature string) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM erased_skills
		WHERE host = $1 AND wording_key = $2 AND asked_first AND host <> ALL($3))`, host, q.all.Skills.wordingKey(signature), hiddenHosts(ctx))
}
