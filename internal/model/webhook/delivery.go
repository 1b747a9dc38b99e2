package webhook

import (
	"time"
)

// DeliveryState is where a delivery stands.
type DeliveryState string

// The states of a delivery.
const (
	DeliveryPending   DeliveryState = "pending"
	DeliveryDelivered DeliveryState = "delivered"
	DeliveryFailed    DeliveryState = "failed"
)

// Delivery is one notice on its way to one webhook.
type Delivery struct {
	WebhookID string `json:"webhook_id"`
	// ID is the notice's, and so the same at each webhook and on each attempt.
	ID   string     `json:"id"`
	Kind NoticeKind `json:"type"`
	// Host and SubjectID are empty for a test.
	Host      string        `json:"host"`
	SubjectID string        `json:"subject_id"`
	State     DeliveryState `json:"state"`
	// Failures is how far along the schedule of retries it is.
	Failures int `json:"-"`
	// Attempts are the latest ones, oldest first.
	Attempts []DeliveryAttempt `json:"attempts"`
	// DueAt is set while it is pending.
	DueAt     *time.Time `json:"due_at"`
	CreatedAt time.Time  `json:"created_at"`
}

// DeliveryAttempt is one request to a webhook. The answer's body is never kept.
type DeliveryAttempt struct {
	At time.Time `json:"at"`
	// Status is 0 if no answer came.
	Status int `json:"status"`
	// Problem is empty if the receiver accepted it.
	Problem    string `json:"problem"`
	DurationMS int    `json:"duration_ms"`
}

// LastAttempt is the zero value before the first.
func (d Delivery) LastAttempt() DeliveryAttempt {
	if len(d.Attempts) == 0 {
		return DeliveryAttempt{}
	}
	return d.Attempts[len(d.Attempts)-1]
}
