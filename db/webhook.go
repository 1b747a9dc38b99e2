package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

const selectWebhooks = `SELECT w.id, w.name, w.events, w.enabled, w.endpoint, counts.*, coalesce((SELECT state FROM webhook_deliveries
		WHERE webhook_id = w.id AND attempts <> '[]' ORDER BY id DESC LIMIT 1), ''), w.created_at
	FROM webhooks w, LATERAL (SELECT count(*) FILTER (WHERE state = 'pending'), count(*) FILTER (WHERE state = 'failed' AND host IS NOT NULL)
		FROM webhook_deliveries WHERE webhook_id = w.id) counts`

func endpointPlace(webhookID string) string { return "webhook " + webhookID }

func (q webhookStore) scanWebhook(row pgx.CollectableRow) (w webhook.Webhook, err error) {
	var sealed []byte
	if err = row.Scan(&w.ID, &w.Name, &w.Events, &w.Enabled, &sealed, &w.Pending, &w.Failed, &w.Latest, &w.CreatedAt); err == nil {
		err = q.openJSON(endpointPlace(w.ID), sealed, &w.Endpoint)
	}
	return w, err
}

// All lists every webhook by name.
func (q webhookStore) All(ctx context.Context) ([]webhook.Webhook, error) {
	return collect(ctx, q, q.scanWebhook, selectWebhooks+` ORDER BY lower(w.name)`)
}

// Get returns one webhook.
func (q webhookStore) Get(ctx context.Context, id string) (webhook.Webhook, error) {
	return one(ctx, q, "webhook", q.scanWebhook, selectWebhooks+` WHERE w.id = $1`, id)
}

// Lock returns a webhook that only this transaction can change.
func (q webhookStore) Lock(ctx context.Context, id string) (webhook.Webhook, error) {
	return one(ctx, q, "webhook", q.scanWebhook, selectWebhooks+` WHERE w.id = $1 FOR NO KEY UPDATE OF w`, id)
}

// Endpoint returns only what sending needs.
func (q webhookStore) Endpoint(ctx context.Context, id string) (endpoint webhook.Endpoint, err error) {
	sealed, err := one(ctx, q, "webhook", pgx.RowTo[[]byte], `SELECT endpoint FROM webhooks WHERE id = $1`, id)
	if err == nil {
		err = q.openJSON(endpointPlace(id), sealed, &endpoint)
	}
	return endpoint, err
}

// Save stores a new or changed webhook.
func (q webhookStore) Save(ctx context.Context, w webhook.Webhook) error {
	sealed := q.sealed(endpointPlace(w.ID), w.Endpoint)
	err := q.exec(ctx, `INSERT INTO webhooks (id, name, events, enabled, endpoint) VALUES ($1, $2, $3, $4, $5)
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

// Disable switches a webhook off.
func (q webhookStore) Disable(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE webhooks SET enabled = false WHERE id = $1`, id)
}

// Delete erases a webhook with its deliveries.
func (q webhookStore) Delete(ctx context.Context, id string) error {
	_, err := one(ctx, q, "webhook", pgx.RowTo[string], `DELETE FROM webhooks WHERE id = $1 RETURNING id`, id)
	return err
}
