package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
)

// CountUse records a run's use of a correction, once. A correction that has been deleted is passed over.
// A good use ends a withdrawal, as when a person has made the same fix again.
func (q correctionStore) CountUse(ctx context.Context, use correction.Use) error {
	return q.exec(ctx, `WITH used AS (
			INSERT INTO correction_uses (correction_id, run_id, host, skill_id, ok)
			SELECT c.id, $2, h.name, $4, $5 FROM corrections c, hosts h WHERE c.id = $1 AND h.name = $3 FOR KEY SHARE OF c
			ON CONFLICT DO NOTHING RETURNING correction_id, ok)
		UPDATE corrections SET applied = applied + 1, succeeded = succeeded + ok::int, streak = CASE WHEN ok THEN 0 ELSE streak + 1 END,
			enabled = enabled OR ok AND withdrawn IS NOT NULL, withdrawn = CASE WHEN NOT ok THEN withdrawn END
		FROM used WHERE id = correction_id`, use.CorrectionID, use.RunID, use.Host, use.SkillID, use.OK)
}

// RetractUses turns a run's good uses into failed ones, and returns their corrections.
func (q correctionStore) RetractUses(ctx context.Context, runID string) ([]string, error) {
	// The streak is counted again, since the run's reported success had ended it.
	return collect(ctx, q, pgx.RowTo[string], `WITH wrong AS (UPDATE correction_uses SET ok = false WHERE run_id = $1 AND ok RETURNING correction_id)
		UPDATE corrections c SET succeeded = succeeded - 1, streak = (
			SELECT count(*) FROM correction_uses WHERE correction_id = c.id AND created_at > greatest(c.updated_at,
				(SELECT max(created_at) FROM correction_uses WHERE correction_id = c.id AND ok AND run_id <> $1)))
		FROM wrong WHERE c.id = wrong.correction_id RETURNING c.id`, runID)
}

// RedeemUses turns a run's failed uses into good ones, now that a person has said that it worked. That ends their withdrawals.
func (q correctionStore) RedeemUses(ctx context.Context, runID string) error {
	return q.exec(ctx, `WITH good AS (UPDATE correction_uses SET ok = true WHERE run_id = $1 AND NOT ok RETURNING correction_id)
		UPDATE corrections SET succeeded = succeeded + 1, streak = 0, enabled = enabled OR withdrawn IS NOT NULL, withdrawn = NULL
		FROM good WHERE id = correction_id AND coalesce(host, '') <> ALL($2)`, runID, hiddenHosts(ctx))
}

// FlagFailing switches off those of some corrections that have failed so many times in a row, and returns them.
func (q correctionStore) FlagFailing(ctx context.Context, ids []string, streak int) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `UPDATE corrections SET enabled = false, flagged = true, updated_at = now()
		WHERE id = ANY($1) AND enabled AND streak >= $2 RETURNING id`, ids, streak)
}

// Uses lists a correction's latest uses, newest first.
func (q correctionStore) Uses(ctx context.Context, id string, limit int) ([]pack.CorrectionUse, error) {
	return collect(ctx, q, pgx.RowToStructByPos[pack.CorrectionUse], `SELECT coalesce(r.id, ''), u.host, coalesce(s.id, ''), coalesce(s.title, ''), u.ok, u.created_at
		FROM correction_uses u LEFT JOIN skills s ON s.id = u.skill_id AND s.host <> ALL($2)
		LEFT JOIN (SELECT id FROM runs WHERE `+runVisible+`) r ON r.id = u.run_id
		WHERE u.correction_id = $1 AND u.host <> ALL($2) ORDER BY u.created_at DESC LIMIT $3`, id, hiddenHosts(ctx), limit)
}

// FailedReplays lists the latest runs in which a revision was replayed and failed, newest first.
func (q correctionStore) FailedReplays(ctx context.Context, skillID string, rev, limit int) ([]run.Run, error) {
	// A run that found the skill in quarantine has no miss, and there may be any number of those.
	return collect(ctx, q, q.all.Runs.scanRun, selectRuns+` WHERE skill_id = $1 AND skill_rev = $3 AND status = 'failed' AND `+runVisible+`
		AND EXISTS (SELECT FROM run_events WHERE run_id = runs.id AND kind = 'miss') ORDER BY id DESC LIMIT $4`, skillID, hiddenHosts(ctx), rev, limit)
}
