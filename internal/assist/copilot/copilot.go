// Package copilot answers questions about runs and conversations from evidence, with sources.
package copilot

import (
	"cmp"
	"context"
	"log/slog"
	"sync"

	"rote/db"
	"rote/internal/assist/assistants"
	"rote/internal/assist/door"
	"rote/internal/assist/search"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/platform/llm"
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
	Door       *door.Door
	Prices     llm.Prices
	Search     *search.Index
	Assistants *assistants.Assistants
	Runner     *runner.Runner
	Library    *library.Library
	Packs      *packs.Packs
	Settings
}

// Copilot keeps chats and answers in them. A chat belongs to the person or token in a call's context, and to no one else.
type Copilot struct {
	options Options
	store   *db.DB

	mu      sync.Mutex
	writing map[string]*liveAnswer
	closed  bool
	writers sync.WaitGroup
}

// New returns the service.
func New(options Options) *Copilot {
	options.QueryMessages = cmp.Or(max(options.QueryMessages, 0), DefaultQueryMessages)
	options.TokenBudget = cmp.Or(max(options.TokenBudget, 0), DefaultTokenBudget)
	return &Copilot{options: options, store: options.DB, writing: map[string]*liveAnswer{}}
}

// HasModel reports whether answers come from a model.
func (c *Copilot) HasModel() bool { return c.options.Door.HasModel() }

// Start clears the chats whose origins were deleted while nothing cleared them. An answer whose process has died is ended by
// whoever next reads it.
func (c *Copilot) Start(ctx context.Context) error {
	return c.store.Tx(ctx, func(q *db.Queries) error { return q.Chats.ClearAll(ctx) })
}

// Close ends the answers that are being written, each as a failure that keeps its text and offers a retry.
func (c *Copilot) Close() {
	c.mu.Lock()
	c.closed = true
	for _, answer := range c.writing {
		answer.cancel(errInterrupted)
	}
	c.mu.Unlock()
	c.writers.Wait()
}
