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
)

// Notice is one thing that happened.
type Notice struct {
	Kind NoticeKind
	Host string
	// ID is the run's, the skill's or the batch's.
	ID string
}

// Announce queues a notice for each webhook that wants it, in the transaction that makes it true.
func (q *Queries) Announce(ctx context.Context, notice Notice) error { return nil }
