package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

// callOfRun takes a run's id as $1 and the hidden hosts as $2, and gives the id of that run's call.
const callOfRun = `(SELECT coalesce(call_id, id) FROM runs WHERE id = $1 AND ` + runVisible + `)`

// Tries returns the runs of a run's call with their ledgers. One that has been erased, or may not be seen, is missing.
func (q callStore) Tries(ctx context.Context, runID string) (run.Tries, error) {
	runs, err := collect(ctx, q, q.all.Runs.scanRun,
		selectRuns+` WHERE (id = `+callOfRun+` OR call_id = `+callOfRun+`) AND `+runVisible+` ORDER BY call_number`, runID, hiddenHosts(ctx))
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, fault.NotFound("There is no such run.")
	}
	tries := make(run.Tries, len(runs))
	for i, r := range runs {
		tries[i].Run = r
		if tries[i].Ledger, err = q.all.Runs.ledger(ctx, r.ID); err != nil {
			return nil, err
		}
	}
	return tries, nil
}

// ErrCallMovedOn means that somebody else has tried a call again, or called it done, since it was read.
var ErrCallMovedOn = fault.New(fault.KindConflict, "This call has just been tried again.")

// follow makes a new run the next of an earlier one's call. A run has one successor at most, so of two retries at once, one fails.
// The new run has a result from the start, so that it says what its call has written however it ends.
func (q runStore) follow(ctx context.Context, next NewRun) error {
	id := next.Run.ID
	linked, err := q.changed(ctx, `WITH earlier AS (UPDATE runs SET next_run = $2
			WHERE id = $1 AND next_run IS NULL AND NOT marked_done AND status <> 'succeeded' AND NOT `+unended+`
			RETURNING coalesce(call_id, id) AS call, call_number AS number, pg_notify($4, id))
		UPDATE runs SET call_id = call, call_number = number + 1, result = $3 FROM earlier WHERE id = $2`,
		next.Follows, id, q.sealed("run result "+id, storedResultOf(next.Run.Result)), RunChannel)
	if err != nil {
		return err
	}
	if !linked {
		return ErrCallMovedOn
	}
	return q.AddEvents(ctx, id, next.Opening)
}

// SetLanded stores what a person has found of a run's writes whose outcome is unknown. The first answer stands.
func (q callStore) SetLanded(ctx context.Context, runID string, landed bool) error {
	set, err := q.changed(ctx, `UPDATE runs SET landed = $2 WHERE id = $1 AND landed IS NULL`, runID, landed)
	if err == nil && !set {
		return ErrCallMovedOn
	}
	return err
}

// MarkDone closes the call whose last run this is, if that run is still kept.
func (q callStore) MarkDone(ctx context.Context, runID string) error {
	return q.exec(ctx, `WITH marked AS (UPDATE runs SET marked_done = true WHERE id = $1 RETURNING coalesce(call_id, id) AS call)
		DELETE FROM checkpoints WHERE call_id = (SELECT call FROM marked)`, runID)
}

// AskOutcome has a new run wait for a person instead of a worker.
func (q callStore) AskOutcome(ctx context.Context, r run.Run, question run.Event) error {
	if err := q.all.Runs.AddEvents(ctx, r.ID, []run.Event{question}); err != nil {
		return err
	}
	if err := q.exec(ctx, `UPDATE runs SET status = 'waiting', asks_outcome = true WHERE id = $1`, r.ID); err != nil {
		return err
	}
	return q.all.Webhooks.Announce(ctx, webhook.Notice{Kind: webhook.RunWaiting, Host: r.Host, ID: r.ID})
}

// EndQuestion makes a run that asked for an outcome a queued one, and returns the only process that can take it, or 0.
// earlier is what its call has written, now that the outcome is known.
func (q callStore) EndQuestion(ctx context.Context, runID string, earlier []run.Write) (process int32, err error) {
	result := q.sealed("run result "+runID, storedResultOf(run.Result{EarlierWrites: earlier}))
	process, err = one(ctx, q, "waiting run", pgx.RowTo[int32],
		`UPDATE runs SET status = 'queued', asks_outcome = false, result = $2 WHERE id = $1 AND asks_outcome RETURNING process`, runID, result)
	if fault.Is(err, fault.KindNotFound) {
		return 0, ErrCallMovedOn
	}
	return process, err
}

// Unanswered lists the runs that have asked for an outcome for as long as a checkpoint is kept.
func (q callStore) Unanswered(ctx context.Context) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM runs WHERE asks_outcome AND created_at < now() - $1::interval`, run.CheckpointLife)
}

// MarkWorked makes a failed run one that has succeeded, and adds some events before the one that says so.
// The run must be its call's last, and nobody may have answered for it yet.
func (q callStore) MarkWorked(ctx context.Context, r run.Run, events []run.Event) error {
	r.Status, r.Failure, r.Unconfirmed = run.Succeeded, nil, false
	r, closing := run.End(r, run.Record{}, time.Now())
	kinds, payloads := q.all.Runs.eventColumns(r.ID, append(events, closing))
	var ref run.SkillRef
	if r.Skill != nil {
		ref = *r.Skill
	}
	marked, err := q.changed(ctx, `WITH live AS (UPDATE runs SET status = 'succeeded', landed = true, result = $4, skill_rev = $5, skill_state = $6
			WHERE id = $1 AND status = 'failed' AND next_run IS NULL AND landed IS NULL RETURNING id),
		added AS (`+addEvents+`), spent AS (DELETE FROM checkpoints WHERE call_id = $7 AND EXISTS (SELECT FROM live))
		SELECT pg_notify($8, id), pg_notify($9, id) FROM live`,
		r.ID, kinds, payloads, q.sealed("run result "+r.ID, storedResultOf(r.Result)), ref.Rev, ref.State, r.CallID, RunChannel, EndChannel)
	if err == nil && !marked {
		return ErrCallMovedOn
	}
	return err
}
