package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
)

// Withdraw switches off a correction that has never worked. It reports false for any other, and for one that is off already.
func (q correctionStore) Withdraw(ctx context.Context, id string, why correction.Withdrawal) (bool, error) {
	return q.changed(ctx, `UPDATE corrections SET enabled = false, withdrawn = $2::text::withdrawal, updated_at = now()
		WHERE id = $1 AND enabled AND succeeded = 0 AND coalesce(host, '') <> ALL($3)`, id, string(why), hiddenHosts(ctx))
}

// UntriedIn lists the skills whose steps may be marked with a correction: of one host, or with "" of all.
// A memory-only skill is always listed, since its steps are not stored.
func (q correctionStore) UntriedIn(ctx context.Context, id, host string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT s.id FROM skills s JOIN revisions r ON (r.skill_id, r.rev) = (s.id, s.rev)
		WHERE $2 IN (s.host, '') AND s.host <> ALL($3) AND NOT s.deprecated AND (r.script IS NULL OR strpos(r.script::text, $1) > 0)
		ORDER BY s.id`, id, host, hiddenHosts(ctx))
}

// WorkedIn lists the skills that have had a good run with a correction.
func (q correctionStore) WorkedIn(ctx context.Context, id string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT DISTINCT s.id FROM correction_uses u JOIN skills s ON s.id = u.skill_id
		WHERE u.correction_id = $1 AND u.ok AND s.host <> ALL($2) AND NOT s.deprecated ORDER BY s.id`, id, hiddenHosts(ctx))
}
