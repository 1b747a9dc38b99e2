// Package webhook holds webhooks, the notices that they take, and their deliveries.
package webhook

import (
	"time"
)

// Webhook is an address that is told of some kinds of notice.
type Webhook struct {
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Events   []NoticeKind `json:"events"`
	Enabled  bool         `json:"enabled"`
	Endpoint Endpoint     `json:"-"`
	// Pending and Failed count its deliveries.
	Pending int `json:"pending"`
	Failed  int `json:"failed"`
	// Latest is the state of the newest delivery that was attempted, or empty.
	Latest    DeliveryState `json:"-"`
	CreatedAt time.Time     `json:"created_at"`
}

// Endpoint is the sealed part of a webhook.
type Endpoint struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
	// OldSecret also signs until OldUntil, so that a receiver can change over without losing a delivery.
	OldSecret string    `json:"old_secret,omitempty"`
	OldUntil  time.Time `json:"old_until,omitzero"`
}

// NoticeKind is something that webhooks can ask to be told of.
type NoticeKind string

// The kinds of notice.
const (
	RunWaiting       NoticeKind = "run.waiting"
	RunFailed        NoticeKind = "run.failed"
	SkillQuarantined NoticeKind = "skill.quarantined"
	BatchFinished    NoticeKind = "batch.finished"
	// Test is sent to one webhook when a person asks, and is never announced.
	Test NoticeKind = "webhook.test"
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
