package webhooks

import (
	"context"
	"errors"
	"net/http"
	"time"

	"rote/db"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
	"rote/internal/platform/retry"
)

const (
	// postponement is how long a delivery that Rote could not prepare stands aside for the others.
	postponement = time.Minute
	// pollInterval finds what no notification told of: a retry, or a notification that was lost.
	pollInterval = 2 * time.Second
	// recordAgain is the pause between tries to store an attempt.
	recordAgain = time.Second
	// KeptDays is how long a delivery stays in its webhook's list.
	KeptDays = 30
)

// DeliveryJob sends what is due, one delivery at a time to each webhook, so that a slow receiver holds up no other.
func (w *Webhooks) DeliveryJob() db.Job {
	return db.Job{
		Name: "deliver to webhook", Channels: []string{db.WebhookChannel}, Every: min(pollInterval, w.retries[0]),
		Due:  w.store.Deliveries.DueWebhooks,
		Work: func(ctx context.Context, id string) error { return fault.IgnoreNotFound(w.deliverNext(ctx, id)) },
	}
}

// PruneJob erases the deliveries that are older than KeptDays.
func (w *Webhooks) PruneJob() db.Job {
	return db.Job{
		Name: "erase old deliveries", Every: time.Hour,
		Work: func(ctx context.Context, _ string) error {
			return w.store.Deliveries.DeleteOld(ctx, KeptDays*24*time.Hour)
		},
	}
}

// deliverNext makes one attempt at a webhook's next delivery, and decides when that is due again.
func (w *Webhooks) deliverNext(ctx context.Context, webhookID string) error {
	delivery, err := w.store.Deliveries.Due(ctx, webhookID)
	if err != nil {
		return err
	}
	attempt, retryAfter, err := w.send(ctx, delivery)
	if err != nil {
		return errors.Join(err, w.store.Deliveries.Postpone(ctx, delivery, postponement))
	}
	// An answer that came is held until it can be stored, or the receiver would be told twice.
	for {
		err := fault.IgnoreNotFound(w.record(ctx, delivery, attempt, retryAfter))
		if err == nil || ctx.Err() != nil {
			return err
		}
		w.options.Log.Warn("cannot store a webhook's answer; trying again", "webhook", webhookID, "delivery", delivery.ID, "error", err)
		_ = retry.Sleep(ctx, recordAgain)
	}
}

// record stores an attempt and its consequences, even while Rote stops.
func (w *Webhooks) record(ctx context.Context, delivery webhook.Delivery, attempt webhook.DeliveryAttempt, retryAfter time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	var wait *time.Duration
	if attempt.Status == http.StatusGone {
		if err := w.store.Webhooks.Disable(ctx, delivery.WebhookID); err != nil {
			return err
		}
	} else if delivery.Failures < len(w.retries) {
		wait = new(max(w.retries[delivery.Failures], retryAfter))
	}
	return w.store.Tx(ctx, func(q *db.Queries) error {
		// The webhook may have more that is due.
		if err := q.Notify(ctx, db.WebhookChannel, ""); err != nil {
			return err
		}
		if err := q.Deliveries.RecordAttempt(ctx, delivery, attempt); err != nil || attempt.Problem == "" {
			return err
		}
		w.options.Log.Warn("a webhook's delivery failed", "webhook", delivery.WebhookID, "delivery", delivery.ID, "problem", attempt.Problem, "again", wait != nil)
		return q.Deliveries.PutOff(ctx, delivery, wait)
	})
}
