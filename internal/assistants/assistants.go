// Package assistants is the service that keeps builders' projects: their files, logs and conversations.
package assistants

import (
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
}

// Assistants holds every assistant.
type Assistants struct{ options Options }

// New returns the service.
func New(options Options) *Assistants { return &Assistants{options: options} }
