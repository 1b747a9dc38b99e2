package webhooks

import (
	"context"
	"net/http"
	"slices"
	"time"

	"rote/db"
	"rote/internal/platform/fault"
)

const (
	// lease is how long other processes leave a claimed delivery alone. It is well above an attempt's timeout.
	lease = time.Minute
	// pollInterval finds what no notification told of: a retry, a lapsed lease, or a notification that was lost.
	pollInterval = 2 * time.Second
	// KeptDays is how long a delivery stays in its webhook's list.
	KeptDays = 30
)

// dispatch sends what is due, one delivery at a time to each webhook, so that a slow receiver holds up no other.
func (w *Webhooks) dispatch(ctx context.Context) {
	wake, finished := make(chan struct{}, 1), make(chan string)
	defer w.options.Process.Listen(db.WebhookChannel, "", func(string) {
		select {
		case wake <- struct{}{}:
		default:
		}
	})()
	var busy []string
	for {
		delivery, err := w.store.ClaimDelivery(ctx, busy, lease)
		if err == nil {
			busy = append(busy, delivery.WebhookID)
			w.working.Go(func() {
				w.report(ctx, "a webhook's delivery was not settled", w.deliver(ctx, delivery))
				select {
				case finished <- delivery.WebhookID:
				case <-ctx.Done():
				}
			})
			continue
		}
		w.report(ctx, "looking for webhook deliveries", err)
		select {
		case id := <-finished:
			busy = slices.DeleteFunc(busy, func(other string) bool { return other == id })
		case <-wake:
		case <-time.After(min(pollInterval, w.retries[0])):
		case <-ctx.Done():
			return
		}
	}
}

// deliver makes one attempt at a claimed delivery, and decides when the next is due.
func (w *Webhooks) deliver(ctx context.Context, delivery db.Delivery) error {
	attempt, retryAfter, err := w.send(ctx, delivery)
	if err != nil {
		return err
	}
	// An answer that came is recorded even while Rote stops, or the receiver would be told twice.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	var wait *time.Duration
	if attempt.Status == http.StatusGone {
		if err := w.store.DisableWebhook(ctx, delivery.WebhookID); err != nil {
			return err
		}
	} else if delivery.Failures < len(w.retries) {
		wait = new(max(w.retries[delivery.Failures], retryAfter))
	}
	return w.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.RecordAttempt(ctx, delivery, attempt); err != nil || attempt.Problem == "" {
			return err
		}
		w.options.Log.Warn("a webhook's delivery failed", "webhook", delivery.WebhookID, "delivery", delivery.ID, "problem", attempt.Problem, "again", wait != nil)
		return q.PutOffDelivery(ctx, delivery, wait)
	})
}

func (w *Webhooks) prune(ctx context.Context) {
	for {
		w.report(ctx, "erasing old webhook deliveries", w.store.DeleteOldDeliveries(ctx, KeptDays*24*time.Hour))
		select {
		case <-time.After(time.Hour):
		case <-ctx.Done():
			return
		}
	}
}

// report logs an error of the background work, unless Rote is stopping or the thing worked on is gone.
func (w *Webhooks) report(ctx context.Context, message string, err error) {
	if err != nil && ctx.Err() == nil && !fault.Is(err, fault.KindNotFound) {
		w.options.Log.Error(message, "error", err)
	}
}
