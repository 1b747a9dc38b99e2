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

// Sources lists a correction's latest sources, newest first.
func (q correctionStore) Sources(ctx context.Context, id string, limit int) ([]pack.CorrectionSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[pack.CorrectionSource], `SELECT origin, session_id, workflow_id, node_id, made_by,
		EXISTS (SELECT FROM runs WHERE runs.id = session_id COLLATE "C" AND host <> ALL($3)), created_at
		FROM correction_sources WHERE correction_id = $1 ORDER BY id DESC LIMIT $2`, id, limit, hiddenHosts(ctx))
}
