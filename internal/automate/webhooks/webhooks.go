// Package webhooks tells other programs what has happened, with requests that are signed as Standard Webhooks describes.
package webhooks

import (
	"log/slog"
	"net/http"
	"time"

	"rote/db"
)

// Options is what the service works with.
type Options struct {
	Log *slog.Logger
	DB  *db.DB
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
}

// New returns the service.
func New(options Options) *Webhooks {
	w := &Webhooks{
		options: options, store: options.DB, client: *options.HTTP, timeout: 15 * time.Second,
		retries: []time.Duration{5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 7 * time.Hour, 15 * time.Hour},
	}
	// A redirect would drop the body, or hand a signed one to somebody whom no admin chose.
	w.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return w
}
