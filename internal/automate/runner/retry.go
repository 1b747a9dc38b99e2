package runner

import (
	"context"
	"errors"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// Owner is work that is made of calls, such as a batch.
type Owner interface {
	// FollowCall has the part of the work whose run is earlierID, if there is one, take its outcome from the run nextID.
	// A conflict refuses the change. It is called in the transaction that makes it, under the lock of the call's host.
	FollowCall(ctx context.Context, q *db.Queries, earlierID, nextID string) error
}

// AddOwner has an owner hear of each retry. It is called while the program is wired, before any request.
func (r *Runner) AddOwner(owner Owner) { r.owners = append(r.owners, owner) }

func (r *Runner) tellOwners(ctx context.Context, q *db.Queries, earlierID, nextID string) error {
	for _, owner := range r.owners {
		if err := owner.FollowCall(ctx, q, earlierID, nextID); err != nil {
			return err
		}
	}
	return nil
}

// Retry returns the next run of a run's call. It is the one way to try again, for pages, the API and the copilot.
// Of any number of retries at once, one makes that run, and the others get a *run.Conflict that names it.
func (r *Runner) Retry(ctx context.Context, runID string, retry run.Retry, by string) (run.Run, error) {
	nextID, err := r.retry(ctx, runID, retry, by)
	if errors.Is(err, db.ErrCallMovedOn) {
		return run.Run{}, r.movedOn(ctx, runID)
	}
	if err != nil {
		return run.Run{}, err
	}
	return r.Get(ctx, nextID)
}

// movedOn names the run that somebody else has just made.
func (r *Runner) movedOn(ctx context.Context, runID string) error {
	tries, err := r.store.Calls.Tries(ctx, runID)
	if err != nil {
		return err
	}
	return run.NewConflict(tries.Latest().ID, "Somebody has just dealt with the call, and this is its latest run.")
}

func (r *Runner) retry(ctx context.Context, runID string, retry run.Retry, by string) (nextID string, err error) {
	tries, err := r.store.Calls.Tries(ctx, runID)
	if err != nil {
		return "", err
	}
	next, err := tries.Next(runID, retry)
	if err != nil {
		return "", err
	}
	tries = tries.Answered(next.Doubted, retry.Landed)
	if next.Waiting != "" {
		return next.Waiting, r.answerQuestion(ctx, tries, next, *retry.Landed, by)
	}
	prepared, err := r.prepareRetry(ctx, tries, retry, by)
	if err != nil {
		return "", err
	}
	if err := r.checkRoom(ctx); err != nil {
		return "", err
	}
	return prepared.Run.ID, r.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Hosts.Lock(ctx, prepared.Run.Host); err != nil {
			return err
		}
		if next.Doubted != "" {
			if err := q.Calls.SetLanded(ctx, next.Doubted, *retry.Landed); err != nil {
				return err
			}
		}
		prepared.AsksOutcome = next.Asks
		if err := r.Enqueue(ctx, q, prepared); err != nil {
			return err
		}
		return r.tellOwners(ctx, q, prepared.Follows, prepared.Run.ID)
	})
}

// answerQuestion lets a run begin that has waited to hear whether a write landed.
func (r *Runner) answerQuestion(ctx context.Context, tries run.Tries, next run.Next, landed bool, by string) error {
	return r.store.Tx(ctx, func(q *db.Queries) error {
		process, err := q.Calls.EndQuestion(ctx, next.Waiting, tries.Standing().Writes())
		if err != nil {
			return err
		}
		if err := q.Calls.SetLanded(ctx, next.Doubted, landed); err != nil {
			return err
		}
		if err := q.Runs.AddEvents(ctx, next.Waiting, []run.Event{answerEvent(by, landed)}); err != nil {
			return err
		}
		return r.queue.Add(ctx, q, next.Waiting, process)
	})
}

// SayNotDone takes a person's word, in the caller's transaction, that a run's call has not done the task that has these steps.
// It reports whether the call has written all the same, or still may have.
func SayNotDone(ctx context.Context, q *db.Queries, runID string, steps []skill.Step) (mayHaveWritten bool, err error) {
	tries, err := q.Calls.Tries(ctx, runID)
	if err != nil {
		return false, err
	}
	standing := tries.Standing()
	if !standing.IsAboutLastWrite(steps) { // a retry asks
		return true, nil
	}
	answered, hasDoubt := tries.LastDoubted()
	if !hasDoubt {
		answered = tries.Latest()
	}
	if answered.Landed == nil {
		err = q.Calls.SetLanded(ctx, answered.ID, false)
	}
	return len(standing.Landed) > 0, err
}

