package db

import (
	"context"
	"slices"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// storedResult is a result with the fields that the API leaves out.
type storedResult struct {
	run.Result
	Quotes        []string `json:"quotes"`
	FailureQuotes []string `json:"failure_quotes"`
	Advice        string   `json:"advice,omitempty"`
}

func storedResultOf(result run.Result) storedResult {
	stored := storedResult{Result: result, Quotes: result.Quotes}
	if result.Failure != nil {
		stored.FailureQuotes, stored.Advice = result.Failure.Quotes, result.Failure.Advice
	}
	return stored
}

func (s storedResult) whole() run.Result {
	s.Result.Quotes = s.Quotes
	if s.Failure != nil {
		s.Failure.Quotes, s.Failure.Advice = s.FailureQuotes, s.Advice
	}
	return s.Result
}

// Conclude ends a run as run.End words it, after its last events. Call it in a transaction.
func (q runStore) Conclude(ctx context.Context, r run.Run, saved skill.Effort, last ...run.Event) error {
	var stored []run.Event
	if r.CutOff() {
		var err error
		if stored, err = q.Events(ctx, r.ID, 0); err != nil {
			return err
		}
	}
	r, closing := run.End(r, slices.Concat(stored, last), time.Now())
	if err := q.AddEvents(ctx, r.ID, append(slices.Clone(last), closing)); err != nil {
		return err
	}
	return q.End(ctx, r, saved)
}

// EndUnattended ends a locked run that no worker is going to end.
func (q runStore) EndUnattended(ctx context.Context, id string, why *run.Failure) error {
	ended, err := q.Get(ctx, id)
	if err != nil || ended.Status.Ended() {
		return err
	}
	ended.Status, ended.Failure = why.Reason.Status(), why
	return q.Conclude(ctx, ended, skill.Effort{})
}
