// Package audit holds the entries of the audit log.
package audit

import (
	"time"
)

// Outcome is how an audited request ended.
type Outcome string

// The outcomes. An unfinished request met an internal error or lost its sender, and may have taken effect.
const (
	Done       Outcome = "done"
	Refused    Outcome = "refused"
	Unfinished Outcome = "unfinished"
)

// Entry says who did what, to what, and when.
type Entry struct {
	ID string `json:"id"`
	// Actor is empty for a guest.
	Actor   string  `json:"actor"`
	Action  string  `json:"action"`
	Outcome Outcome `json:"outcome"`
	Subject
	Detail    string `json:"detail"`
	Address   string `json:"address"`
	RequestID string `json:"request_id"`
	// Times counts the like refusals of one minute.
	Times     int       `json:"times"`
	CreatedAt time.Time `json:"created_at"`
}

// Subject is what an entry is about. It goes, with the entry's detail, when its host is forgotten.
type Subject struct {
	Object string `json:"object"`
	// Page is the path of the object's page, or empty.
	Page string `json:"page"`
	Host string `json:"host"`
	// ObjectID is set when storing. If it belongs to a host, the entry is about that host too.
	ObjectID string `json:"-" db:"-"`
}
