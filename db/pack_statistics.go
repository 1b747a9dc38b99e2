package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/pack"
)

// Statistics returns a pack's figures, with its uses on each of the last days in UTC.
func (q packStore) Statistics(ctx context.Context, id string, days int) (s pack.Statistics, err error) {
	const own = `WITH own AS (SELECT id, type, applied, succeeded FROM corrections WHERE pack_id = $1 AND coalesce(host, '') <> ALL($2)),
		uses AS (SELECT u.* FROM correction_uses u JOIN own ON own.id = u.correction_id WHERE u.host <> ALL($2)) `
	err = q.conn.QueryRow(ctx, own+`SELECT count(*), coalesce(sum(applied), 0), coalesce(sum(succeeded), 0), sum(succeeded)::float8 / nullif(sum(applied), 0),
		(SELECT coalesce(json_object_agg(type, n), '{}') FROM (SELECT type, count(*) n FROM own GROUP BY 1) types),
		(SELECT coalesce(json_object_agg(origin, n), '{}') FROM (
			SELECT origin, count(DISTINCT correction_id) n FROM correction_sources JOIN own ON own.id = correction_id GROUP BY 1) origins),
		(SELECT count(DISTINCT skill_id) FROM uses WHERE ok AND skill_id <> '') FROM own`, id, hiddenHosts(ctx)).
		Scan(&s.Corrections, &s.Applied, &s.Succeeded, &s.SuccessRate, &s.ByType, &s.BySource, &s.WorkflowsHelped)
	if err != nil {
		return s, err
	}
	s.Days, err = collect(ctx, q, pgx.RowToStructByPos[pack.UseDay], own+`SELECT day, count(ok), count(*) FILTER (WHERE ok)
		FROM (SELECT (now() AT TIME ZONE 'UTC')::date - back AS day FROM generate_series(0, $3::int - 1) back) days
		LEFT JOIN uses ON (created_at AT TIME ZONE 'UTC')::date = day GROUP BY day ORDER BY day`, id, hiddenHosts(ctx), days)
	return s, err
}
