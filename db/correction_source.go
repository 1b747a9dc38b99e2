package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
)

// CorrectionSource is one time that somebody made a fix.
type CorrectionSource struct {
	// Origin is the way in which it came, such as coaching or feedback.
	Origin string `json:"origin"`
	correction.Source
	// OwnRun is set if the session is a run that this install still has.
	OwnRun    bool      `json:"own_run"`
	CreatedAt time.Time `json:"created_at"`
}

// AddCorrectionSource records one more source.
func (q *Queries) AddCorrectionSource(ctx context.Context, id, origin string, s correction.Source) error {
	return q.exec(ctx, `INSERT INTO correction_sources (correction_id, origin, session_id, workflow_id, node_id, made_by) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, origin, s.SessionID, s.WorkflowID, s.NodeID, s.Person)
}

// CorrectionSources lists a correction's latest sources, newest first.
func (q *Queries) CorrectionSources(ctx context.Context, id string, limit int) ([]CorrectionSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[CorrectionSource], `SELECT origin, session_id, workflow_id, node_id, made_by,
		EXISTS (SELECT FROM runs WHERE runs.id = session_id COLLATE "C" AND host <> ALL($3)), created_at
		FROM correction_sources WHERE correction_id = $1 ORDER BY id DESC LIMIT $2`, id, limit, Hidden(ctx))
}
