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
	Slots         []string `json:"slots,omitempty"`
	// HeldWrite and Answers are what a person's answer to the failure's differences needs. Answers is in their order.
	HeldWrite *skill.Write   `json:"held_write,omitempty"`
	Answers   []storedAnswer `json:"answers,omitempty"`
}

type storedAnswer struct {
	Name      string       `json:"name"`
	CanAccept bool         `json:"can_accept,omitempty"`
	Accept    []skill.Term `json:"accept,omitempty"`
}

func storedResultOf(result run.Result) storedResult {
	stored := storedResult{Result: result, Quotes: result.Quotes, Slots: result.Slots}
	if result.Failure != nil {
		stored.FailureQuotes, stored.Advice, stored.HeldWrite = result.Failure.Quotes, result.Failure.Advice, result.Failure.Write
		for _, d := range result.Failure.Differences {
			stored.Answers = append(stored.Answers, storedAnswer{Name: d.Name, CanAccept: d.CanAccept, Accept: d.Accept})
		}
	}
	return stored
}

func (s storedResult) whole() run.Result {
	s.Result.Quotes, s.Result.Slots = s.Quotes, s.Slots
	if s.Failure != nil {
		s.Failure.Quotes, s.Failure.Advice, s.Failure.Write = s.FailureQuotes, s.Advice, s.HeldWrite
		for i, answer := range s.Answers[:min(len(s.Answers), len(s.Failure.Differences))] {
			d := &s.Failure.Differences[i]
			d.Name, d.CanAccept, d.Accept = answer.Name, answer.CanAccept, answer.Accept
		}
	}
	return s.Result
}

// Conclude ends a run as run.End words it, after storing the last of its record. Call it in a transaction.
func (q runStore) Conclude(ctx context.Context, r run.Run, saved skill.Effort, last run.Record) error {
	var whole run.Record
	if r.CutOff() {
		err := q.AddRecord(ctx, r.ID, 0, last)
		if err != nil {
			return err
		}
		if whole, err = q.Record(ctx, r.ID); err != nil {
			return err
		}
		last = run.Record{}
	}
	r, closing := run.End(r, whole, time.Now())
	last.Events = append(slices.Clone(last.Events), closing)
	if err := q.AddRecord(ctx, r.ID, 0, last); err != nil {
		return err
	}
	if step := r.DoubtedStep(); step != nil {
		if err := q.doubtWrites(ctx, r.ID, *step); err != nil {
			return err
		}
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
	return q.Conclude(ctx, ended, skill.Effort{}, run.Record{})
}
