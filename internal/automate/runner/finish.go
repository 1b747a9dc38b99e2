package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/db"
	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const (
	screenshotTimeout = 3 * time.Second
	// storeTimeout is how long an outcome waits for a database that is away.
	storeTimeout = 2 * time.Minute
)

// finish stores how a run ended, with what it did to its skill, in one transaction.
func (x *execution) finish(ctx context.Context, err error) (run.Run, error) {
	ended := x.ending(ctx, err)
	ctx = context.WithoutCancel(ctx)
	var files []run.File
	if x.session != nil {
		files = x.session.Downloads()
	}
	if ended.Status == run.Failed || ended.Failure != nil && ended.Failure.Reason == run.Rehearsed {
		files = append(files, x.screenshot(ctx)...)
	} else if ended.Status != run.Succeeded {
		x.closePage() // nothing more may leave
	}
	events := x.journal.close()
	// Storing again is safe, because a run that has ended or has another attempt is left alone.
	err = x.persist(ctx, func(ctx context.Context, q *db.Queries) error { return x.commit(ctx, q, ended, events, files) })
	if err == nil && ended.Status == run.Succeeded {
		for _, shot := range x.screenshot(ctx) { // after the answer has gone out
			err = x.store.Runs.AddFile(ctx, x.id, shot)
		}
	}
	return ended, err
}

// persist runs a transaction that must not be lost, even if the run was cancelled or the database is away for a while.
func (x *execution) persist(ctx context.Context, work func(context.Context, *db.Queries) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	for wait := 100 * time.Millisecond; ; wait = min(2*wait, 5*time.Second) {
		try, done := context.WithTimeout(ctx, db.Lease) // a connection may be dead and not say so
		err := x.store.Tx(try, func(q *db.Queries) error { return work(try, q) })
		done()
		if err == nil || fault.Is(err, fault.KindNotFound) || pause(ctx, wait) != nil {
			return err
		}
		x.options.Log.Warn("cannot store what a run did; trying again", "run", x.id, "error", x.masker.Mask(err.Error()))
	}
}

func (x *execution) ending(ctx context.Context, err error) run.Run {
	ended := run.Run{ID: x.id, Host: x.request.Host, Status: run.Succeeded, Via: x.via, Usage: x.usage, DurationMS: int(x.worked().Milliseconds())}
	ended.Task, ended.URL = shownSubject(x.request, x.masker)
	ended.Setup = x.request.Setup()
	if x.session != nil {
		ended.Result = x.session.Result()
	}
	for _, use := range x.uses {
		if !slices.Contains(ended.Corrections, use.CorrectionID) {
			ended.Corrections = append(ended.Corrections, use.CorrectionID)
		}
	}
	if x.answer != "" {
		ended.Outputs["answer"] = run.Output{Text: x.masker.Mask(x.answer)}
	}
	ended.SetNote(x.note.Masked(x.masker.Mask))
	if err == nil {
		return ended
	}
	x.lesson, x.state = nil, nil
	failure := run.AsFailure(err)
	switch {
	case ctx.Err() != nil:
		x.outcome, failure = nil, cmp.Or(run.AsFailure(context.Cause(ctx)), errInterrupted)
	case errors.Is(err, browser.ErrCrashed):
		x.outcome, failure = nil, run.Fail(run.BrowserCrashed, "The browser stopped while the run was under way.")
	case failure == nil && db.Unreachable(err):
		x.outcome, failure = nil, errUnrecorded
	case failure == nil:
		x.options.Log.Error("a run failed inside Rote", "run", x.id, "error", x.masker.Mask(err.Error()))
		x.outcome, failure = nil, run.Fail(run.Internal, "Something went wrong inside Rote. Its log has the cause, under this run's id.")
	}
	ended.Failure = failure.Masked(x.masker.Mask)
	ended.Status = cmp.Or(endings[failure.Reason], run.Failed)
	return ended
}

var endings = map[run.Reason]run.Status{
	run.WasCancelled: run.Cancelled, run.Rehearsed: run.Cancelled, run.Declined: run.Cancelled,
	run.WasInterrupted: run.Interrupted, run.BrowserCrashed: run.Interrupted,
}

// screenshot returns the page as it is now, or nothing if it cannot be taken.
func (x *execution) screenshot(ctx context.Context) []run.File {
	if x.page == nil || x.session == nil || skill.HostOf(x.page.URL()) == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, screenshotTimeout)
	defer cancel()
	data, err := x.session.Screenshot(ctx)
	if err != nil {
		return nil
	}
	return []run.File{{Kind: run.Screenshot, Name: "screenshot.jpg", Data: data}}
}

func (x *execution) commit(ctx context.Context, q *db.Queries, ended run.Run, events []run.Event, files []run.File) error {
	// Hosts are locked in order, since a skill that took over may belong to another one.
	for _, host := range slices.Compact(slices.Sorted(slices.Values([]string{ended.Host, cmp.Or(x.match.Skill.Host, ended.Host)}))) {
		if err := q.Hosts.Lock(ctx, host); err != nil {
			return err
		}
	}
	attempt, err := q.Runs.LockAttempt(ctx, x.id)
	if err != nil || attempt.Status.Ended() || attempt.Number != x.number {
		return err
	}
	if ended.Status == run.Interrupted {
		stored, err := q.Runs.Events(ctx, x.id, 0)
		if err != nil {
			return err
		}
		if all := slices.Concat(stored, events); ended.Written() == run.NothingSent && repeatable(attempt, all) {
			return x.tryAgain(ctx, q, attempt, append(opening(all), events...), ended.Failure)
		}
	}
	news, saved, err := x.settleSkill(ctx, q, &ended)
	if err != nil {
		return err
	}
	if news, err = x.countCorrections(ctx, q, news); err != nil {
		return err
	}
	if news, err = x.storeSecrets(ctx, q, news); err != nil {
		return err
	}
	if x.state != nil {
		if news, err = x.storeSignIn(ctx, q, news); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := q.Runs.AddFile(ctx, x.id, file); err != nil {
			return err
		}
	}
	events = slices.Clone(events)
	for _, event := range news {
		events = append(events, event.Masked(x.masker.Mask, time.Now()))
	}
	return q.Runs.Conclude(ctx, ended, saved, events...)
}
