package db

import (
	"context"

	"rote/internal/model/webhook"
)

// Announce queues a notice for each webhook that wants it, in the transaction that makes it true.
func (q webhookStore) Announce(ctx context.Context, notice webhook.Notice) error {
	// The locks leave out a webhook or a host that is being deleted, whose foreign key would fail the caller's transaction.
	// Waiting for the host could deadlock, since forgetting it needs the rows that the caller holds.
	return q.exec(ctx, `WITH queued AS (
			INSERT INTO webhook_deliveries (webhook_id, id, kind, host, subject_id, due_at)
			SELECT w.id, $1, $2, h.name, $4, now() FROM webhooks w, hosts h WHERE w.enabled AND $2 = ANY (w.events) AND h.name = $3
			FOR KEY SHARE OF w FOR KEY SHARE OF h SKIP LOCKED RETURNING id
		) SELECT pg_notify($5, '') FROM queued LIMIT 1`, NewID(), notice.Kind, notice.Host, notice.ID, WebhookChannel)
}
