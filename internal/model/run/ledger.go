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
	Attempt, Number int
	// Identity is a keyed hash, which is equal for writes that do the same.
	Identity []byte
	Left     time.Time
	Outcome  WriteOutcome
	// Confirmed is set once the write's step has passed its checks.
	Confirmed bool
}

// Record is what a run keeps while it is under way: its events, its ledger of writes, and where a later run could go on.
type Record struct {
	Events []Event
	Ledger []LedgerEntry
	// Checkpoints replace those of the run's call, unless they are empty.
	Checkpoints Checkpoints
}

// IsEmpty reports whether there is nothing in it.
func (r Record) IsEmpty() bool {
	return len(r.Events) == 0 && len(r.Ledger) == 0 && r.Checkpoints.IsEmpty()
}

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

// CanBeTakenUp reports whether another attempt could do the rest, with no word from a person and no write repeated.
// That needs a checkpoint after every entry. A struck one counts too, since only a guess says that it was no write.
func (r Record) CanBeTakenUp(callNumber int) bool {
	if slices.ContainsFunc(r.Events, Event.announcesUngatedStep) {
		return false
	}
	if len(r.Ledger) == 0 {
		return len(r.Writes()) == 0
	}
	from := r.Checkpoints.Confirmed
	if from == nil || from.Address == "" || !slices.ContainsFunc(r.Ledger, func(e LedgerEntry) bool { return e.Confirmed }) {
		return false
	}
	return !slices.ContainsFunc(r.Ledger, func(e LedgerEntry) bool {
		isSettled := e.Confirmed || e.Outcome == OutcomeStruck
		return !isSettled || !from.At.Covers(Position{callNumber, e.Attempt, e.Number})
	})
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
