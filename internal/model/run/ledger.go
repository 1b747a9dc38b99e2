package run

import (
	"slices"
	"time"
)

// WriteOutcome is what the ledger knows of a request that was let out as a write.
type WriteOutcome string

// The outcomes of a ledger's entry.
const (
	// OutcomeUnknown is that of a write from the moment that it leaves, until an answer says more.
	OutcomeUnknown  WriteOutcome = "unknown"
	OutcomeAccepted WriteOutcome = "accepted"
	OutcomeRefused  WriteOutcome = "refused"
	// OutcomeStruck is that of a request which turned out to be no write.
	OutcomeStruck WriteOutcome = "struck"
)

// Outcome is what the site's status says of the write.
func (w Write) Outcome() WriteOutcome {
	switch w.Written() {
	case Accepted:
		return OutcomeAccepted
	case Refused:
		return OutcomeRefused
	default:
		return OutcomeUnknown
	}
}

// LedgerEntry is one write in a run's ledger. Its address is masked.
type LedgerEntry struct {
	Write
	// Number counts the entries of one attempt at the run, from 1.
	Number int
	// Identity is a keyed hash, which is equal for writes that do the same.
	Identity []byte
	Left     time.Time
	Outcome  WriteOutcome
}

// Record is what a run keeps while it is under way: its events, and its ledger of writes.
type Record struct {
	Events []Event
	Ledger []LedgerEntry
}

// IsEmpty reports whether there is nothing in it.
func (r Record) IsEmpty() bool { return len(r.Events) == 0 && len(r.Ledger) == 0 }

// Writes lists the writes that have left, in order.
func (r Record) Writes() []Write {
	if len(r.Ledger) == 0 {
		return writesInEvents(r.Events)
	}
	var writes []Write
	for _, entry := range r.Ledger {
		if entry.Outcome != OutcomeStruck {
			writes = append(writes, entry.Write)
		}
	}
	return writes
}

// MayHaveWritten reports whether a write has left, or a step has begun that may write where the gate does not see it.
func (r Record) MayHaveWritten() bool {
	return len(r.Writes()) > 0 || slices.ContainsFunc(r.Events, Event.announcesUngatedStep)
}

// lastUngatedStep returns the last step that may have written where the gate does not see it, or nil.
func (r Record) lastUngatedStep() *int {
	for _, event := range slices.Backward(r.Events) {
		if event.announcesUngatedStep() && event.Step != nil {
			return event.Step
		}
	}
	return nil
}

// DoubtedStep returns the step whose writes cannot count as accepted whatever their status, because the page said no or the
// answer was not whole. It is nil if there is none.
func (r Result) DoubtedStep() *int {
	if r.stoppedFor(WriteRefused, WriteUnanswered) {
		return r.Failure.Step
	}
	return nil
}
