package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
)

// Verdict is what a person thinks of a run.
type Verdict string

// The verdicts of feedback.
const (
	Correct   Verdict = "correct"
	Partial   Verdict = "partial"
	Incorrect Verdict = "incorrect"
)

// Feedback is a verdict on a run, made by Rote or elsewhere.
type Feedback struct {
	ID   string `json:"id"`
	Host string `json:"host"`
	// RunID is empty for a run made elsewhere.
	RunID       string  `json:"run_id"`
	WorkflowID  string  `json:"workflow_id"`
	ExecutionID string  `json:"execution_id"`
	Verdict     Verdict `json:"verdict"`
	// CorrectionID is empty if nothing was captured, or the correction has been deleted.
	CorrectionID string `json:"correction_id"`
	// Notice says what the capture left out or left undone.
	Notice string `json:"notice,omitempty"`
	// CaptureError says why its correction was not captured, and Uncaptured is as much of that as could be kept.
	CaptureError string          `json:"capture_error,omitempty"`
	Uncaptured   *correction.Fix `json:"uncaptured,omitempty"`
	By           string          `json:"by"`
	CreatedAt    time.Time       `json:"created_at"`
}

const selectFeedback = `SELECT id, coalesce(host, ''), coalesce(run_id, ''), workflow_id, execution_id, verdict, coalesce(correction_id, ''),
	notice, capture_error, uncaptured, made_by, created_at FROM feedback`

// AddFeedback stores feedback.
func (q *Queries) AddFeedback(ctx context.Context, f *Feedback) error {
	return q.conn.QueryRow(ctx, `INSERT INTO feedback (id, host, run_id, workflow_id, execution_id, verdict, capture_error, uncaptured, made_by)
		VALUES ($1, nullif($2, ''), nullif($3, ''), $4, $5, $6, $7, $8, $9) RETURNING created_at`,
		f.ID, f.Host, f.RunID, f.WorkflowID, f.ExecutionID, f.Verdict, f.CaptureError, f.Uncaptured, f.By).Scan(&f.CreatedAt)
}

// SettleFeedback stores what came of a feedback's capture.
func (q *Queries) SettleFeedback(ctx context.Context, f Feedback) error {
	return q.exec(ctx, `UPDATE feedback SET correction_id = (SELECT id FROM corrections WHERE id = $2), notice = $3, capture_error = $4, uncaptured = $5
		WHERE id = $1`, f.ID, f.CorrectionID, f.Notice, f.CaptureError, f.Uncaptured)
}

// Feedback returns one piece of feedback.
func (q *Queries) Feedback(ctx context.Context, id string) (Feedback, error) {
	return one(ctx, q, "feedback", pgx.RowToStructByPos[Feedback], selectFeedback+` WHERE id = $1 AND coalesce(host, '') <> ALL($2)`, id, Hidden(ctx))
}

// FeedbackFilter narrows a list of feedback.
type FeedbackFilter struct {
	RunID   string
	Verdict Verdict
	// Uncaptured lists only the feedback whose capture failed.
	Uncaptured bool
	After      string
	Limit      int
}

// ListFeedback lists feedback, newest first.
func (q *Queries) ListFeedback(ctx context.Context, filter FeedbackFilter) (Page[Feedback], error) {
	var c conditions
	c.visible(ctx, "host")
	c.andGiven(`run_id = ?`, filter.RunID)
	c.andGiven(`verdict = ?`, string(filter.Verdict))
	c.andGiven(`id < ?`, filter.After)
	if filter.Uncaptured {
		c.and(`capture_error <> ''`)
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[Feedback], selectFeedback+c.where("id DESC", size), c.args...)
	return paged(found, size, func(f Feedback) string { return f.ID }), err
}
