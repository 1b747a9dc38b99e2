package webhooks

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

// Deliveries returns a page of a webhook's deliveries, newest first.
func (w *Webhooks) Deliveries(ctx context.Context, webhookID string, filter db.DeliveryFilter) (page paging.Page[webhook.Delivery], err error) {
	if !slices.Contains([]webhook.DeliveryState{"", webhook.DeliveryPending, webhook.DeliveryDelivered, webhook.DeliveryFailed}, filter.State) {
		return page, fault.Invalid("state", "must be pending, delivered or failed")
	}
	if _, err := w.store.Webhooks.Endpoint(ctx, webhookID); err != nil {
		return page, err
	}
	return w.store.Deliveries.List(ctx, webhookID, filter)
}

// Delivery returns one delivery.
func (w *Webhooks) Delivery(ctx context.Context, webhookID, id string) (webhook.Delivery, error) {
	return w.store.Deliveries.Get(ctx, webhookID, id)
}

// Test sends a test now, even to a webhook that is switched off, and returns it with its one attempt.
func (w *Webhooks) Test(ctx context.Context, webhookID string) (webhook.Delivery, error) {
	delivery, err := w.store.Deliveries.AddTest(ctx, webhookID)
	if err != nil {
		return delivery, err
	}
	return w.Redeliver(ctx, webhookID, delivery.ID)
}

// Redeliver makes one more attempt now, under the same id. If that fails, the delivery's state and schedule stay as they were.
func (w *Webhooks) Redeliver(ctx context.Context, webhookID, id string) (webhook.Delivery, error) {
	ctx = context.WithoutCancel(ctx) // the attempt is recorded even if the person leaves; it has its own timeout
	delivery, err := w.store.Deliveries.Get(ctx, webhookID, id)
	if err != nil {
		return delivery, err
	}
	attempt, _, err := w.send(ctx, delivery)
	if err != nil {
		return delivery, err
	}
	if err := w.store.Deliveries.RecordAttempt(ctx, delivery, attempt); err != nil {
		return delivery, err
	}
	return w.store.Deliveries.Get(ctx, webhookID, id)
}

// RedeliverFailed queues each failed delivery of a webhook again, with a whole schedule of retries, and returns their number.
func (w *Webhooks) RedeliverFailed(ctx context.Context, webhookID string) (int, error) {
	if _, err := w.store.Webhooks.Endpoint(ctx, webhookID); err != nil {
		return 0, err
	}
	return w.store.Deliveries.Requeue(ctx, webhookID)
}
