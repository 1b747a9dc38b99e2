package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const (
	// MaxAttempts bounds how often a run is started, since it may be the run that kills its worker.
	MaxAttempts = 3
	// maxNamedWrites bounds the writes that a message names. The run lists them all.
	maxNamedWrites = 5
)

// showsItsWork reports whether learned steps end in a write or a read. Other steps may do their work where the gate
// does not see it, as through a link or a WebSocket.
func showsItsWork(steps []skill.Step) bool {
	if unlearned(steps) {
		return false
	}
	for _, step := range slices.Backward(steps) {
		if step.Effect.Wrote() || step.Action == skill.Read {
			return true
		}
		if step.Action == skill.Click || step.Action == skill.Press {
			return false
		}
	}
	return false
}

func mayHaveWritten(event run.Event) bool {
	return event.Kind == run.EventWriting && event.Name != run.Gated
}

// repeatable reports whether starting a run again would repeat no write, no person's work and no call to the model.
func repeatable(attempt db.Attempt, events []run.Event) bool {
	return attempt.Number < MaxAttempts && !attempt.Pinned && !attempt.CancelAsked && !slices.ContainsFunc(events, func(event run.Event) bool {
		return mayHaveWritten(event) || event.Kind == run.EventWaiting || event.Kind == run.EventModel
	})
}

// tryAgain queues a locked run once more. unstored are the last events of the attempt that was cut off.
func (r *Runner) tryAgain(ctx context.Context, q *db.Queries, attempt db.Attempt, unstored []run.Event, why *run.Failure) error {
	news := append(slices.Clone(unstored), run.Event{
		Kind: run.EventStarted, Name: "retry", Timestamp: run.Seconds(time.Now()),
		Text: fmt.Sprintf("%s No write had been sent, so it is queued again: attempt %d of %d.", why.Message, attempt.Number+1, MaxAttempts),
	})
	if err := q.AddRunEvents(ctx, attempt.RunID, news); err != nil {
		return err
	}
	if err := q.NextAttempt(ctx, attempt.RunID); err != nil {
		return err
	}
	return r.queue.Add(ctx, q, attempt.RunID, 0)
}

// accountFor adds to a run that was cut off what its events say it had sent, and says so in its failure.
func accountFor(ended *run.Run, events []run.Event) {
	failure, writes := *ended.Failure, slices.Clone(ended.Writes)
	var last *int
	for i, event := range events {
		if !mayHaveWritten(event) || event.Step == nil {
			continue
		}
		last = event.Step
		if write, ok := sentWrite(event, events[i+1:]); ok && !slices.ContainsFunc(writes, func(w run.Write) bool {
			return w.Step == write.Step && w.Method == write.Method && w.URL == write.URL
		}) {
			writes, ended.Unsure = append(writes, write), true
		}
	}
	if failure.Step == nil {
		failure.Step = last
	}
	switch {
	case len(writes) > 0:
		failure.Message += fmt.Sprintf(" It had sent %s, so check the site before running this again.", nameWrites(writes))
	case last != nil:
		ended.Unsure = true
		failure.Message += fmt.Sprintf(" Steps up to %d may have written, so check the site before running this again.", *last+1)
	default:
		failure.Message += " Nothing was written."
	}
	ended.Failure, ended.Writes = &failure, writes
}

// sentWrite reads a write from the event that let it out, with its answer if a later event has one.
func sentWrite(event run.Event, later []run.Event) (write run.Write, ok bool) {
	if event.Name != run.Sending {
		return write, false
	}
	write.Step = *event.Step
	write.Method, write.URL, _ = strings.Cut(event.Text, " ")
	for _, answer := range later {
		if status, found := strings.CutPrefix(answer.Text, event.Text+" was answered "); found && answer.Kind == run.EventWrite && answer.Step != nil && *answer.Step == write.Step {
			_, _ = fmt.Sscanf(status, "%d", &write.Status) // it stays unanswered otherwise
		}
	}
	return write, true
}

func nameWrites(writes []run.Write) string {
	var names []string
	for _, write := range writes[:min(len(writes), maxNamedWrites)] {
		names = append(names, fmt.Sprintf("%s %s (step %d)", write.Method, write.URL, write.Step+1))
	}
	if more := len(writes) - len(names); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}
