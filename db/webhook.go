package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/platform/fault"
)

// Webhook is an address that is told of some kinds of notice.
type Webhook struct {
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Events   []NoticeKind `json:"events"`
	Enabled  bool         `json:"enabled"`
	Endpoint Endpoint     `json:"-"`
	// Pending and Failed count its deliveries.
	Pending int `json:"pending"`
	Failed  int `json:"failed"`
	// Latest is the state of the newest delivery that was attempted, or empty.
	Latest    DeliveryState `json:"-"`
	CreatedAt time.Time     `json:"created_at"`
}

// Endpoint is the sealed part of a webhook.
type Endpoint struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
	// OldSecret also signs until OldUntil, so that a receiver can change over without losing a delivery.
	OldSecret string    `json:"old_secret,omitempty"`
	OldUntil  time.Time `json:"old_until,omitzero"`
}

const selectWebhooks = `SELECT w.id, w.name, w.events, w.enabled, w.endpoint, counts.*, coalesce((SELECT state FROM webhook_deliveries
		WHERE webhook_id = w.id AND attempts <> '[]' ORDER BY id DESC LIMIT 1), ''), w.created_at
	FROM webhooks w, LATERAL (SELECT count(*) FILTER (WHERE state = 'pending'), count(*) FILTER (WHERE state = 'failed' AND host IS NOT NULL)
		FROM webhook_deliveries WHERE webhook_id = w.id) counts`

func endpointPlace(webhookID string) string { return "webhook " + webhookID }

func (q *Queries) scanWebhook(row pgx.CollectableRow) (w Webhook, err error) {
	var sealed []byte
	if err = row.Scan(&w.ID, &w.Name, &w.Events, &w.Enabled, &sealed, &w.Pending, &w.Failed, &w.Latest, &w.CreatedAt); err == nil {
		err = q.openJSON(endpointPlace(w.ID), sealed, &w.Endpoint)
	}
	return w, err
}

// Webhooks lists every webhook by name.
func (q *Queries) Webhooks(ctx context.Context) ([]Webhook, error) {
	return collect(ctx, q, q.scanWebhook, selectWebhooks+` ORDER BY lower(w.name)`)
}

// Webhook returns one webhook.
func (q *Queries) Webhook(ctx context.Context, id string) (Webhook, error) {
	return one(ctx, q, "webhook", q.scanWebhook, selectWebhooks+` WHERE w.id = $1`, id)
}

// LockWebhook returns a webhook that only this transaction can change.
func (q *Queries) LockWebhook(ctx context.Context, id string) (Webhook, error) {
	return one(ctx, q, "webhook", q.scanWebhook, selectWebhooks+` WHERE w.id = $1 FOR NO KEY UPDATE OF w`, id)
}

// WebhookEndpoint returns only what sending needs.
func (q *Queries) WebhookEndpoint(ctx context.Context, id string) (endpoint Endpoint, err error) {
	sealed, err := one(ctx, q, "webhook", pgx.RowTo[[]byte], `SELECT endpoint FROM webhooks WHERE id = $1`, id)
	if err == nil {
		err = q.openJSON(endpointPlace(id), sealed, &endpoint)
	}
	return endpoint, err
}

// SaveWebhook stores a new or changed webhook.
func (q *Queries) SaveWebhook(ctx context.Context, w Webhook) error {
	sealed, err := q.sealJSON(endpointPlace(w.ID), w.Endpoint)
	if err != nil {
		return err
	}
	err = q.exec(ctx, `INSERT INTO webhooks (id, name, events, enabled, endpoint) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET name = $2, events = $3, enabled = $4, endpoint = $5`, w.ID, w.Name, w.Events, w.Enabled, sealed)
	if breaks(err, "webhooks_by_name") {
		return fault.Invalid("name", "is taken by another webhook")
	}
	return err
}

// breaks reports whether a statement was refused by the constraint of that name.
func breaks(err error, constraint string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.ConstraintName == constraint
}

// DisableWebhook switches a webhook off.
func (q *Queries) DisableWebhook(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE webhooks SET enabled = false WHERE id = $1`, id)
}

// DeleteWebhook erases a webhook with its deliveries.
func (q *Queries) DeleteWebhook(ctx context.Context, id string) error {
	_, err := one(ctx, q, "webhook", pgx.RowTo[string], `DELETE FROM webhooks WHERE id = $1 RETURNING id`, id)
	return err
}
