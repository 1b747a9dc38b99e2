package run

import (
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
	case WasCancelled, Rehearsed, Declined:
		return Cancelled
	case WasInterrupted, BrowserCrashed:
		return Interrupted
	default:
		return Failed
	}
}

// End returns a masked run as it is stored, with the event that closes it. Every run ends here, once.
// A failure begins with what was or may have been written, and then loses its advice, which is always to try again in some way.
// events are needed only if the run was cut off.
func End(r Run, events []Event, now time.Time) (Run, Event) {
	last := Event{Kind: EventEnded, Name: string(r.Status), Text: "Done.", Quotes: []string{}, DurationMS: r.DurationMS, Timestamp: Seconds(now)}
	if r.Failure == nil {
		return r, last
	}
	failure := new(*r.Failure)
	r.Failure = failure
	if r.CutOff() {
		r.addRecordedWrites(events)
	}
	switch {
	case r.MayHaveWritten():
		failure.reword(say.Textf("%s Check the site before running it again. %s", r.warning(), failure.Fact()), "")
	case r.CutOff():
		failure.Addf("Nothing was written.")
	}
	last.Text, last.Quotes = failure.Message, failure.Quotes
	return r, last
}

// addRecordedWrites adds what the events say that a run had sent, and notes a step that may have written unseen.
func (r *Result) addRecordedWrites(events []Event) {
	r.Writes = slices.Clone(r.Writes)
	var lastStep *int
	for i, event := range events {
		if !event.AnnouncesWrite() || event.Step == nil {
			continue
		}
		lastStep = event.Step
		if write, sent := event.write(); sent && !slices.ContainsFunc(r.Writes, write.sameCall) {
			r.Writes, r.Unsure = append(r.Writes, write.answeredIn(events[i+1:])), true
		}
	}
	if lastStep == nil {
		return
	}
	if r.Failure.Step == nil {
		r.Failure.Step = lastStep
	}
	accounted := slices.ContainsFunc(r.Writes, func(w Write) bool { return w.Step == *lastStep })
	r.Unsure = r.Unsure || !accounted
}

func (w Write) sameCall(other Write) bool {
	return w.Step == other.Step && w.Method == other.Method && w.URL == other.URL
}

// answeredIn returns the write with its last answer among some events.
func (w Write) answeredIn(events []Event) Write {
	for _, event := range events {
		if answered, found := event.write(); found && event.Kind == EventWrite && w.sameCall(answered) {
			w = answered
		}
	}
	return w
}

// warning says what a run has or may have written.
func (r Result) warning() say.Text {
	warning := say.Textf("This run may have written")
	if r.Written() == Accepted {
		warning = say.Textf("This run has already written")
	}
	var names []say.Text
	for _, write := range r.Writes {
		if write.Written() != Refused {
			names = append(names, say.Textf("%s %s (step %d)", say.Own(write.Method), write.URL, write.Step+1))
		}
	}
	if len(names) > 0 {
		warning = warning.Addf(": it sent %s", say.Join(names[:min(len(names), maxNamedWrites)], ", "))
	}
	if len(names) > maxNamedWrites {
		warning = warning.Addf(" and %d more", len(names)-maxNamedWrites)
	}
	return warning.Addf(".")
}
