package worker

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"rote/db"
	"rote/internal/automate/packs"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/platform/fault"
	"rote/internal/platform/retry"
	"rote/internal/platform/secret"
)

const (
	sweepInterval = 2 * time.Second
	// lostAfter is how long a process must be missed before its runs are taken from it. When Postgres restarts, all are missed for a moment.
	lostAfter = 3 * time.Second
)

// sweeper mends what a dead process, a lost connection or a lost notification left undone.
type sweeper struct {
	log     *slog.Logger
	store   *db.DB
	queue   *db.Queue
	packs   *packs.Packs
	process int32
	active  *activeRuns
	// missedSince has the attempts that the last sweep found unattended.
	missedSince map[db.Attempt]time.Time
	// allWorkers is the sum of every process's workers, as the last sweep found it.
	allWorkers atomic.Int64
}

// start sweeps until stop is called, which waits for the sweep under way.
func (s *sweeper) start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for ok := true; ok; ok = retry.Sleep(ctx, sweepInterval) == nil {
			if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
				s.log.Warn("cannot tidy up runs", "error", err)
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

func (s *sweeper) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, db.Lease)
	defer cancel()
	return errors.Join(s.recoverUnattended(ctx), s.queueStranded(ctx), s.stopCancelled(ctx), s.endUnanswered(ctx), s.countWorkers(ctx))
}

// recoverUnattended deals with the runs that nobody has attended for a while.
func (s *sweeper) recoverUnattended(ctx context.Context) error {
	unattended, err := s.store.Runs.Unattended(ctx, s.process)
	before := s.missedSince
	s.missedSince = map[db.Attempt]time.Time{}
	for _, attempt := range unattended {
		if attempt.Process == s.process && s.active.has(attempt.RunID) {
			continue
		}
		since := cmp.Or(before[attempt], time.Now())
		s.missedSince[attempt] = since
		if time.Since(since) >= lostAfter {
			failed := s.store.Tx(ctx, func(q *db.Queries) error { return s.recoverRun(ctx, q, attempt) })
			err = errors.Join(err, fault.IgnoreNotFound(failed))
		}
	}
	return err
}

func (s *sweeper) recoverRun(ctx context.Context, q *db.Queries, missed db.Attempt) error {
	untested, err := s.packs.Untested(ctx, q, missed.RunID)
	if err != nil {
		return err
	}
	if now, err := q.Runs.LockAttempt(ctx, missed.RunID); err != nil || now != missed {
		return err
	}
	record, err := q.Runs.Record(ctx, missed.RunID)
	if err != nil {
		return err
	}
	why, again := recoveryOf(missed, record)
	if again {
		return queueAgain(ctx, q, s.queue, missed, record, why)
	}
	if _, err := s.packs.Withdraw(ctx, q, untested, "Rote"); err != nil {
		return err
	}
	return q.Runs.EndUnattended(ctx, missed.RunID, why)
}

func (s *sweeper) queueStranded(ctx context.Context) error {
	stranded, err := s.store.Runs.Stranded(ctx, s.process)
	for _, attempt := range stranded {
		err = errors.Join(err, s.store.Tx(ctx, func(q *db.Queries) error { return s.queue.Add(ctx, q, attempt.RunID, attempt.Process) }))
	}
	return err
}

func (s *sweeper) stopCancelled(ctx context.Context) error {
	ids, err := s.store.Runs.Cancelled(ctx, s.process)
	for _, id := range ids {
		s.active.interrupt(id, run.ErrCancelled)
	}
	return err
}

var errNoAnswer = run.Fail(run.NoCoach, "The run waited a day for a person to say whether a write had landed, and nobody came.")

// endUnanswered ends the runs that have asked for too long, which erases the secrets that they hold.
func (s *sweeper) endUnanswered(ctx context.Context) error {
	ids, err := s.store.Calls.Unanswered(ctx)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(s.store.Tx(ctx, func(q *db.Queries) error {
			if status, err := q.Runs.Lock(ctx, id); err != nil || status != run.Waiting {
				return err
			}
			return q.Runs.EndUnattended(ctx, id, errNoAnswer)
		})))
	}
	return err
}

func (s *sweeper) countWorkers(ctx context.Context) error {
	workers, err := s.store.Workers(ctx)
	if err == nil {
		s.allWorkers.Store(int64(workers))
	}
	return err
}

// queueAgain gives a locked run its next attempt. record is all that the run has stored, and why is masked.
func queueAgain(ctx context.Context, q *db.Queries, queue *db.Queue, attempt db.Attempt, record run.Record, why *run.Failure) error {
	safe := say.Own("No write had been sent")
	if len(record.Ledger) > 0 {
		safe = "Its writes so far have landed, and it can go on after them"
	}
	retry := run.RawEvent{
		Kind: run.EventStarted, Name: "retry",
		Text: say.Textf("%s %s, so it is queued again: attempt %d of %d.", why.Fact(), safe, attempt.Number+1, MaxAttempts),
	}
	events := append(missingOpening(record.Events), retry.Masked(new(secret.Masker).Mask, time.Now()))
	if err := q.Runs.AddEvents(ctx, attempt.RunID, events); err != nil {
		return err
	}
	if err := q.Runs.NextAttempt(ctx, attempt.RunID); err != nil {
		return err
	}
	return queue.Add(ctx, q, attempt.RunID, 0)
}

// missingOpening returns the event that opens a run, if the run was cut off before that was stored.
func missingOpening(events []run.Event) []run.Event {
	if len(events) > 0 {
		return nil
	}
	return []run.Event{{Kind: run.EventUser, Quotes: []string{}, Timestamp: run.Seconds(time.Now())}}
}
