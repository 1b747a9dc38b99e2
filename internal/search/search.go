// Package search indexes documents and finds the passages that answer a question.
package search

import (
	"context"
	"log/slog"
	"net/http"

	"rote/db"
	"rote/internal/assistants"
	"rote/internal/llm"
)

// Options is what the service works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	// HTTP goes through the address guard.
	HTTP       *http.Client
	Assistants *assistants.Assistants
	Model      *llm.Client
	// EmbeddingModel is empty for no embeddings.
	EmbeddingModel string
}

// Index holds Rote's manual and builders' documents.
type Index struct{ options Options }

// New returns the service.
func New(options Options) *Index { return &Index{options: options} }

// Start begins the work that needs no request. ctx bounds only the start.
func (i *Index) Start(ctx context.Context) error { return ctx.Err() }

// Close ends all work in the background. It may be called without Start.
func (i *Index) Close() {}
