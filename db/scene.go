package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

const watched = `watched_at > now() - interval '8 seconds'`

// Show stores a scene, and its picture unless that is nil. A scene with a new turn takes a move. It reports whether somebody watches.
func (q sceneStore) Show(ctx context.Context, runID string, scene run.Scene, picture []byte) (bool, error) {
	sealed := q.sealed("scene "+runID, scene)
	if picture != nil {
		picture = q.sealer.Seal("scene picture "+runID, picture)
	}
	return one(ctx, q, "run", pgx.RowTo[bool], `WITH shown AS (
			INSERT INTO scenes AS s (run_id, turn, open, scene, picture, pictures)
			SELECT id, $2, true, $3, $4, ($4::bytea IS NOT NULL)::int FROM runs WHERE id = $1 AND `+unended+` FOR SHARE
			ON CONFLICT (run_id) DO UPDATE SET open = s.open OR s.turn <> $2, turn = $2, scene = $3,
				picture = coalesce($4, s.picture), pictures = s.pictures + EXCLUDED.pictures
			RETURNING `+watched+` AS watched)
		SELECT watched FROM shown, pg_notify($5, $1)`, runID, scene.Turn, sealed, picture, SceneChannel)
}

// Get returns a run's latest scene.
func (q sceneStore) Get(ctx context.Context, runID string) (run.ShownScene, error) {
	return one(ctx, q, "waiting run", func(row pgx.CollectableRow) (scene run.ShownScene, err error) {
		var sealed []byte
		if err = row.Scan(&sealed, &scene.Open, &scene.Pictures, &scene.ReadAt, &scene.SkillDeprecated, &scene.Warned); err == nil {
			err = q.openJSON("scene "+runID, sealed, &scene.Scene)
		}
		return scene, err
	}, `SELECT scene, open, pictures, now(), EXISTS (SELECT FROM skills WHERE skills.id = runs.skill_id AND deprecated), warned
		FROM scenes JOIN runs ON id = run_id WHERE id = $1 AND `+runVisible, runID, hiddenHosts(ctx))
}

// Picture returns the latest picture of a run's page.
func (q sceneStore) Picture(ctx context.Context, runID string) ([]byte, error) {
	sealed, err := one(ctx, q, "picture", pgx.RowTo[[]byte],
		`SELECT picture FROM scenes JOIN runs ON id = run_id WHERE id = $1 AND picture IS NOT NULL AND `+runVisible, runID, hiddenHosts(ctx))
	if err != nil {
		return nil, err
	}
	return q.sealer.Open("scene picture "+runID, sealed)
}

// Watch says that somebody is looking, so that the worker keeps the picture fresh for a few seconds.
// warned says whether what they see tells them that the run's skill is deprecated.
func (q sceneStore) Watch(ctx context.Context, runID string, warned bool) error {
	return q.exec(ctx, `UPDATE scenes SET watched_at = now(), warned = $2 WHERE run_id = $1`, runID, warned)
}

// MakeMove answers an open turn. It reports false if that turn has had its move, so none is made twice.
func (q sceneStore) MakeMove(ctx context.Context, runID string, move run.MadeMove) (bool, error) {
	sealed := q.sealed("move "+runID, move)
	return q.changed(ctx, `WITH made AS (
			UPDATE scenes SET move = $3, open = false, watched_at = now() WHERE run_id = $1 AND turn = $2 AND open RETURNING run_id)
		SELECT pg_notify($4, run_id), pg_notify($5, run_id) FROM made`, runID, move.Turn, sealed, MoveChannel, SceneChannel)
}

// TakeMove returns and erases a run's move, or nil. It also reports whether somebody watches.
func (q sceneStore) TakeMove(ctx context.Context, runID string) (move *run.MadeMove, isWatched bool, err error) {
	_, err = one(ctx, q, "waiting run", func(row pgx.CollectableRow) (sealed []byte, err error) {
		if err = row.Scan(&sealed, &isWatched); err == nil && sealed != nil {
			err = q.openJSON("move "+runID, sealed, &move)
		}
		return sealed, err
	}, `WITH found AS (SELECT move, `+watched+` FROM scenes WHERE run_id = $1),
		erased AS (UPDATE scenes SET move = NULL WHERE run_id = $1 AND move IS NOT NULL) SELECT * FROM found`, runID)
	return move, isWatched, err
}

// SetWaiting moves a run between running and waiting.
func (q sceneStore) SetWaiting(ctx context.Context, runID string, waiting bool) error {
	return q.exec(ctx, `WITH moved AS (
			UPDATE runs SET status = CASE WHEN $2 THEN 'waiting' ELSE 'running' END WHERE id = $1 AND status IN ('running', 'waiting') RETURNING id)
		SELECT pg_notify($3, id) FROM moved`, runID, waiting, RunChannel)
}

// SetSkill names the skill that a run is replaying when it begins to wait, so that its scene can tell what has become of that skill.
func (q sceneStore) SetSkill(ctx context.Context, runID string, ref run.SkillRef) error {
	return q.exec(ctx, `UPDATE runs SET skill_id = nullif($2, ''), skill_rev = $3, skill_state = $4 WHERE id = $1 AND `+unended,
		runID, ref.ID, ref.Rev, ref.State)
}
