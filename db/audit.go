package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/audit"
	"rote/internal/model/paging"
)

// RefusalLifetime is how long refusals are kept. Anybody can cause them, so they cannot be kept for good.
const RefusalLifetime = 90 * 24 * time.Hour

// Add stores an entry, or counts it with a like refusal of the same minute.
func (q auditStore) Add(ctx context.Context, e audit.Entry) error {
	var repeatKey []byte
	if e.Outcome == audit.Refused {
		repeatKey = q.Hash("refusal", e.Actor, e.Action, e.Address, time.Now().UTC().Format("2006-01-02 15:04"))
		if err := q.exec(ctx, `DELETE FROM audit_entries WHERE outcome = 'refused' AND created_at < now() - $1::interval`, RefusalLifetime); err != nil {
			return err
		}
	}
	return q.exec(ctx, `WITH entry AS (
			INSERT INTO audit_entries AS e (id, actor, action, outcome, address, request_id, repeat_key) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (repeat_key) DO UPDATE SET times = e.times + 1 RETURNING id),
		skill AS (SELECT id, host FROM skills WHERE id = $8),
		host AS (SELECT name FROM hosts WHERE name = coalesce((SELECT host FROM skill), (SELECT host FROM runs WHERE id = $8),
			(SELECT host FROM batches WHERE id = $8), (SELECT host FROM corrections WHERE id = $8), $9) FOR KEY SHARE)
		INSERT INTO audit_objects (entry_id, host, skill_id, object, page, detail)
		SELECT id, (SELECT name FROM host), (SELECT skill.id FROM skill, host), $10, $11, $12 FROM entry WHERE $9 = '' OR EXISTS (SELECT FROM host)
		ON CONFLICT DO NOTHING`,
		NewID(), e.Actor, e.Action, e.Outcome, e.Address, e.RequestID, repeatKey, e.ObjectID, e.Host, e.Object, e.Page, e.Detail)
}

// AuditFilter narrows the audit log.
type AuditFilter struct {
	Actor   string
	Outcome audit.Outcome
	// Search is words that an entry must all contain.
	Search, After string
	Limit         int
}

// List lists entries, newest first. A skill is named by its task of today, so that the log holds no copy of it.
func (q auditStore) List(ctx context.Context, filter AuditFilter) (paging.Page[audit.Entry], error) {
	var c conditions
	c.andGiven(`e.actor = ?`, filter.Actor)
	c.andGiven(`e.outcome = ?`, string(filter.Outcome))
	c.andGiven(`e.id < ?`, filter.After)
	c.holdsWords(`concat_ws(' ', e.actor, e.action, e.address, e.request_id, o.object, o.detail, s.title, o.host COLLATE "default")`, filter.Search)
	entries, err := collect(ctx, q, pgx.RowToStructByPos[audit.Entry], `SELECT e.id, e.actor, e.action, e.outcome,
			coalesce(nullif(s.title, ''), o.object, ''), coalesce(o.page, ''), coalesce(o.host, ''), coalesce(o.detail, ''), e.address, e.request_id, e.times, e.created_at
		FROM audit_entries e LEFT JOIN audit_objects o ON o.entry_id = e.id LEFT JOIN skills s ON s.id = o.skill_id`+c.page("e.id DESC", filter.Limit), c.args...)
	return paged(entries, filter.Limit, func(e audit.Entry) string { return e.ID }), err
}
