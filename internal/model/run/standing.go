package run

import (
	"cmp"
	"math"
	"slices"
)

// Position is a place in a call's ledger: a run of the call, an attempt at that run, and an entry of that attempt. Each counts from 1.
type Position struct {
	Run     int `json:"run"`
	Attempt int `json:"attempt"`
	Entry   int `json:"entry"`
}

// Covers reports whether another position comes no later than this one.
func (p Position) Covers(other Position) bool {
	return cmp.Or(p.Run-other.Run, p.Attempt-other.Attempt, p.Entry-other.Entry) >= 0
}

// CallWrite is a write in a call's ledger. One that Rote only suspects, because a step was cut off, has no method.
type CallWrite struct {
	Write
	At Position `json:"-"`
	// Identity is as in LedgerEntry. It is nil if the run kept no ledger.
	Identity []byte `json:"-"`
}

// Standing is what all the runs of a call have done to the site.
type Standing struct {
	// Landed are the writes that the site has confirmed, or that a person has found there. None of them leaves again.
	Landed []CallWrite
	// Doubted are those that may have landed. A person must say so before the call goes on.
	Doubted []CallWrite
	// Lost are those that a person has not found there.
	Lost []CallWrite
	// Unfinished is set if a step had one write held, and another of its own or of a later step has landed.
	Unfinished bool
}

// Try is one run of a call, with its ledger.
type Try struct {
	Run
	Ledger []LedgerEntry
}

// Tries are a call's runs, in order.
type Tries []Try

// Latest returns the last of them.
func (t Tries) Latest() Run { return t[len(t)-1].Run }

// Whole reports whether none of the call's runs has been erased.
func (t Tries) Whole() bool {
	return len(t) > 0 && t.Latest().CallNumber == len(t) && t.Latest().NextRunID == ""
}

// Standing sums up the runs' ledgers with what people have said of them.
func (t Tries) Standing() (s Standing) {
	for _, try := range t {
		if try.Call != nil && try.Call.SendAgain {
			s = Standing{}
		}
		landed, doubted := try.writes()
		switch {
		case try.Landed == nil:
			s.Doubted = append(s.Doubted, doubted...)
		case *try.Landed:
			landed = append(landed, doubted...)
		default:
			s.Lost = append(s.Lost, doubted...)
		}
		s.Landed = append(s.Landed, landed...)
		s.Unfinished = s.Unfinished || try.heldBeside(landed)
	}
	return s
}

// LastDoubted returns the last run that has doubted writes. A later run begins only once a person has answered for them.
func (t Tries) LastDoubted() (Run, bool) {
	doubted := t.Standing().Doubted
	if len(doubted) == 0 {
		return Run{}, false
	}
	return t[doubted[len(doubted)-1].At.Run-1].Run, true
}

// writes sorts a run's writes. An answer of 200 is not enough to count as landed, since a site may refuse a form in that way.
func (t Try) writes() (landed, doubted []CallWrite) {
	if t.IsRehearsal() {
		return nil, nil
	}
	for _, entry := range t.entries() {
		write := CallWrite{Write: entry.Write, At: Position{t.CallNumber, entry.Attempt, entry.Number}, Identity: entry.Identity}
		switch {
		case entry.Outcome == OutcomeStruck, entry.Outcome == OutcomeRefused:
		case entry.Confirmed, t.Status == Succeeded:
			landed = append(landed, write)
		default:
			doubted = append(doubted, write)
		}
	}
	if t.Unsure || t.stoppedFor(WriteUnanswered) && len(doubted) == 0 {
		doubted = append(doubted, t.suspectedWrite())
	}
	return landed, doubted
}

func (t Try) heldBeside(landed []CallWrite) bool {
	if !t.stoppedFor(WriteHeld) || t.Failure.Step == nil {
		return false
	}
	return slices.ContainsFunc(landed, func(w CallWrite) bool { return w.Step >= *t.Failure.Step })
}

// entries returns the run's ledger or, for a run that was stored without one, its writes as entries.
func (t Try) entries() []LedgerEntry {
	if len(t.Ledger) > 0 {
		return t.Ledger
	}
	var entries []LedgerEntry
	for i, write := range t.Writes {
		entries = append(entries, LedgerEntry{Write: write, Attempt: 1, Number: i + 1, Outcome: write.Outcome()})
	}
	return entries
}

func (t Try) suspectedWrite() CallWrite {
	write := CallWrite{Write: Write{Step: -1}, At: Position{Run: t.CallNumber, Attempt: math.MaxInt32}}
	if t.Failure != nil && t.Failure.Step != nil {
		write.Step = *t.Failure.Step
	}
	return write
}

// Answered returns the runs with a person's answer for one of them. With no answer, they are as they were.
func (t Tries) Answered(runID string, landed *bool) Tries {
	answered := slices.Clone(t)
	for i := range answered {
		if answered[i].ID == runID {
			answered[i].Landed = landed
		}
	}
	return answered
}

// Writes lists the writes that have landed, and then those that may have.
func (s Standing) Writes() []Write { return WritesOf(slices.Concat(s.Landed, s.Doubted)) }

// WritesOf returns writes of a call's ledger as people see them.
func WritesOf(all []CallWrite) []Write {
	writes := []Write{}
	for _, write := range all {
		writes = append(writes, write.Write)
	}
	return writes
}

// CallState is where a call stands.
type CallState string

// The states of a call.
const (
	CallDone    CallState = "done"
	CallWorking CallState = "working"
	// CallInDoubt goes on only once a person has said whether a write landed.
	CallInDoubt CallState = "in_doubt"
	// CallStopped can be tried again.
	CallStopped CallState = "stopped"
)

// State says where the call stands.
func (t Tries) State() CallState {
	switch latest := t.Latest(); {
	case latest.Status == Succeeded, latest.MarkedDone:
		return CallDone
	case !latest.Status.Ended() && !latest.AsksOutcome:
		return CallWorking
	case len(t.Standing().Doubted) > 0:
		return CallInDoubt
	}
	return CallStopped
}
