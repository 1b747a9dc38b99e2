package runner

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const (
	maxIdempotencyKey = 255
	// doubleClick is how long a second request to run again is taken for a repeat of the first.
	doubleClick = 2 * time.Second
)

// Submit queues a run. With an idempotency key that the same caller has used before, it returns that earlier run.
func (r *Runner) Submit(ctx context.Context, request run.Request, by, idempotencyKey string) (run.Run, error) {
	retry, err := r.retryKey(request, by, idempotencyKey)
	if err != nil {
		return run.Run{}, err
	}
	if earlier, found, err := r.earlier(ctx, retry); found || err != nil {
		return earlier, err
	}
	stored, err := r.newRun(ctx, request, by)
	if err != nil {
		return run.Run{}, err
	}
	if full, err := r.store.Runs.QueueHolds(ctx, r.options.MaxQueued); full || err != nil {
		return run.Run{}, cmp.Or(err, fault.New(fault.KindBusy, "%d runs are already queued. Send this one again in a moment.", r.options.MaxQueued))
	}
	stored.Retry = retry
	added := false
	err = r.store.Tx(ctx, func(q *db.Queries) (err error) {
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
		earlier, found, err := r.earlier(ctx, retry)
		if err == nil && !found {
			err = fault.New(fault.KindConflict, "The run with this Idempotency-Key has just been erased.")
		}
		return earlier, err
	}
	return r.store.Runs.Get(ctx, stored.Run.ID)
}

func (r *Runner) retryKey(request run.Request, by, key string) (*db.RetryKey, error) {
	if len(key) > maxIdempotencyKey {
		return nil, fault.Invalid("Idempotency-Key", "is longer than %d characters", maxIdempotencyKey)
	}
	if key == "" {
		return nil, nil
	}
	return r.store.Runs.NewRetryKey(by, key, request)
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

// newRun validates a request and decides its host, its fallback and the process that must take it.
func (r *Runner) newRun(ctx context.Context, request run.Request, by string) (stored db.NewRun, err error) {
	if stored.Task, err = request.Normalise(); err != nil {
		return stored, err
	}
	switch hasModel := r.options.HasModel; {
	case request.Rehearse:
		request.Fallback = run.FallbackNone
	case request.Fallback == run.FallbackAgent && !hasModel:
		return stored, fault.Invalid("fallback", "is agent, but no model is set; set ROTE_MODEL, or use none")
	case request.Fallback == "" && hasModel:
		request.Fallback = run.FallbackAgent
	}
	if request.Host == "" {
		if request.Host, err = r.options.Library.OnlyHost(ctx, stored.Task); err != nil {
			return stored, err
		}
	}
	if err := scope.CheckHost(ctx, request.Host); err != nil {
		return stored, err
	}
	via, steps := run.ViaDemonstration, request.Steps
	if request.Steps == nil && !request.Teach {
		match, _ := r.options.Library.Match(ctx, request.Host, stored.Task, request.URL) // the run itself says why there is none
		via, steps = run.ViaReplay, match.Script.Steps
		if !match.Skill.Persisted {
			if stored.Process, err = r.options.Library.Owner(ctx, request.Host, stored.Task); err != nil {
				return stored, err
			}
		}
	}
	// What the browser finds to be a password is masked when the run ends. This is what can be known before.
	masker := request.Masker()
	run.MaskTyped(masker, steps, stored.Task)
	stored.Request = request
	stored.Run = request.ShownRun(masker)
	stored.Run.ID, stored.Run.Via, stored.Run.By = db.NewID(), via, by
	return stored, nil
}

// Again runs an ended run's task once more, or with coached under a coach. The run's own secrets and files are gone by then.
// Asking twice gives the same new run, unless that one has failed without writing too.
func (r *Runner) Again(ctx context.Context, runID, by string, coached bool) (run.Run, error) {
	earlier, err := r.store.Runs.Get(ctx, runID)
	switch {
	case err != nil:
		return earlier, err
	case !earlier.Status.Ended():
		return earlier, fault.New(fault.KindConflict, "This run has not ended yet.")
	case strings.Contains(earlier.Task+earlier.URL, secret.Hidden):
		return earlier, fault.New(fault.KindConflict, "This run's task held a secret, which Rote did not keep. Run it again from Home.")
	}
	request := run.Request{
		Task: earlier.Task, URL: earlier.URL, Host: earlier.Host, Fallback: run.FallbackNone,
		SignIn: earlier.SignIn, SaveSignIn: earlier.SaveSignIn, StepTimeoutMS: earlier.StepTimeoutMS,
	}
	if coached {
		request.Coach, request.Fallback = true, run.FallbackCoach
	}
	next, err := r.Submit(ctx, request, by, fmt.Sprint("again ", runID, " ", coached))
	if err == nil && next.Status.Ended() && next.Status != run.Succeeded && !next.MayHaveWritten() && time.Since(next.CreatedAt) > doubleClick {
		return r.Again(ctx, next.ID, by, coached)
	}
	return next, err
}
