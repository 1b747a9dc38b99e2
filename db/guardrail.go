package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
)

// AddPattern reports false if the pattern is listed already.
func (q guardrailStore) AddPattern(ctx context.Context, p chat.GuardrailPattern) (bool, error) {
	return q.changed(ctx, `INSERT INTO guardrail_patterns (id, pattern, is_regexp, made_by) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		NewID(), p.Pattern, p.IsRegexp, p.By)
}

// Patterns lists the patterns, oldest first.
func (q guardrailStore) Patterns(ctx context.Context) ([]chat.GuardrailPattern, error) {
	return collect(ctx, q, pgx.RowToStructByPos[chat.GuardrailPattern], `SELECT id, pattern, is_regexp, made_by, created_at FROM guardrail_patterns ORDER BY id`)
}

// DeletePattern reports false if there is no such pattern.
func (q guardrailStore) DeletePattern(ctx context.Context, id string) (bool, error) {
	return q.changed(ctx, `DELETE FROM guardrail_patterns WHERE id = $1`, id)
}

// The admin token belongs to no person.
const violatorID = `coalesce(nullif($1, ''), 'admin-token')`

// CountViolation records one, and reports whether it began a pause. personID is empty for the admin token.
func (q guardrailStore) CountViolation(ctx context.Context, personID string, rule chat.PauseRule) (paused bool, err error) {
	err = q.exec(ctx, `INSERT INTO guardrail_violators AS v (id, person_id, violations) VALUES (`+violatorID+`, nullif($1, ''), ARRAY[now()])
		ON CONFLICT (id) DO UPDATE SET violations = ARRAY(SELECT at FROM unnest(v.violations) at WHERE at > now() - $2::interval) || now()`,
		personID, rule.Window)
	if err != nil {
		return false, err
	}
	return q.changed(ctx, `UPDATE guardrail_violators SET violations = '{}', paused_until = now() + $3::interval
		WHERE id = `+violatorID+` AND cardinality(violations) >= $2`, personID, rule.Violations, rule.Length)
}

// PausedUntil returns the end of someone's pause, or nil if they have none.
func (q guardrailStore) PausedUntil(ctx context.Context, personID string) (*time.Time, error) {
	return scalar[*time.Time](ctx, q, `SELECT max(paused_until) FROM guardrail_violators WHERE id = `+violatorID+` AND paused_until > now()`, personID)
}

// Pauses lists the pauses in force, those that end first on top.
func (q guardrailStore) Pauses(ctx context.Context) ([]chat.Pause, error) {
	return collect(ctx, q, pgx.RowToStructByPos[chat.Pause], `SELECT v.id, coalesce(p.name, 'admin token'), v.paused_until
		FROM guardrail_violators v LEFT JOIN people p ON p.id = v.person_id WHERE v.paused_until > now() ORDER BY v.paused_until`)
}

// LiftPause ends a pause, and forgets the violations.
func (q guardrailStore) LiftPause(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM guardrail_violators WHERE id = $1`, id)
}
