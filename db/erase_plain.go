package db

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// HeldRevision is a stored revision of a skill that has a value in its script or in the skill's task.
type HeldRevision struct {
	SkillID, Host, Task string
	Rev                 int
	Current             bool
	Script              *skill.Script
}

// RevisionsHolding lists the revisions in which a text satisfies holds.
func (q *Queries) RevisionsHolding(ctx context.Context, holds func(string) bool) ([]HeldRevision, error) {
	rows, err := q.conn.Query(ctx, `SELECT id, host, task, r.rev, r.rev = s.rev, script FROM revisions r JOIN skills s ON id = skill_id`)
	if err != nil {
		return nil, err
	}
	var found []HeldRevision
	var r HeldRevision
	var script []byte
	_, err = pgx.ForEachRow(rows, []any{&r.SkillID, &r.Host, &r.Task, &r.Rev, &r.Current, &script}, func() error {
		if r.Script = nil; !TextsHold(script, holds) && (!r.Current || !holds(r.Task)) {
			return nil
		}
		found = append(found, r)
		if script == nil {
			return nil
		}
		return json.Unmarshal(script, &found[len(found)-1].Script)
	})
	return found, err
}

// ReplaceScript changes a revision's script in place, or with nil erases it.
func (q *Queries) ReplaceScript(ctx context.Context, skillID string, rev int, script *skill.Script) error {
	return q.exec(ctx, `UPDATE revisions SET script = $3 WHERE skill_id = $1 AND rev = $2`, skillID, rev, script)
}

// DeleteSkill erases a skill with its history and its batches.
func (q *Queries) DeleteSkill(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM skills WHERE id = $1`, id)
}

// These take a value's pattern as $1, and its pattern inside JSON as $2.
const (
	correctionsHolding = `corrections WHERE fix::text ~* $2 OR words ~* $1`
	feedbackHolding    = `feedback WHERE concat_ws(E'\n', workflow_id, execution_id, notice, capture_error) ~* $1 OR uncaptured::text ~* $2`
	sourcesHolding     = `correction_sources WHERE concat_ws(E'\n', session_id, workflow_id) ~* $1`
	wordingsHolding    = `wordings WHERE wording ~* $1`
)

// PlainTraces counts where else a value stands in clear.
type PlainTraces struct {
	Corrections int `json:"corrections"`
	// Mentions are in feedback, a correction's sources, a skill's other wordings and history, a pack's description or the audit log.
	Mentions int `json:"mentions"`
}

// FindPlain counts what ErasePlain would touch.
func (q *Queries) FindPlain(ctx context.Context, value string) (PlainTraces, error) {
	return one(ctx, q, "value", pgx.RowToStructByPos[PlainTraces], `SELECT (SELECT count(*) FROM `+correctionsHolding+`),
		(SELECT count(*) FROM `+feedbackHolding+`) + (SELECT count(*) FROM `+sourcesHolding+`) + (SELECT count(*) FROM `+wordingsHolding+`)
		+ (SELECT count(*) FROM skill_events WHERE why ~* $1) + (SELECT count(*) FROM packs WHERE description ~* $1)
		+ (SELECT count(*) FROM audit_objects WHERE object ~* $1 OR detail ~* $1)`, wholePattern(value), wholePattern(tracker.InJSON(value)))
}

// ErasePlain deletes the corrections, feedback and wordings that have a value, and masks it in what must stay.
func (q *Queries) ErasePlain(ctx context.Context, value string) error {
	pattern, inJSON := wholePattern(value), wholePattern(tracker.InJSON(value))
	// Feedback goes before its correction, whose deletion would otherwise change the same row.
	if err := q.exec(ctx, `WITH sources AS (DELETE FROM `+sourcesHolding+`) DELETE FROM `+feedbackHolding, pattern, inJSON); err != nil {
		return err
	}
	return q.exec(ctx, `WITH fixes AS (DELETE FROM `+correctionsHolding+`), worded AS (DELETE FROM `+wordingsHolding+`),
		states AS (UPDATE skills SET why = regexp_replace(why, $1, $3, 'gi') WHERE why ~* $1),
		events AS (UPDATE skill_events SET why = regexp_replace(why, $1, $3, 'gi') WHERE why ~* $1),
		described AS (UPDATE packs SET description = regexp_replace(description, $1, $3, 'gi') WHERE description ~* $1)
		UPDATE audit_objects SET object = regexp_replace(object, $1, $3, 'gi'), detail = regexp_replace(detail, $1, $3, 'gi'), page = ''
		WHERE object ~* $1 OR detail ~* $1`, pattern, inJSON, secret.Hidden)
}
