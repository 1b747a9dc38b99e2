package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// keepCheckpoints replaces those of a run's call, unless the run has been taken from the worker that makes the given attempt.
func (q callStore) keepCheckpoints(ctx context.Context, runID string, attempt int, kept run.Checkpoints) error {
	return q.exec(ctx, `INSERT INTO checkpoints (call_id, run_id, content)
		SELECT coalesce(call_id, id), id, $3 FROM runs WHERE id = $1 AND $2 IN (0, attempt) AND `+unended+` FOR SHARE
		ON CONFLICT (call_id) DO UPDATE SET run_id = excluded.run_id, content = excluded.content, kept_at = now()`,
		runID, attempt, q.sealed("checkpoints "+runID, kept))
}

// Checkpoints returns those of a run's call, which are empty once they have expired, and the run that kept them.
func (q callStore) Checkpoints(ctx context.Context, runID string) (kept run.Checkpoints, keptBy string, err error) {
	kept, err = one(ctx, q, "checkpoint", func(row pgx.CollectableRow) (kept run.Checkpoints, err error) {
		var sealed []byte
		if err = row.Scan(&keptBy, &sealed); err == nil {
			err = q.openJSON("checkpoints "+keptBy, sealed, &kept)
		}
		return kept, err
	}, `SELECT run_id, content FROM checkpoints WHERE call_id = `+callOfRun+` AND kept_at > now() - $3::interval`,
		runID, hiddenHosts(ctx), run.CheckpointLife)
	return kept, keptBy, fault.IgnoreNotFound(err)
}

// RetireCheckpoints deletes those that have expired.
func (q callStore) RetireCheckpoints(ctx context.Context) error {
	return q.exec(ctx, `DELETE FROM checkpoints WHERE kept_at <= now() - $1::interval`, run.CheckpointLife)
}
