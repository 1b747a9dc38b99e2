package db

import "context"

// NoticeKind is something that webhooks can ask to be told of.
type NoticeKind string

// The kinds of notice.
const (
	RunWaiting       NoticeKind = "run.waiting"
	RunFailed        NoticeKind = "run.failed"
	SkillQuarantined NoticeKind = "skill.quarantined"
	BatchFinished    NoticeKind = "batch.finished"
	// WebhookTest is sent to one webhook when a person asks, and is never announced.
	WebhookTest NoticeKind = "webhook.test"
)

// NoticeKinds lists what a webhook can ask for.
func NoticeKinds() []NoticeKind {
	return []NoticeKind{RunWaiting, RunFailed, SkillQuarantined, BatchFinished}
}

// Notice is one thing that happened.
type Notice struct {
	Kind NoticeKind
	Host string
	// ID is the run's, the skill's or the batch's.
	ID string
}

// Announce queues a notice for each webhook that wants it, in the transaction that makes it true.
func (q *Queries) Announce(ctx context.Context, notice Notice) error {
	// The locks leave out a webhook or a host that is being deleted, whose foreign key would fail the caller's transaction.
	// Waiting for the host could deadlock, since forgetting it needs the rows that the caller holds.
	return q.exec(ctx, `WITH queued AS (
			INSERT INTO webhook_deliveries (webhook_id, id, kind, host, subject_id, due_at)
			SELECT w.id, $1, $2, h.name, $4, now() FROM webhooks w, hosts h WHERE w.enabled AND $2 = ANY (w.events) AND h.name = $3
			FOR KEY SHARE OF w FOR KEY SHARE OF h SKIP LOCKED RETURNING id
		) SELECT pg_notify($5, '') FROM queued LIMIT 1`, NewID(), notice.Kind, notice.Host, notice.ID, WebhookChannel)
}
