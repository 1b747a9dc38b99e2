package run

import "slices"

// statusRequestTimeout is the one 4xx answer that does not turn a write down.
const statusRequestTimeout = 408

// Write is a write that left the browser.
type Write struct {
	Step   int    `json:"step"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is the site's final answer, or 0 if none came. Such a write may still have landed.
	Status int `json:"status"`
	// Redirected is set if the first answer was a redirect, so that Status is that of the page that it led to.
	Redirected bool `json:"redirected,omitempty"`
}

// Written is what is known to have come of writes. Of several writes, the greatest value holds for all.
type Written int

// What can have come of writes.
const (
	NothingSent Written = iota
	// Refused means that the site turned each write down, so that nothing has changed.
	Refused
	// Unknown means that a write may have landed.
	Unknown
	// Accepted means that a write has landed.
	Accepted
)

// Written says what came of the write. A server that fails or gives up waiting may have done the work first.
func (w Write) Written() Written {
	switch class := w.Status / 100; {
	case class == 2, class == 3:
		return Accepted
	case class == 4 && w.Status != statusRequestTimeout && !w.Redirected:
		return Refused
	}
	return Unknown
}

// Written says what came of a run's writes.
func (r Result) Written() Written {
	written := NothingSent
	if r.Unsure || r.stoppedFor(WriteUnanswered) {
		written = Unknown
	}
	for _, write := range r.Writes {
		one := write.Written()
		if one == Accepted && r.stoppedFor(WriteRefused) && r.Failure.isAt(write.Step) {
			one = Unknown // the status says yes, and the page says no
		}
		written = max(written, one)
	}
	return written
}

// MayHaveWritten reports whether a new call of the task could repeat a change that this call has made on the site.
func (r Result) MayHaveWritten() bool { return r.Written() >= Unknown || len(r.EarlierWrites) > 0 }

// LastWriteFailed reports whether there is a last write, and the site did not accept it.
func (r Result) LastWriteFailed() bool {
	return len(r.Writes) > 0 && r.Writes[len(r.Writes)-1].Written() != Accepted
}

// CutOff reports whether the run ended with no chance to account for its last step.
func (r Result) CutOff() bool {
	return r.stoppedFor(WasInterrupted, WasCancelled, BrowserCrashed, TimedOut, Internal)
}

func (r Result) stoppedFor(reasons ...Reason) bool {
	return r.Failure != nil && slices.Contains(reasons, r.Failure.Reason)
}
