// Package batches runs one skill over the rows of a spreadsheet, and never does a row twice.
package batches

import (
	"context"
	"log/slog"

	"rote/db"
	"rote/internal/library"
	"rote/internal/runner"
)

// Options is what the service works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	Library *library.Library
	Runner  *runner.Runner
}

// Batches keeps batches and hands their rows to the runner.
type Batches struct{ options Options }

// New returns the service.
func New(options Options) *Batches { return &Batches{options: options} }

// Start begins the work that needs no request. ctx bounds only the start.
func (b *Batches) Start(ctx context.Context) error { return ctx.Err() }

// Close ends all work in the background. It may be called without Start.
func (b *Batches) Close() {}
