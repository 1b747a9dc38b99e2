// Package batches runs one skill over the rows of a spreadsheet, and never does a row twice.
//
// All state is in the database. Every change is made under the host's lock, and a row's run is queued
// in the transaction that marks the row as running, so any process can go on where another stopped.
package batches

import (
	"context"
	"slices"
	"time"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

// pollInterval bounds how long a lost notification goes unseen.
const pollInterval = 2 * time.Second

// Options is what the service works with.
type Options struct {
	DB      *db.DB
	Process *db.Process
	Runner  *runner.Runner
	// Workers says how many runs all processes together work on at once.
	Workers func() int
}

// Batches keeps batches and hands their rows to the runner.
type Batches struct {
	options Options
	store   *db.DB
	runner  *runner.Runner
}

// New returns the service.
func New(options Options) *Batches {
	b := &Batches{options: options, store: options.DB, runner: options.Runner}
	options.Runner.AddOwner(b)
	return b
}

// Get returns one batch.
func (b *Batches) Get(ctx context.Context, id string) (batch.Batch, error) {
	return b.store.Batches.Get(ctx, id)
}

// OfRun returns the id of the batch that a run is a row of, or "".
func (b *Batches) OfRun(ctx context.Context, runID string) (string, error) {
	return b.store.Batches.OfRun(ctx, runID)
}

// List returns a page of batches, newest first.
func (b *Batches) List(ctx context.Context, filter db.BatchFilter) (page paging.Page[batch.Batch], err error) {
	if filter.Host != "" {
		if filter.Host, err = skill.ParseHost(filter.Host); err != nil {
			return page, err
		}
	}
	if !slices.Contains([]batch.Status{"", batch.Draft, batch.Running, batch.Paused, batch.Finished, batch.Cancelled}, filter.Status) {
		return page, fault.Invalid("status", "must be draft, running, paused, finished or cancelled")
	}
	return b.store.Batches.List(ctx, filter)
}

// Busy reports whether a batch will change with nobody touching it.
func Busy(b batch.Batch) bool { return b.Status == batch.Running || b.Counts.Running > 0 }

// Watch signals each change to a batch, in whichever process, until stop is called. Changes that come quickly share a signal.
func (b *Batches) Watch(id string) (changed <-chan struct{}, stop func()) {
	return b.options.Process.Signal(db.BatchChannel, id)
}

// Wait returns a batch once it is no longer busy, or as it stands after the longest wait.
func (b *Batches) Wait(ctx context.Context, id string, longest time.Duration) (batch.Batch, error) {
	changed, stop := b.Watch(id)
	defer stop()
	for deadline := time.Now().Add(longest); ; {
		batch, err := b.Get(ctx, id)
		if err != nil || !Busy(batch) || !time.Now().Before(deadline) {
			return batch, err
		}
		select {
		case <-changed:
		case <-time.After(min(time.Until(deadline), pollInterval)):
		case <-ctx.Done():
			return batch, ctx.Err()
		}
	}
}

// change edits a batch, without its counts, in one transaction under its host's lock. It then finishes the batch if no row is left.
func (b *Batches) change(ctx context.Context, id string, edit func(q *db.Queries, batch *batch.Batch) error) error {
	return b.store.Tx(ctx, func(q *db.Queries) error { return changeIn(ctx, q, id, edit) })
}

func changeIn(ctx context.Context, q *db.Queries, id string, edit func(q *db.Queries, batch *batch.Batch) error) error {
	b, err := q.Batches.GetUncounted(ctx, id)
	if err != nil {
		return err
	}
	if err := q.Hosts.Lock(ctx, b.Host); err != nil {
		return err
	}
	if b, err = q.Batches.GetUncounted(ctx, id); err != nil {
		return err
	}
	if err := edit(q, &b); err != nil {
		return err
	}
	if b.Status != batch.Running && b.Status != batch.Paused {
		return q.Batches.Save(ctx, b)
	}
	left, err := q.Batches.HasRows(ctx, id, batch.RowPending, batch.RowRunning)
	if err != nil {
		return err
	}
	if left {
		return q.Batches.Save(ctx, b)
	}
	b.Status, b.Why = batch.Finished, ""
	if err := q.Batches.Save(ctx, b); err != nil {
		return err
	}
	return q.Webhooks.Announce(ctx, webhook.Notice{Kind: webhook.BatchFinished, Host: b.Host, ID: id})
}

func conflict(format string, args ...any) error {
	return fault.New(fault.KindConflict, format, args...)
}
