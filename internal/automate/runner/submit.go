package runner

import (
	"cmp"
	"context"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

const maxIdempotencyKey = 255

var errDeprecated = fault.New(fault.KindConflict, "This skill is deprecated. Restore it to run it.")

// Submit queues a run for a call. With an idempotency key that the same caller has used before, it returns that earlier run.
func (r *Runner) Submit(ctx context.Context, call run.Call, by, idempotencyKey string) (run.Run, error) {
	if len(idempotencyKey) > maxIdempotencyKey {
		return run.Run{}, fault.Invalid("Idempotency-Key", "is longer than %d characters", maxIdempotencyKey)
	}
	call, callable, err := r.bind(ctx, call)
	if err != nil {
		return run.Run{}, err
	}
	var retry *db.RetryKey
	if idempotencyKey != "" {
		if retry, err = r.store.Runs.NewRetryKey(by, idempotencyKey, callable.keyed(call)); err != nil {
			return run.Run{}, err
		}
	}
	if earlier, found, err := r.earlier(ctx, retry); found || err != nil {
		return earlier, err
	}
	if callable.Deprecated { // only now, so that a call that is sent again still learns what became of it
		return run.Run{}, errDeprecated
	}
	stored, err := r.Prepare(ctx, call, by)
	if err != nil {
		return run.Run{}, err
	}
	stored.Retry = retry
	return r.add(ctx, stored)
}

// bind checks a call by skill against its skill. It leaves a call by task as it is, with an empty Callable.
func (r *Runner) bind(ctx context.Context, call run.Call) (run.Call, Callable, error) {
	if call.SkillID == "" {
		return call, Callable{}, nil
	}
	callable, err := r.Callable(ctx, call.SkillID)
	if err == nil {
		asked := call.Asked
		call, err = callable.bind(call)
		call.Asked = asked
	}
	return call, callable, err
}

func (r *Runner) checkRoom(ctx context.Context) error {
	if full, err := r.store.Runs.QueueHolds(ctx, r.options.MaxQueued); full || err != nil {
		return cmp.Or(err, fault.New(fault.KindBusy, "%d runs are already queued. Send this one again in a moment.", r.options.MaxQueued))
	}
	return nil
}

func (r *Runner) add(ctx context.Context, stored db.NewRun) (run.Run, error) {
	if err := r.checkRoom(ctx); err != nil {
		return run.Run{}, err
	}
	added := false
	err := r.store.Tx(ctx, func(q *db.Queries) (err error) {
		if err = q.Hosts.Add(ctx, stored.Run.Host); err != nil {
			return err
		}
		if added, err = q.Runs.Add(ctx, stored); err != nil || !added {
			return err
		}
		return r.queue.Add(ctx, q, stored.Run.ID, stored.Process)
	})
	if err != nil {
		return run.Run{}, err
	}
	if !added { // the same key arrived twice at once
		earlier, found, err := r.earlier(ctx, stored.Retry)
		if err == nil && !found {
			err = db.ErrKeyErased
		}
		return earlier, err
	}
	return r.store.Runs.Get(ctx, stored.Run.ID)
}

func (r *Runner) earlier(ctx context.Context, retry *db.RetryKey) (earlier run.Run, found bool, err error) {
	if retry == nil {
		return earlier, false, nil
	}
	id, err := r.store.Runs.ByRetryKey(ctx, retry)
	if id == "" {
		return earlier, false, err
	}
	earlier, err = r.Get(ctx, id)
	return earlier, true, err
}

// Prepare validates a call, and decides its run's host, its fallback and the process that must take it. A call by skill
// must come from Callable.Call. The run exists only once it is given to Enqueue.
func (r *Runner) Prepare(ctx context.Context, call run.Call, by string) (stored db.NewRun, err error) {
	if stored.Task, err = call.Normalise(); err != nil {
		return stored, err
	}
	if call.Fallback, err = fallbackOf(call.Request, r.options.HasModel); err != nil {
		return stored, err
	}
	if call.Host == "" {
		if call.Host, err = r.options.Library.OnlyHost(ctx, stored.Task); err != nil {
			return stored, err
		}
	}
	if err := scope.CheckHost(ctx, call.Host); err != nil {
		return stored, err
	}
	via, steps, task := run.ViaDemonstration, call.Steps, stored.Task
	var unread []string
	if call.Steps == nil && !call.Teach {
		match, _ := r.options.Library.Match(ctx, call.Host, stored.Task, call.URL) // the run itself says why there is none
		if match.Refused != nil && len(call.Inputs) > 0 {
			return stored, match.Refused
		}
		via, steps, task = run.ViaReplay, match.Script.Steps, match.Task
		unread = match.Passwords
		if !match.Skill.Persisted {
			if stored.Process, err = r.options.Library.Owner(ctx, call.Host, task); err != nil {
				return stored, err
			}
		}
	}
	// What the browser finds to be a password is masked when the run ends. This is what can be known before.
	call.Passwords = append(run.TypedPasswords(steps, task), unread...)
	stored.Call = call
	stored.Run = call.ShownRun(call.Masker())
	stored.Run.ID, stored.Run.Via, stored.Run.By = db.NewID(), via, by
	return stored, nil
}

// fallbackOf decides who takes a task that no skill can finish.
func fallbackOf(request run.Request, hasModel bool) (run.Fallback, error) {
	switch {
	case request.Rehearse:
		return run.FallbackNone, nil
	case request.Fallback == run.FallbackAgent && !hasModel:
		return "", fault.Invalid("fallback", "is agent, but no model is set; set ROTE_MODEL, or use none")
	case request.Fallback == "" && hasModel:
		return run.FallbackAgent, nil
	}
	return request.Fallback, nil
}

// Enqueue queues a prepared run if q's transaction commits, so that the caller's record of the run cannot be lost apart from it.
// The run works for the holder of ctx's scope. The transaction must hold the lock of the run's host.
func (r *Runner) Enqueue(ctx context.Context, q *db.Queries, prepared db.NewRun) error {
	if _, err := q.Runs.Add(ctx, prepared); err != nil {
		return err
	}
	if prepared.AsksOutcome {
		question := say.Textf("Waiting for a person to say whether a write of the last run has landed.")
		return q.Calls.AskOutcome(ctx, prepared.Run, ownEvent(run.EventWaiting, run.OutcomeQuestion, question))
	}
	return r.queue.Add(ctx, q, prepared.Run.ID, prepared.Process)
}
