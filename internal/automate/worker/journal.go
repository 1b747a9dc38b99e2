package worker

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/platform/secret"
)

// gather is how long an event may wait for others, so that a quick replay costs few transactions.
const gather = 100 * time.Millisecond

// journal stores a run's events and its ledger of writes in the background, masked and in order.
type journal struct {
	store *db.DB
	runID string
	// position says which attempt at which of its call's runs this is.
	position run.Position
	masker   *secret.Masker
	// ctx outlives the run's own, so that a cancelled run still has its events.
	ctx context.Context
	// lost is called if events cannot be stored. A run without a record must not go on.
	lost func(error)
	// gated is set while the steps are known to write only through the gate.
	gated atomic.Bool

	// storing makes batches take turns.
	storing sync.Mutex
	mu      sync.Mutex
	waiting run.Record
	// ledger has every entry of this attempt, stored or not.
	ledger []run.LedgerEntry
	// checkpoints are the latest, and host is that of the session which marks them.
	checkpoints run.Checkpoints
	host        string
	timer       *time.Timer
	closed      bool
	err         error
}

// Add appends an event. One that announces a write is stored at once, since a step is about to wait for it.
func (j *journal) Add(event run.RawEvent) {
	announces := event.Kind == run.EventWriting && event.Name != run.Sending
	if announces && j.gated.Load() {
		event.Name = run.Gated
	}
	j.append(event)
	if announces && event.Name != run.Gated {
		_ = j.Commit(j.ctx) // the step may write past the gate, so it waits here; a failure reaches lost
	}
}

func (j *journal) append(event run.RawEvent) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return
	}
	j.waiting.Events = append(j.waiting.Events, event.Masked(j.masker.Mask, time.Now()))
	j.commitSoon()
	if event.Kind == run.EventWriting {
		j.timer.Reset(0)
	}
}

// commitSoon has what is waiting stored before long. The caller holds the lock.
func (j *journal) commitSoon() {
	if j.timer == nil {
		j.timer = time.AfterFunc(gather, func() { _ = j.Commit(j.ctx) }) // a failure reaches lost
	}
}

// Commit returns once every event and entry so far is stored.
func (j *journal) Commit(context.Context) error {
	j.storing.Lock()
	defer j.storing.Unlock()
	if j.err != nil {
		return j.err
	}
	if batch := j.take(false); !batch.IsEmpty() {
		ctx, cancel := context.WithTimeout(j.ctx, db.Lease/2)
		defer cancel()
		// An answer that comes late, as to a process that was frozen, no longer shows that the run is this worker's.
		if j.err = cmp.Or(j.store.Runs.AddRecord(ctx, j.runID, j.position.Attempt, batch), ctx.Err()); j.err != nil {
			j.lost(j.err)
		}
	}
	return j.err
}

// close returns what is not stored yet, for the run's last transaction. Nothing can be committed afterwards.
func (j *journal) close() run.Record {
	j.storing.Lock()
	defer j.storing.Unlock()
	j.err = db.ErrRunEnded
	return j.take(true)
}

func (j *journal) take(last bool) run.Record {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.timer != nil {
		j.timer.Stop()
	}
	batch := j.waiting
	j.waiting, j.timer, j.closed = run.Record{}, nil, last
	return batch
}
