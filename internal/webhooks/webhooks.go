// Package webhooks tells other programs what has happened, with signed requests.
package webhooks

import (
	"context"
	"log/slog"
	"net/http"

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
type Webhooks struct{ options Options }

// New returns the service.
func New(options Options) *Webhooks { return &Webhooks{options: options} }

// Start begins the work that needs no request. ctx bounds only the start.
func (w *Webhooks) Start(ctx context.Context) error { return ctx.Err() }

// Close ends all work in the background. It may be called without Start.
func (w *Webhooks) Close() {}
