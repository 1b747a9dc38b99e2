package db

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// AuditOutcome is how an audited request ended.
type AuditOutcome string

// The outcomes. An unfinished request met an internal error or lost its sender, and may have taken effect.
const (
	AuditDone       AuditOutcome = "done"
	AuditRefused    AuditOutcome = "refused"
	AuditUnfinished AuditOutcome = "unfinished"
)

// RefusalLifetime is how long refusals are kept. Anybody can cause them, so they cannot be kept for good.
const RefusalLifetime = 90 * 24 * time.Hour

// AuditEntry says who did what, to what, and when.
type AuditEntry struct {
	ID string `json:"id"`
	// Actor is empty for a guest.
	Actor   string       `json:"actor"`
	Action  string       `json:"action"`
	Outcome AuditOutcome `json:"outcome"`
	AuditObject
	Detail    string `json:"detail"`
	Address   string `json:"address"`
	RequestID string `json:"request_id"`
	// Times counts the like refusals of one minute.
	Times     int       `json:"times"`
	CreatedAt time.Time `json:"created_at"`
}

// AuditObject is what an entry is about. It goes, with the entry's detail, when its host is forgotten.
type AuditObject struct {
	Object string `json:"object"`
	// Page is the path of the object's page, or empty.
	Page string `json:"page"`
	Host string `json:"host"`
	// ObjectID is set when storing. If it belongs to a host, the entry is about that host too.
	ObjectID string `json:"-" db:"-"`
}

// AddAuditEntry stores an entry, or counts it with a like refusal of the same minute.
func (q *Queries) AddAuditEntry(ctx context.Context, e AuditEntry) error {
	var repeatKey []byte
	if e.Outcome == AuditRefused {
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
	Outcome AuditOutcome
	// Search is words that an entry must all contain.
	Search, After string
	Limit         int
}

// AuditEntries lists entries, newest first. A skill is named by its task of today, so that the log holds no copy of it.
func (q *Queries) AuditEntries(ctx context.Context, filter AuditFilter) (Page[AuditEntry], error) {
	var c conditions
	for _, equal := range [][2]string{{"e.actor = ?", filter.Actor}, {"e.outcome = ?", string(filter.Outcome)}, {"e.id < ?", filter.After}} {
		if equal[1] != "" {
			c.and(equal[0], equal[1])
		}
	}
	if words := strings.Fields(filter.Search); len(words) > 0 {
		c.and(`(SELECT bool_and(strpos(lower(concat_ws(' ', e.actor, e.action, e.address, e.request_id, o.object, o.detail, s.task, o.host COLLATE "default")),
			lower(word)) > 0) FROM unnest(?::text[]) word)`, words)
	}
	size := pageSize(filter.Limit)
	entries, err := collect(ctx, q, pgx.RowToStructByPos[AuditEntry], `SELECT e.id, e.actor, e.action, e.outcome,
			coalesce(nullif(s.task, ''), o.object, ''), coalesce(o.page, ''), coalesce(o.host, ''), coalesce(o.detail, ''), e.address, e.request_id, e.times, e.created_at
		FROM audit_entries e LEFT JOIN audit_objects o ON o.entry_id = e.id LEFT JOIN skills s ON s.id = o.skill_id`+c.where("e.id DESC", size), c.args...)
	return paged(entries, size, func(e AuditEntry) string { return e.ID }), err
}
