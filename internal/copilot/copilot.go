// Package copilot answers questions about runs and conversations from evidence, with sources.
package copilot

import (
	"context"
	"log/slog"

	"rote/db"
	"rote/internal/assistants"
	"rote/internal/library"
	"rote/internal/llm"
	"rote/internal/packs"
	"rote/internal/runner"
	"rote/internal/search"
)

// The defaults of Settings, which a zero stands for.
const (
	DefaultQueryMessages = 5
	DefaultTokenBudget   = 24_000
)

// Settings tunes a turn.
type Settings struct {
	// QueryMessages is how many of the last messages make the search's query.
	QueryMessages int
	// TokenBudget bounds a prompt.
	TokenBudget int
	// Moderation asks the endpoint about each message first.
	Moderation bool
}

// Options is what the service works with.
type Options struct {
	Log        *slog.Logger
	DB         *db.DB
	Process    *db.Process
	Model      *llm.Client
	Prices     llm.Prices
	Search     *search.Index
	Assistants *assistants.Assistants
	Runner     *runner.Runner
	Library    *library.Library
	Packs      *packs.Packs
	Settings
}

// Copilot keeps chats and answers in them.
type Copilot struct{ options Options }

// New returns the service.
func New(options Options) *Copilot { return &Copilot{options: options} }

// Start begins the work that needs no request. ctx bounds only the start.
func (c *Copilot) Start(ctx context.Context) error { return ctx.Err() }

// Close ends all work in the background. It may be called without Start.
func (c *Copilot) Close() {}
