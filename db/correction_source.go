package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/correction"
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

// AddCorrectionSource records one more source. With once, it skips a session, workflow and node that the correction already has.
func (q *Queries) AddCorrectionSource(ctx context.Context, id, origin string, s correction.Source, once bool) error {
	return q.exec(ctx, `INSERT INTO correction_sources (correction_id, origin, session_id, workflow_id, node_id, made_by) SELECT $1::text, $2, $3, $4, $5, $6
		WHERE NOT ($7 AND EXISTS (SELECT FROM correction_sources WHERE correction_id = $1 AND (session_id, workflow_id, node_id) = ($3, $4, $5)))`,
		id, origin, s.SessionID, s.WorkflowID, s.NodeID, s.Person, once)
}

// CorrectionSources lists a correction's latest sources, newest first.
func (q *Queries) CorrectionSources(ctx context.Context, id string, limit int) ([]CorrectionSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[CorrectionSource], `SELECT origin, session_id, workflow_id, node_id, made_by,
		EXISTS (SELECT FROM runs WHERE runs.id = session_id COLLATE "C" AND host <> ALL($3)), created_at
		FROM correction_sources WHERE correction_id = $1 ORDER BY id DESC LIMIT $2`, id, limit, Hidden(ctx))
}
