package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// Attempt says who has a run, and for which time.
type Attempt struct {
	RunID  string
	Status run.Status
	// Process works on the run, or alone can take it. It is 0 for a run that any can take.
	Process int32
	// Number counts from 1.
	Number int
	// Pinned is set if the run was meant for one process alone.
	Pinned, CancelAsked bool
	// CallNumber is as in run.Link.
	CallNumber int
}

const selectAttempts = `SELECT id, status, process, attempt, pinned OR status = 'queued' AND process <> 0, cancel_asked, call_number FROM runs`

// LockAttempt holds a run's row for this transaction. No event can be added meanwhile, so no write can leave.
func (q runStore) LockAttempt(ctx context.Context, id string) (Attempt, error) {
	return one(ctx, q, "run", pgx.RowToStructByPos[Attempt], selectAttempts+` WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// NextAttempt makes a locked run queued again. Whoever worked on it can no longer add to it.
func (q runStore) NextAttempt(ctx context.Context, id string) error {
	return q.exec(ctx, `UPDATE runs SET status = 'queued', process = 0, attempt = attempt + 1 WHERE id = $1`, id)
}

// Unattended lists the unended runs whose process is gone, and the running ones of the process that asks, which knows which of them it still works on.
func (q runStore) Unattended(ctx context.Context, asking int32) ([]Attempt, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Attempt], selectAttempts+` WHERE `+unended+` AND NOT asks_outcome
		AND (process = $1 AND status <> 'queued' OR process NOT IN (0, $1) AND process NOT IN (`+liveProcesses+`))`, asking)
}

// Stranded lists the queued runs whose job was taken and never claimed them, as when its process died in between.
// Nothing of such a run has been done, so it can be given another job.
func (q runStore) Stranded(ctx context.Context, asking int32) ([]Attempt, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Attempt], selectAttempts+`
		WHERE status = 'queued' AND process IN (0, $1) AND created_at < now() - interval '20 seconds' AND id NOT IN (
			SELECT args->>'run_id' FROM river_job WHERE kind = 'run'
			AND (state = 'available' OR state = 'running' AND attempted_at > now() - interval '20 seconds'))`, asking)
}
