package run

import (
	"cmp"
	"slices"
	"time"

	"rote/internal/model/say"
)

// maxNamedWrites bounds the writes that a message names. The run lists them all.
const maxNamedWrites = 5

// ErrCancelled is the failure of a run that somebody has cancelled.
var ErrCancelled = Fail(WasCancelled, "The run was cancelled.")

// Status is how a run ends that has stopped for this reason.
func (r Reason) Status() Status {
	switch r {
	case WasCancelled, Rehearsed, Declined, AccessLost:
		return Cancelled
	case WasInterrupted, BrowserCrashed:
		return Interrupted
	default:
		return Failed
	}
}

// End returns a masked run as it is stored, with the event that closes it. Every run ends here, once.
// A failure begins with what was or may have been written, and then loses its advice, which is always to try again in some way.
// The record is needed only if the run was cut off.
func End(r Run, record Record, now time.Time) (Run, Event) {
	last := Event{Kind: EventEnded, Name: string(r.Status), Text: "Done.", Quotes: []string{}, DurationMS: r.DurationMS, Timestamp: Seconds(now)}
	if r.Failure == nil {
		return r, last
	}
	failure := new(*r.Failure)
	r.Failure = failure
	if r.CutOff() {
		r.takeWritesFrom(record)
	}
	switch {
	case failure.Reason == CannotGoOn:
		failure.reword(say.Textf("%s %s", r.warning(), failure.Fact()), "")
	case r.MayHaveWritten():
		failure.reword(say.Textf("%s Check the site before starting the task anew. %s", r.warning(), failure.Fact()), "")
	case r.CutOff(), failure.Reason == Declined:
		failure.Addf("Nothing was written.")
	}
	last.Text, last.Quotes = failure.Message, failure.Quotes
	return r, last
}

// takeWritesFrom lists the writes of a run that was cut off as its ledger has them, and notes a step that may have written unseen.
func (r *Result) takeWritesFrom(record Record) {
	if writes := record.Writes(); len(writes) > 0 {
		r.Writes = writes
	}
	step := record.lastUngatedStep()
	if step != nil && !slices.ContainsFunc(r.Writes, func(w Write) bool { return w.Step == *step }) {
		r.Unsure = true
	}
	for _, write := range r.Writes {
		if write.Step >= 0 && (step == nil || write.Step > *step) {
			step = new(write.Step)
		}
	}
	r.Failure.Step = cmp.Or(r.Failure.Step, step)
}

// warning says what a run and those before it have or may have written.
func (r Result) warning() say.Text {
	earlier := say.Textf("An earlier run of this call has written, or may have%s.", NameWrites(r.EarlierWrites))
	own := say.Textf("This run may have written%s.", NameWrites(r.Writes))
	if r.Written() == Accepted {
		own = say.Textf("This run has already written%s.", NameWrites(r.Writes))
	}
	switch {
	case len(r.EarlierWrites) == 0:
		return own
	case r.Written() < Unknown:
		return earlier
	}
	return say.Textf("%s %s", earlier, own)
}

// NameWrites ends a sentence about a run with the writes that the site did not refuse. It is empty if Rote saw none leave.
func NameWrites(writes []Write) say.Text {
	var names []say.Text
	for _, write := range writes {
		if write.Method != "" && write.Written() != Refused {
			names = append(names, say.Textf("%s %s (step %d)", say.Own(write.Method), write.URL, write.Step+1))
		}
	}
	if len(names) == 0 {
		return say.Text{}
	}
	named := say.Textf(": it sent %s", say.Join(names[:min(len(names), maxNamedWrites)], ", "))
	if len(names) > maxNamedWrites {
		return named.Addf(" and %d more", len(names)-maxNamedWrites)
	}
	return named
}
