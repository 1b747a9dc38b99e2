package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/pack"
	"rote/internal/model/paging"
)

const selectFeedback = `SELECT id, coalesce(host, ''), coalesce(run_id, ''), workflow_id, execution_id, verdict, coalesce(correction_id, ''),
	notice, capture_error, uncaptured, made_by, created_at FROM feedback`

// feedbackOnHiddenRun takes the hidden hosts as $1. Feedback has its run's own host, and this finds the run's other one.
const feedbackOnHiddenRun = `EXISTS (SELECT FROM runs WHERE runs.id = run_id AND other_host = ANY($1))`

// Add stores feedback.
func (q feedbackStore) Add(ctx context.Context, f *pack.Feedback) error {
	return q.conn.QueryRow(ctx, `INSERT INTO feedback (id, host, run_id, workflow_id, execution_id, verdict, capture_error, uncaptured, made_by)
		VALUES ($1, nullif($2, ''), nullif($3, ''), $4, $5, $6, $7, $8, $9) RETURNING created_at`,
		f.ID, f.Host, f.RunID, f.WorkflowID, f.ExecutionID, f.Verdict, f.CaptureError, f.Uncaptured, f.By).Scan(&f.CreatedAt)
}

// Settle stores what came of a feedback's capture.
func (q feedbackStore) Settle(ctx context.Context, f pack.Feedback) error {
	return q.exec(ctx, `UPDATE feedback SET correction_id = (SELECT id FROM corrections WHERE id = $2), notice = $3, capture_error = $4, uncaptured = $5
		WHERE id = $1`, f.ID, f.CorrectionID, f.Notice, f.CaptureError, f.Uncaptured)
}

// Get returns one piece of feedback.
func (q feedbackStore) Get(ctx context.Context, id string) (pack.Feedback, error) {
	return one(ctx, q, "feedback", pgx.RowToStructByPos[pack.Feedback], selectFeedback+`
		WHERE id = $2 AND coalesce(host, '') <> ALL($1) AND NOT `+feedbackOnHiddenRun, hiddenHosts(ctx), id)
}

// FeedbackFilter narrows a list of feedback.
type FeedbackFilter struct {
	RunID   string
	Verdict pack.Verdict
	// Uncaptured lists only the feedback whose capture failed.
	Uncaptured bool
	After      string
	Limit      int
}

// List lists feedback, newest first.
func (q feedbackStore) List(ctx context.Context, filter FeedbackFilter) (paging.Page[pack.Feedback], error) {
	c := conditions{args: []any{hiddenHosts(ctx)}}
	c.and(`NOT ` + feedbackOnHiddenRun)
	c.visible(ctx, "host")
	c.andGiven(`run_id = ?`, filter.RunID)
	c.andGiven(`verdict = ?`, string(filter.Verdict))
	c.andGiven(`id < ?`, filter.After)
	if filter.Uncaptured {
		c.and(`capture_error <> ''`)
	}
	found, err := collect(ctx, q, pgx.RowToStructByPos[pack.Feedback], selectFeedback+c.page("id DESC", filter.Limit), c.args...)
	return paged(found, filter.Limit, func(f pack.Feedback) string { return f.ID }), err
}
