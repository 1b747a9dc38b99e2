package webhooks

import (
	"context"
	"fmt"
	"time"

	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

// Message is the body of a delivery. It holds no task, value or output: a receiver that may see those asks the API.
type Message struct {
	Type webhook.NoticeKind `json:"type"`
	// Timestamp is when it happened, not when it was sent.
	Timestamp time.Time `json:"timestamp"`
	// Text is a sentence with a link, which is what a chat's incoming webhook shows.
	Text string  `json:"text"`
	Data Subject `json:"data"`
}

// Subject is the run, skill or batch that a message is about. It is empty for a test.
type Subject struct {
	ID   string `json:"id,omitempty"`
	Host string `json:"host,omitempty"`
	// URL is its page.
	URL     string `json:"url,omitempty"`
	SkillID string `json:"skill_id,omitempty"`
	// Failure is set for a run that failed.
	Failure *FailureSummary `json:"failure,omitempty"`
	// Counts is set for a batch.
	Counts *batch.Counts `json:"counts,omitempty"`
}

// FailureSummary is what a receiver needs to decide whether a task can be asked for again.
type FailureSummary struct {
	Step           *int       `json:"step"`
	Reason         run.Reason `json:"reason"`
	MayHaveWritten bool       `json:"may_have_written"`
	// Differences name the fields for which a write was held.
	Differences []HeldField `json:"differences,omitempty"`
}

// HeldField is a difference without its values. Its name is the contract's, since the one that was sent may hold an input.
type HeldField struct {
	Field string `json:"field"`
}

// SubjectPath is the page of what a delivery is about, or "" for a test.
func SubjectPath(d webhook.Delivery) string {
	lists := map[webhook.NoticeKind]string{webhook.RunWaiting: "/runs/", webhook.RunFailed: "/runs/", webhook.SkillQuarantined: "/skills/", webhook.BatchFinished: "/batches/"}
	return lists[d.Kind] + d.SubjectID
}

// Message makes a delivery's body. A subject that has been erased since is only named.
func (w *Webhooks) Message(ctx context.Context, d webhook.Delivery) (m Message, err error) {
	m = Message{Type: d.Kind, Timestamp: d.CreatedAt.UTC()}
	if d.Kind == webhook.Test {
		m.Text = "This is a test from Rote."
		return m, nil
	}
	m.Data = Subject{ID: d.SubjectID, Host: d.Host, URL: w.options.PublicURL + SubjectPath(d)}
	switch d.Kind {
	case webhook.RunWaiting:
		m.Text = fmt.Sprintf("A run on %s is waiting for a person.", d.Host)
		err = w.describeRun(ctx, &m)
	case webhook.RunFailed:
		m.Text = fmt.Sprintf("A run on %s failed.", d.Host)
		err = w.describeRun(ctx, &m)
	case webhook.SkillQuarantined:
		m.Text, m.Data.SkillID = fmt.Sprintf("A skill of %s went into quarantine.", d.Host), d.SubjectID
	case webhook.BatchFinished:
		m.Text = fmt.Sprintf("A batch on %s has finished.", d.Host)
		err = w.describeBatch(ctx, &m)
	}
	m.Text += " " + m.Data.URL
	return m, fault.IgnoreNotFound(err)
}

func (w *Webhooks) describeBatch(ctx context.Context, m *Message) error {
	batch, err := w.store.Batches.Get(ctx, m.Data.ID)
	if err == nil {
		m.Data.SkillID, m.Data.Counts = batch.SkillID, &batch.Counts
		m.Text = fmt.Sprintf("A batch on %s has finished, with %d of %d rows done.", batch.Host, batch.Counts.Done, batch.Counts.Total)
	}
	return err
}

func (w *Webhooks) describeRun(ctx context.Context, m *Message) error {
	r, err := w.store.Runs.Get(ctx, m.Data.ID)
	if r.Skill != nil {
		m.Data.SkillID = r.Skill.ID
	}
	if m.Type == webhook.RunFailed && r.Failure != nil {
		m.Data.Failure = &FailureSummary{Step: r.Failure.Step, Reason: r.Failure.Reason, MayHaveWritten: r.MayHaveWritten()}
		for _, d := range r.Failure.Differences {
			m.Data.Failure.Differences = append(m.Data.Failure.Differences, HeldField{Field: d.Name})
		}
		m.Text = fmt.Sprintf("A run on %s failed: %s.", r.Host, r.Failure.Reason.Words())
	}
	return err
}
