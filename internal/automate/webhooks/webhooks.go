// Package webhooks tells other programs what has happened, with requests that are signed as Standard Webhooks describes.
package webhooks

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"rote/db"
)

// Options is what the service works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	// HTTP goes through the address guard.
	HTTP *http.Client
	// PublicURL is where people reach Rote, with no slash at its end.
	PublicURL string
}

// Webhooks keeps endpoints and delivers to them.
type Webhooks struct {
	options Options
	store   *db.DB
	client  http.Client
	// retries are the waits after each failed attempt, and timeout is the longest wait for an answer.
	retries []time.Duration
	timeout time.Duration

	stop    context.CancelFunc
	working sync.WaitGroup
}

// New returns the service.
func New(options Options) *Webhooks {
	w := &Webhooks{
		options: options, store: options.DB, client: *options.HTTP, stop: func() {}, timeout: 15 * time.Second,
		retries: []time.Duration{5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 7 * time.Hour, 15 * time.Hour},
	}
	// A redirect would drop the body, or hand a signed one to somebody whom no admin chose.
	w.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return w
}

// Start begins the work that needs no request. ctx bounds only the start.
func (w *Webhooks) Start(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, w.stop = context.WithCancel(context.WithoutCancel(ctx))
	w.working.Go(func() { w.dispatch(ctx) })
	w.working.Go(func() { w.prune(ctx) })
	return nil
}

// Close ends all work in the background. A delivery that it cuts off is sent again later. It may be called without Start.
func (w *Webhooks) Close() {
	w.stop()
	w.working.Wait()
}
