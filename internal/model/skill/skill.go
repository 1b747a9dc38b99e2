// Package skill holds the rules of skills: keys, slots, steps, distilling, effects, healing and trust. It does no I/O.
package skill

import (
	"strings"
	"time"
)

// Skill is the replayable steps for one host and one task signature.
type Skill struct {
	ID   string `json:"id"`
	Host string `json:"host"`
	// Task is the first wording, with its slots blanked. It is empty for a memory-only skill that this process does not hold.
	Task string `json:"task"`
	// Title is Task with the label of each input in place of its blank.
	Title   string `json:"title"`
	State   State  `json:"state"`
	Rev     int    `json:"rev"`
	Replays int    `json:"replays"`
	Fails   int    `json:"fails"`
	// Persisted is false for a skill that lives in one process's memory because it holds a sensitive literal.
	Persisted  bool     `json:"persisted"`
	BuildsOn   []string `json:"builds_on"`
	Deprecated bool     `json:"deprecated"`
	// ApproveWrites makes a run wait for a person's approval before each write.
	ApproveWrites bool `json:"approve_writes"`
	// Why explains the last change of state.
	Why string `json:"why"`
	// Obstacle says why the current revision cannot be replayed. It is empty when it can.
	Obstacle string `json:"obstacle,omitempty"`
	// Sensitive says what keeps a memory-only skill out of the database.
	Sensitive string `json:"sensitive,omitempty"`
	// Streak counts the failed replays in a row.
	Streak int `json:"-"`
	// Excused counts the failures in a row that were not the skill's fault.
	Excused int `json:"-"`
	// Confirmations counts how often an agent recorded the same steps during a quarantine.
	Confirmations int `json:"-"`
	// Owner is the process that holds a memory-only skill.
	Owner     int32     `json:"-"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Script is what a revision replays.
type Script struct {
	// Start is the default start address. It may hold slots.
	Start string `json:"start,omitempty"`
	// SignIn names the saved sign-in that the task was taught with.
	SignIn string `json:"sign_in,omitempty"`
	// Inputs says what each slot stands for.
	Inputs Inputs `json:"inputs,omitempty"`
	Steps  []Step `json:"steps"`
}

// Origin says where a revision came from.
type Origin string

// The origins of a revision.
const (
	FromDemonstration Origin = "demonstration"
	FromAgent         Origin = "agent"
	FromActionLog     Origin = "action_log"
	FromHeal          Origin = "heal"
	FromHandOver      Origin = "hand_over"
	FromCorrection    Origin = "correction"
	FromCoach         Origin = "coach"
	FromEdit          Origin = "edit"
	FromImport        Origin = "import"
	FromRollback      Origin = "rollback"
)

// Revision is one version of a skill's steps.
type Revision struct {
	Rev int `json:"rev"`
	// Script is nil for a memory-only revision that this process does not hold.
	Script    *Script   `json:"script"`
	Origin    Origin    `json:"origin"`
	RunID     string    `json:"run_id,omitempty"`
	By        string    `json:"by"`
	CreatedAt time.Time `json:"created_at"`
	// Obstacle says why the revision cannot be replayed.
	Obstacle string `json:"obstacle,omitempty"`
	// Wordings are those that its slots belong to, if the skill has had other slots since.
	Wordings []string `json:"wordings,omitempty"`
}

// EventKind names a change in a skill's life.
type EventKind string

// The changes in a skill's life.
const (
	EventLearn      EventKind = "learn"
	EventEdit       EventKind = "edit"
	EventCompose    EventKind = "compose"
	EventPromote    EventKind = "promote"
	EventDemote     EventKind = "demote"
	EventQuarantine EventKind = "quarantine"
	EventInvalidate EventKind = "invalidate"
	EventDeprecate  EventKind = "deprecate"
	EventRestore    EventKind = "restore"
	EventRelease    EventKind = "release"
	EventReword     EventKind = "reword"
	EventInputs     EventKind = "inputs"
	EventApproval   EventKind = "approval"
)

// Event is one change to a skill, with who made it and why.
type Event struct {
	Kind EventKind `json:"kind"`
	Rev  int       `json:"rev"`
	By   string    `json:"by"`
	Why  string    `json:"why"`
	At   time.Time `json:"at"`
}

// DeprecationLabel is stored before the reason for a deprecation, since a skill's own Why has no kind beside it.
const DeprecationLabel = "Deprecated: "

// Reason is Why without the label that only repeats the event's kind.
func (e Event) Reason() string {
	if e.Kind == EventDeprecate {
		return strings.TrimPrefix(e.Why, DeprecationLabel)
	}
	return e.Why
}
