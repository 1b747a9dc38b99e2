package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
	"rote/internal/model/pack"
)

// AddSource records one more source.
func (q correctionStore) AddSource(ctx context.Context, id, origin string, s correction.Source) error {
	return q.exec(ctx, `INSERT INTO correction_sources (correction_id, origin, session_id, workflow_id, node_id, made_by) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, origin, s.SessionID, s.WorkflowID, s.NodeID, s.Person)
}

// Sources lists a correction's latest sources, newest first, without those that are hidden runs.
func (q correctionStore) Sources(ctx context.Context, id string, limit int) ([]pack.CorrectionSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[pack.CorrectionSource], `SELECT origin, session_id, workflow_id, node_id, s.made_by,
		runs.id IS NOT NULL, s.created_at
		FROM correction_sources s LEFT JOIN runs ON runs.id = session_id COLLATE "C"
		WHERE correction_id = $1 AND (runs.id IS NULL OR `+runVisible+`) ORDER BY s.id DESC LIMIT $3`, id, hiddenHosts(ctx), limit)
}

// MadeIn returns, as uses with no outcome, the corrections of one origin that were made in a run.
func (q correctionStore) MadeIn(ctx context.Context, runID, origin string) ([]correction.Use, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (use correction.Use, err error) {
		err = row.Scan(&use.CorrectionID, &use.Host, &use.SkillID, &use.RunID)
		return use, err
	}, `SELECT DISTINCT correction_id, coalesce(other_host, host), workflow_id, session_id
		FROM correction_sources s JOIN runs ON runs.id = $1 WHERE session_id = $1 AND origin = $3 AND `+runVisible, runID, hiddenHosts(ctx), origin)
}
