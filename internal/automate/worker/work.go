package worker

import (
	"context"
	"sync"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
	"rote/internal/platform/retry"
	"rote/internal/platform/secret"
)

// storeTimeout is how long an outcome waits for a database that is away.
const storeTimeout = 2 * time.Minute

// work performs one queued run. It returns when the run has ended, or has begun to wait for a person and goes on by itself.
func (w *Worker) work(ctx context.Context, id string) error {
	if w.options.NoWorkers {
		return w.refuse(ctx, id)
	}
	select {
	case w.turns <- struct{}{}:
	case <-w.stopping:
		return w.handBack(ctx, id)
	}
	defer func() { <-w.turns }()
	freed := make(chan struct{})
	free := sync.OnceFunc(func() { close(freed) })
	w.performing.Go(func() {
		defer free()
		if _, err := w.perform(context.WithoutCancel(ctx), id, free); fault.IgnoreNotFound(err) != nil {
			w.options.Log.Error("cannot claim a run or store its outcome", "run", id, "error", err)
		}
	})
	<-freed
	return nil
}

// perform claims a run, executes it, and returns it as it ended. freeWorker is called if the run begins to wait for a person.
func (w *Worker) perform(ctx context.Context, id string, freeWorker func()) (run.Run, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer w.active.add(id, cancel)()
	clock := startClock(RunTimeout, func() { cancel(errTimedOut) })
	defer clock.stop()
	claimed, err := w.store.Runs.Claim(ctx, id, w.options.Process.ID)
	if err != nil {
		return run.Run{}, err
	}
	x := &execution{
		worker: w, id: id, by: claimed.By, position: run.Position{Run: claimed.CallNumber, Attempt: claimed.Attempt}, call: claimed.Call,
		clock: clock, masker: claimed.Masker(), via: run.ViaReplay, stepwise: claimed.Coach,
	}
	x.journal = &journal{
		store: w.store, runID: id, position: x.position, masker: x.masker,
		ctx: context.WithoutCancel(ctx), lost: func(error) { cancel(errUnrecorded) },
	}
	x.waiter = &moveWaiter{
		worker: w, runID: id, host: x.call.Host, journal: x.journal, clock: clock,
		freeWorker: freeWorker, pageErr: func() error { return x.page.Err() },
	}
	defer x.waiter.stopCounting()
	defer x.closePage()
	if x.isFirst() { // any later attempt has its opening already
		x.journal.Add(run.RawEvent{Kind: run.EventUser})
	}
	scoped, err := x.takeScope(ctx, claimed.Holder)
	if err != nil {
		return x.finish(scope.EveryHost(ctx), err) // a run is ended even if its holder may not see it
	}
	return x.finish(scoped, x.execute(scoped))
}

var errNoWorkerHolds = run.Fail(run.NoSkill,
	"The skill for this task lives only in the memory of a server that has no workers. Teach it again by running it, or with a slot or a named secret for its sensitive text.")

// refuse ends a run that only this process could take, although it performs none.
func (w *Worker) refuse(ctx context.Context, id string) error {
	return fault.IgnoreNotFound(w.store.Tx(ctx, func(q *db.Queries) error {
		if status, err := q.Runs.Lock(ctx, id); err != nil || status != run.Queued {
			return err
		}
		return q.Runs.EndUnattended(ctx, id, errNoWorkerHolds)
	}))
}

// handBack gives a run another job, if this process took its job and then began to stop.
func (w *Worker) handBack(ctx context.Context, id string) error {
	return fault.IgnoreNotFound(w.store.Tx(ctx, func(q *db.Queries) error {
		if attempt, err := q.Runs.LockAttempt(ctx, id); err != nil || attempt.Status != run.Queued || attempt.Pinned {
			return err
		}
		return w.queue.Add(ctx, q, id, 0)
	}))
}

// persist runs a transaction that must not be lost, even if its run was cancelled or the database is away for a while.
func (w *Worker) persist(ctx context.Context, runID string, masker *secret.Masker, work func(context.Context, *db.Queries) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	for wait := 100 * time.Millisecond; ; wait = min(2*wait, 5*time.Second) {
		try, done := context.WithTimeout(ctx, db.Lease) // a connection may be dead and not say so
		err := w.store.Tx(try, func(q *db.Queries) error { return work(try, q) })
		done()
		if err == nil || fault.Is(err, fault.KindNotFound) || retry.Sleep(ctx, wait) != nil {
			return err
		}
		w.options.Log.Warn("cannot store what a run did; trying again", "run", runID, "error", masker.Mask(err.Error()))
	}
}
