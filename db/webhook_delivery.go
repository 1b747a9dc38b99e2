package db

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// DeliveryState is where a delivery stands.
type DeliveryState string

// The states of a delivery.
const (
	DeliveryPending   DeliveryState = "pending"
	DeliveryDelivered DeliveryState = "delivered"
	DeliveryFailed    DeliveryState = "failed"
)

// Delivery is one notice on its way to one webhook.
type Delivery struct {
	WebhookID string `json:"webhook_id"`
	// ID is the notice's, and so the same at each webhook and on each attempt.
	ID   string     `json:"id"`
	Kind NoticeKind `json:"type"`
	// Host and SubjectID are empty for a test.
	Host      string        `json:"host"`
	SubjectID string        `json:"subject_id"`
	State     DeliveryState `json:"state"`
	// Failures is how far along the schedule of retries it is.
	Failures int `json:"-"`
	// Attempts are the latest ones, oldest first.
	Attempts []DeliveryAttempt `json:"attempts"`
	// DueAt is set while it is pending.
	DueAt     *time.Time `json:"due_at"`
	CreatedAt time.Time  `json:"created_at"`
}

// DeliveryAttempt is one request to a webhook. The answer's body is never kept.
type DeliveryAttempt struct {
	At time.Time `json:"at"`
	// Status is 0 if no answer came.
	Status int `json:"status"`
	// Problem is empty if the receiver accepted it.
	Problem    string `json:"problem"`
	DurationMS int    `json:"duration_ms"`
}

// LastAttempt is the zero value before the first.
func (d Delivery) LastAttempt() DeliveryAttempt {
	if len(d.Attempts) == 0 {
		return DeliveryAttempt{}
	}
	return d.Attempts[len(d.Attempts)-1]
}

const deliveryColumns = `webhook_id, id, kind, coalesce(host, ''), subject_id, state, failures, attempts, due_at, created_at`

// DeliveryFilter picks deliveries of one webhook. Search is part of a host's name, or a whole id.
type DeliveryFilter struct {
	State         DeliveryState
	Search, After string
	Limit         int
}

// Deliveries lists a webhook's deliveries, newest first.
func (q *Queries) Deliveries(ctx context.Context, webhookID string, filter DeliveryFilter) (Page[Delivery], error) {
	var c conditions
	c.and(`webhook_id = ?`, webhookID)
	if filter.State != "" {
		c.and(`state = ?`, filter.State)
	}
	if search := strings.ToLower(strings.TrimSpace(filter.Search)); search != "" {
		c.and(`(strpos(host, ?) > 0 OR ? IN (id, subject_id))`, search, search)
	}
	if filter.After != "" {
		c.and(`id < ?`, filter.After)
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[Delivery], `SELECT `+deliveryColumns+` FROM webhook_deliveries`+c.where("id DESC", size), c.args...)
	return paged(found, size, func(d Delivery) string { return d.ID }), err
}

// Delivery returns one delivery.
func (q *Queries) Delivery(ctx context.Context, webhookID, id string) (Delivery, error) {
	return one(ctx, q, "delivery", pgx.RowToStructByPos[Delivery],
		`SELECT `+deliveryColumns+` FROM webhook_deliveries WHERE webhook_id = $1 AND id = $2`, webhookID, id)
}

// AddTestDelivery stores a test for its caller to send. It counts as failed until it has been accepted, and so is never retried.
func (q *Queries) AddTestDelivery(ctx context.Context, webhookID string) (Delivery, error) {
	return one(ctx, q, "webhook", pgx.RowToStructByPos[Delivery], `INSERT INTO webhook_deliveries (webhook_id, id, kind, subject_id, state)
		SELECT id, $2, $3, '', 'failed' FROM webhooks WHERE id = $1 FOR KEY SHARE RETURNING `+deliveryColumns, webhookID, NewID(), WebhookTest)
}

const dueDeliveries = ` FROM webhook_deliveries WHERE state = 'pending' AND due_at <= now() AND webhook_id IN (SELECT id FROM webhooks WHERE enabled)`

// DueWebhooks lists the enabled webhooks that have a delivery due.
func (q *Queries) DueWebhooks(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT DISTINCT webhook_id`+dueDeliveries)
}

// DueDelivery returns the delivery that has been due longest at an enabled webhook. With none due, it is not found.
func (q *Queries) DueDelivery(ctx context.Context, webhookID string) (Delivery, error) {
	return one(ctx, q, "due delivery", pgx.RowToStructByPos[Delivery],
		`SELECT `+deliveryColumns+dueDeliveries+` AND webhook_id = $1 ORDER BY due_at, id LIMIT 1`, webhookID)
}

// PostponeDelivery makes a pending delivery due after a wait, and counts no failure.
func (q *Queries) PostponeDelivery(ctx context.Context, d Delivery, wait time.Duration) error {
	return q.exec(ctx, `UPDATE webhook_deliveries SET due_at = now() + $3 WHERE webhook_id = $1 AND id = $2 AND state = 'pending'`, d.WebhookID, d.ID, wait)
}

// RecordAttempt adds an attempt to a delivery, which it settles as delivered if the receiver accepted it.
func (q *Queries) RecordAttempt(ctx context.Context, d Delivery, attempt DeliveryAttempt) error {
	const kept = 20
	return q.exec(ctx, `UPDATE webhook_deliveries
		SET attempts = CASE WHEN jsonb_array_length(attempts) < $4 THEN attempts ELSE attempts - 0 END || $3::jsonb,
			state = CASE WHEN $5 THEN 'delivered' ELSE state END, due_at = CASE WHEN NOT $5 THEN due_at END
		WHERE webhook_id = $1 AND id = $2`, d.WebhookID, d.ID, attempt, kept, attempt.Problem == "")
}

// PutOffDelivery counts a delivery's failure. It is due again after a wait, or has failed for good if wait is nil.
// It does nothing if another attempt was recorded since d was read.
func (q *Queries) PutOffDelivery(ctx context.Context, d Delivery, wait *time.Duration) error {
	return q.exec(ctx, `UPDATE webhook_deliveries
		SET failures = failures + 1, due_at = now() + $4::interval, state = CASE WHEN $4 IS NULL THEN 'failed' ELSE state END
		WHERE webhook_id = $1 AND id = $2 AND due_at = $3`, d.WebhookID, d.ID, d.DueAt, wait)
}

// RequeueDeliveries starts a webhook's failed deliveries afresh, tests aside, and returns their number.
func (q *Queries) RequeueDeliveries(ctx context.Context, webhookID string) (int, error) {
	tag, err := q.conn.Exec(ctx, `UPDATE webhook_deliveries SET state = 'pending', failures = 0, due_at = now()
		WHERE webhook_id = $1 AND state = 'failed' AND host IS NOT NULL`, webhookID)
	if err != nil {
		return 0, err
	}
	return int(tag.RowsAffected()), q.Notify(ctx, WebhookChannel, "")
}

// DeleteOldDeliveries erases the deliveries that are older than an age.
func (q *Queries) DeleteOldDeliveries(ctx context.Context, age time.Duration) error {
	return q.exec(ctx, `DELETE FROM webhook_deliveries WHERE created_at < now() - $1::interval`, age)
}
