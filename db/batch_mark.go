package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/batch"
)

// WrittenRows finds, by fingerprint, the rows of any batch that wrote, may have, or are running now.
func (q batchStore) WrittenRows(ctx context.Context, fingerprints [][]byte) (map[string]batch.RowRef, error) {
	type written struct {
		Fingerprint []byte
		batch.RowRef
	}
	rows, err := collect(ctx, q, pgx.RowToStructByPos[written], `(SELECT DISTINCT ON (fingerprint) fingerprint,
				CASE WHEN b.status = 'deleted' THEN '' ELSE b.id END, number, state
			FROM batch_rows JOIN batches b ON b.id = batch_id WHERE fingerprint = ANY($1) AND (wrote OR state = 'running')
			ORDER BY fingerprint, state <> 'done', b.id DESC, number)
		UNION ALL SELECT fingerprint, '', number, state FROM row_marks WHERE fingerprint = ANY($1)`, fingerprints)
	found := make(map[string]batch.RowRef, len(rows))
	for _, row := range rows {
		found[string(row.Fingerprint)] = row.RowRef
	}
	return found, err
}

// erasedSkillsLike takes a skill's id as $1.
const erasedSkillsLike = `SELECT DISTINCT e.skill_id FROM erased_skills e JOIN wordings w ON (w.host, w.key) = (e.host, e.wording_key)
	WHERE w.skill_id = $1`

// ErasedSkillsLike lists the ids of the erased skills that had one of a skill's tasks on its host, and left marks.
func (q batchStore) ErasedSkillsLike(ctx context.Context, skillID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], erasedSkillsLike, skillID)
}

// keepRowMarks saves the marks of a skill's rows, and those that it inherited, before it is deleted. Call it with the host locked.
// The outcome of a row that is still running will never be known.
func (q batchStore) keepRowMarks(ctx context.Context, skillID string) error {
	return q.exec(ctx, `WITH marks AS (
			INSERT INTO row_marks SELECT DISTINCT ON (fingerprint) fingerprint, host, number, CASE state WHEN 'running' THEN 'uncertain' ELSE state END
			FROM batch_rows JOIN batches b ON b.id = batch_id WHERE skill_id = $1 AND fingerprint IS NOT NULL AND (wrote OR state = 'running')
			ORDER BY fingerprint, state <> 'done', b.id DESC, number RETURNING 1)
		INSERT INTO erased_skills SELECT host, key, marked.id
		FROM wordings, (SELECT $1 WHERE EXISTS (TABLE marks) UNION `+erasedSkillsLike+`) marked (id)
		WHERE skill_id = $1 ON CONFLICT DO NOTHING`, skillID)
}
