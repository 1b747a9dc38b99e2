// Package runner accepts calls, queues their runs, and reports on them. Package worker performs them.
package runner

import (
	"cmp"
	"log/slog"

	"rote/db"
	"rote/internal/automate/library"
)

// DefaultMaxQueued is how many runs may wait for a worker.
const DefaultMaxQueued = 1000

// Options is what a Runner works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	Library *library.Library
	// HasModel says whether the agent can take a task.
	HasModel bool
	// A zero takes the default.
	MaxQueued int
}

// Runner is how pages, the API and other services start, read, answer and cancel runs, whichever process performs them.
type Runner struct {
	options Options
	store   *db.DB
	queue   *db.Queue
	owners  []Owner
}

// New returns the service.
func New(options Options) (*Runner, error) {
	options.MaxQueued = cmp.Or(options.MaxQueued, DefaultMaxQueued)
	queue, err := options.DB.NewQueue(db.QueueOptions{Log: options.Log})
	return &Runner{options: options, store: options.DB, queue: queue}, err
}
