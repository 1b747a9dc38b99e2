package worker

import (
	"slices"
	"time"

	"rote/internal/model/run"
)

// Enter adds a write that is about to leave to the run's ledger, and returns its number. It is stored with the next events.
func (j *journal) Enter(write run.Write, identity string) int {
	j.mu.Lock()
	defer j.mu.Unlock()
	write.URL = j.masker.Mask(write.URL)
	entry := run.LedgerEntry{
		Write: write, Number: len(j.ledger) + 1, Identity: j.store.Runs.WriteIdentity(identity), Left: time.Now(), Outcome: write.Outcome(),
	}
	j.ledger = append(j.ledger, entry)
	j.queueEntry(entry)
	return entry.Number
}

// Settle gives an entry the site's answer.
func (j *journal) Settle(number int, answered run.Write) {
	j.mu.Lock()
	defer j.mu.Unlock()
	entry := &j.ledger[number-1]
	if entry.Status == answered.Status && entry.Redirected == answered.Redirected && entry.Outcome == answered.Outcome() {
		return
	}
	entry.Status, entry.Redirected, entry.Outcome = answered.Status, answered.Redirected, answered.Outcome()
	j.queueEntry(*entry)
}

// Strike marks an entry as no write.
func (j *journal) Strike(number int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if entry := &j.ledger[number-1]; entry.Outcome != run.OutcomeStruck {
		entry.Outcome = run.OutcomeStruck
		j.queueEntry(*entry)
	}
}

// Confirm notes that an entry's step has passed its checks.
func (j *journal) Confirm(number int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if entry := &j.ledger[number-1]; !entry.Confirmed {
		entry.Confirmed = true
		j.queueEntry(*entry)
	}
}

// queueEntry puts an entry's latest state into the next batch. The caller holds the lock.
func (j *journal) queueEntry(entry run.LedgerEntry) {
	if j.closed {
		return
	}
	j.waiting.Ledger = slices.DeleteFunc(j.waiting.Ledger, func(e run.LedgerEntry) bool { return e.Number == entry.Number })
	j.waiting.Ledger = append(j.waiting.Ledger, entry)
	j.commitSoon()
}
