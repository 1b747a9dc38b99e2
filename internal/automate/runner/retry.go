package runner

import (
	"context"
	"slices"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// MaxAttempts bounds how often a run is started, since it may be the run that kills its worker.
const MaxAttempts = 3

// endsInWriteOrRead reports whether learned steps end in a write or a read. Other steps may do their work where the gate
// does not see it, as through a link or a WebSocket.
func endsInWriteOrRead(steps []skill.Step) bool {
	if unlearned(steps) {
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

// repeatable reports whether starting a run again would repeat no write, no person's work and no call to the model.
func repeatable(attempt db.Attempt, events []run.Event) bool {
	return attempt.Number < MaxAttempts && !attempt.Pinned && !attempt.CancelAsked && !slices.ContainsFunc(events, func(event run.Event) bool {
		return event.AnnouncesWrite() || event.Kind == run.EventWaiting || event.Kind == run.EventModel
	})
}

// tryAgain queues a locked run once more. unstored are the last events of the attempt that was cut off, and why is masked.
func (r *Runner) tryAgain(ctx context.Context, q *db.Queries, attempt db.Attempt, unstored []run.Event, why *run.Failure) error {
	retry := run.RawEvent{
		Kind: run.EventStarted, Name: "retry",
		Text: say.Textf("%s No write had been sent, so it is queued again: attempt %d of %d.", why.Fact(), attempt.Number+1, MaxAttempts),
	}
	news := append(slices.Clone(unstored), retry.Masked(new(secret.Masker).Mask, time.Now()))
	if err := q.Runs.AddEvents(ctx, attempt.RunID, news); err != nil {
		return err
	}
	if err := q.Runs.NextAttempt(ctx, attempt.RunID); err != nil {
		return err
	}
	return r.queue.Add(ctx, q, attempt.RunID, 0)
}
