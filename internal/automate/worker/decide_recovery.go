package worker

import (
	"net/http"
	"slices"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// MaxAttempts bounds how often a run is started, since it may be the run that kills its worker.
const MaxAttempts = 3

var (
	errWorkerLost = run.Fail(run.WasInterrupted, "The run's worker stopped, or lost the database, while the run was under way.")
	errOwnerLost  = run.Fail(run.WasInterrupted, "The only process that could take this run stopped before it began. A memory-only skill goes with its process, and must be taught again.")
)

// recoveryOf says why an attempt that nobody attends is over, and whether its run gets another.
func recoveryOf(missed db.Attempt, record run.Record) (why *run.Failure, again bool) {
	switch {
	case missed.CancelAsked:
		return run.ErrCancelled, false
	case missed.Status == run.Queued:
		return errOwnerLost, false
	}
	return errWorkerLost, repeatable(missed, record)
}

// repeatable reports whether another attempt at a run would repeat no write, no person's work and no call to the model.
func repeatable(attempt db.Attempt, record run.Record) bool {
	if attempt.Number >= MaxAttempts || attempt.Pinned || attempt.CancelAsked || !record.CanBeTakenUp(attempt.CallNumber) {
		return false
	}
	return !slices.ContainsFunc(record.Events, func(event run.Event) bool {
		return event.Kind == run.EventWaiting && event.Name != run.OutcomeQuestion || event.Kind == run.EventModel
	})
}

// endsInWriteOrRead reports whether learned steps end in a write or a read. Other steps may do their work where the gate
// does not see it, as through a link or a WebSocket.
func endsInWriteOrRead(steps []skill.Step) bool {
	if lacksEffects(steps) || slices.ContainsFunc(steps, mayBeUnknownLink) {
		return false
	}
	for _, step := range slices.Backward(steps) {
		if step.Effect.Wrote() || step.Action.Has(skill.Outputs) {
			return true
		}
		if step.Action.Has(skill.Submits) {
			return false
		}
	}
	return false
}

// mayBeUnknownLink reports whether a step may write by a link, which an effect from before contracts does not say.
func mayBeUnknownLink(step skill.Step) bool {
	return !step.Studied() && step.Action.Has(skill.Submits) && !step.Effect.Wrote()
}

// lacksEffects reports whether some step has yet to learn what it does.
func lacksEffects(steps []skill.Step) bool {
	return slices.ContainsFunc(steps, func(s skill.Step) bool { return s.Effect == nil })
}

// refusedCredentials reports whether a failed renewal sent them to a site that was well.
func refusedCredentials(renewal run.Run) bool {
	if renewal.Status != run.Failed {
		return false
	}
	if slices.Contains([]run.Reason{run.SiteUnreachable, run.WriteUnanswered, run.TimedOut, run.Internal}, renewal.Failure.Reason) {
		return false
	}
	return slices.ContainsFunc(renewal.Writes, func(w run.Write) bool {
		busy := w.Status == http.StatusTooManyRequests || w.Status == http.StatusRequestTimeout
		return w.Status > 0 && w.Status < http.StatusInternalServerError && !busy
	})
}
