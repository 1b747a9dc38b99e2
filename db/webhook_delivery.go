package db

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/paging"
	"rote/internal/model/webhook"
)

const deliveryColumns = `webhook_id, id, kind, coalesce(host, ''), subject_id, state, failures, attempts, due_at, created_at`

// DeliveryFilter picks deliveries of one webhook. Search is part of a host's name, or a whole id.
type DeliveryFilter struct {
	State         webhook.DeliveryState
	Search, After string
	Limit         int
}

// List lists a webhook's deliveries, newest first.
func (q deliveryStore) List(ctx context.Context, webhookID string, filter DeliveryFilter) (paging.Page[webhook.Delivery], error) {
	var c conditions
	c.and(`webhook_id = ?`, webhookID)
	c.andGiven(`state = ?`, string(filter.State))
	if search := strings.ToLower(strings.TrimSpace(filter.Search)); search != "" {
		c.and(`(strpos(host, ?) > 0 OR ? IN (id, subject_id))`, search, search)
	}
	c.andGiven(`id < ?`, filter.After)
	found, err := collect(ctx, q, pgx.RowToStructByPos[webhook.Delivery], `SELECT `+deliveryColumns+` FROM webhook_deliveries`+c.page("id DESC", filter.Limit), c.args...)
	return paged(found, filter.Limit, func(d webhook.Delivery) string { return d.ID }), err
}

// Get returns one delivery.
func (q deliveryStore) Get(ctx context.Context, webhookID, id string) (webhook.Delivery, error) {
	return one(ctx, q, "delivery", pgx.RowToStructByPos[webhook.Delivery],
		`SELECT `+deliveryColumns+` FROM webhook_deliveries WHERE webhook_id = $1 AND id = $2`, webhookID, id)
}

// AddTest stores a test for its caller to send. It counts as failed until it has been accepted, and so is never retried.
func (q deliveryStore) AddTest(ctx context.Context, webhookID string) (webhook.Delivery, error) {
	return one(ctx, q, "webhook", pgx.RowToStructByPos[webhook.Delivery], `INSERT INTO webhook_deliveries (webhook_id, id, kind, subject_id, state)
		SELECT id, $2, $3, '', 'failed' FROM webhooks WHERE id = $1 FOR KEY SHARE RETURNING `+deliveryColumns, webhookID, NewID(), webhook.Test)
}

const dueDeliveries = ` FROM webhook_deliveries WHERE state = 'pending' AND due_at <= now() AND webhook_id IN (SELECT id FROM webhooks WHERE enabled)`

// DueWebhooks lists the enabled webhooks that have a delivery due.
func (q deliveryStore) DueWebhooks(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT DISTINCT webhook_id`+dueDeliveries)
}

// Due returns the delivery that has been due longest at an enabled webhook. With none due, it is not found.
func (q deliveryStore) Due(ctx context.Context, webhookID string) (webhook.Delivery, error) {
	return one(ctx, q, "due delivery", pgx.RowToStructByPos[webhook.Delivery],
		`SELECT `+deliveryColumns+dueDeliveries+` AND webhook_id = $1 ORDER BY due_at, id LIMIT 1`, webhookID)
}

// Postpone makes a pending delivery due after a wait, and counts no failure.
func (q deliveryStore) Postpone(ctx context.Context, d webhook.Delivery, wait time.Duration) error {
	return q.exec(ctx, `UPDATE webhook_deliveries SET due_at = now() + $3 WHERE webhook_id = $1 AND id = $2 AND state = 'pending'`, d.WebhookID, d.ID, wait)
}

// RecordAttempt adds an attempt to a delivery, which it settles as delivered if the receiver accepted it.
func (q deliveryStore) RecordAttempt(ctx context.Context, d webhook.Delivery, attempt webhook.DeliveryAttempt) error {
	const kept = 20
	return q.exec(ctx, `UPDATE webhook_deliveries
		SET attempts = CASE WHEN jsonb_array_length(attempts) < $4 THEN attempts ELSE attempts - 0 END || $3::jsonb,
			state = CASE WHEN $5 THEN 'delivered' ELSE state END, due_at = CASE WHEN NOT $5 THEN due_at END
		WHERE webhook_id = $1 AND id = $2`, d.WebhookID, d.ID, attempt, kept, attempt.Problem == "")
}

// PutOff counts a delivery's failure. It is due again after a wait, or has failed for good if wait is nil.
// It does nothing if another attempt was recorded since d was read.
func (q deliveryStore) PutOff(ctx context.Context, d webhook.Delivery, wait *time.Duration) error {
	return q.exec(ctx, `UPDATE webhook_deliveries
		SET failures = failures + 1, due_at = now() + $4::interval, state = CASE WHEN $4 IS NULL THEN 'failed' ELSE state END
		WHERE webhook_id = $1 AND id = $2 AND due_at = $3`, d.WebhookID, d.ID, d.DueAt, wait)
}

// Requeue starts a webhook's failed deliveries afresh, tests aside, and returns their number.
func (q deliveryStore) Requeue(ctx context.Context, webhookID string) (int, error) {
	tag, err := q.conn.Exec(ctx, `UPDATE webhook_deliveries SET state = 'pending', failures = 0, due_at = now()
		WHERE webhook_id = $1 AND state = 'failed' AND host IS NOT NULL`, webhookID)
	if err != nil {
		return 0, err
	}
	return int(tag.RowsAffected()), q.Notify(ctx, WebhookChannel, "")
}

// DeleteOld erases the deliveries that are older than an age.
func (q deliveryStore) DeleteOld(ctx context.Context, age time.Duration) error {
	return q.exec(ctx, `DELETE FROM webhook_deliveries WHERE created_at < now() - $1::interval`, age)
}