// prepareRetry makes the call once more from what its first run has kept.
func (r *Runner) prepareRetry(ctx context.Context, tries run.Tries, retry run.Retry, by string) (db.NewRun, error) {
	call, err := r.callAgain(ctx, tries, retry)
	if err != nil {
		return db.NewRun{}, err
	}
	needs, err := r.needsOf(ctx, tries, call)
	if err == nil {
		err = needs.Check(retry)
	}
	if err != nil {
		return db.NewRun{}, err
	}
	prepared, err := r.Prepare(ctx, call, by)
	return following(prepared, tries, retry), err
}

func (r *Runner) callAgain(ctx context.Context, tries run.Tries, retry run.Retry) (call run.Call, err error) {
	first := tries[0].Run
	var history run.History
	if first.Call == nil {
		if history, err = r.historyOf(ctx, first.ID); err != nil {
			return call, err
		}
	}
	if call, err = first.Again(history, retry); err != nil {
		return call, err
	}
	if call.Fallback == run.FallbackAgent && !r.options.HasModel {
		call.Fallback = run.FallbackNone
	}
	call, callable, err := r.bind(ctx, call)
	if err == nil && callable.Deprecated {
		err = errDeprecated
	}
	return call, err
}

func (r *Runner) historyOf(ctx context.Context, runID string) (run.History, error) {
	events, err := r.store.Runs.Events(ctx, runID, 0)
	if err != nil {
		return run.History{}, err
	}
	batchID, err := r.store.Batches.OfRun(ctx, runID)
	return run.History{Events: events, BatchRow: batchID != ""}, err
}

// needsOf names the call's own secrets and files that its next run may use.
func (r *Runner) needsOf(ctx context.Context, tries run.Tries, call run.Call) (run.Needs, error) {
	kept := tries[0].Call
	if kept == nil || len(kept.Secrets)+len(kept.Files) == 0 {
		return run.Needs{}, nil
	}
	task, err := call.ParsedTask()
	if err != nil {
		return run.Needs{}, err
	}
	if call.Teach {
		return kept.NeedsFor(nil), nil
	}
	match, _ := r.options.Library.Match(ctx, call.Host, task, call.URL) // with no skill, everything may be needed
	return kept.NeedsFor(match.Script.Steps), nil
}

// PrepareNext is Prepare for a call whose owner tries it again. With an empty earlierID, the call is a new one.
// A call that is done, at work, or in doubt is a conflict.
func (r *Runner) PrepareNext(ctx context.Context, call run.Call, earlierID, by string) (db.NewRun, error) {
	prepared, err := r.Prepare(ctx, call, by)
	if err != nil || earlierID == "" {
		return prepared, err
	}
	tries, err := r.store.Calls.Tries(ctx, earlierID)
	if err != nil {
		return prepared, err
	}
	next, err := tries.Next(earlierID, run.Retry{})
	prepared.AsksOutcome = next.Asks
	return following(prepared, tries, run.Retry{}), err
}

// following makes a prepared run the next of a call, and gives it the events that say who asked for it and with what word.
func following(prepared db.NewRun, tries run.Tries, retry run.Retry) db.NewRun {
	by := prepared.Run.By
	prepared.Follows = tries.Latest().ID
	words := say.Textf("%s tries the call again.", by)
	if retry.SendAgain {
		words = say.Textf("%s has the call start from its first step, and send its writes again.", by)
	} else {
		prepared.Run.EarlierWrites = tries.Standing().Writes()
	}
	prepared.Opening = []run.Event{ownEvent(run.EventUser, "", say.Text{}), ownEvent(run.EventStarted, "retry", words)}
	if retry.Landed != nil {
		prepared.Opening = append(prepared.Opening, answerEvent(by, *retry.Landed))
	}
	return prepared
}

func answerEvent(by string, landed bool) run.Event {
	if landed {
		return ownEvent(run.EventCoach, "landed", say.Textf("%s found that the write had landed.", by))
	}
	return ownEvent(run.EventCoach, "not_landed", say.Textf("%s found that the write had not landed, so it may be sent again.", by))
}

// ownEvent returns an event whose words hold nothing of a run's.
func ownEvent(kind run.EventKind, name string, text say.Text) run.Event {
	return run.RawEvent{Kind: kind, Name: name, Text: text}.Masked(new(secret.Masker).Mask, time.Now())
}
