package chat

import (
	"rote/internal/model/correction"
)

// ProposalKind is what a proposal would change.
type ProposalKind string

// The kinds of proposal.
const (
	ProposeCorrection  ProposalKind = "correction"
	ProposeDeprecation ProposalKind = "deprecation"
	ProposeFileChange  ProposalKind = "file_change"
)

// ProposalState is what a person has done with a proposal.
type ProposalState string

// The states of a proposal.
const (
	ProposalOpen      ProposalState = "open"
	ProposalApplied   ProposalState = "applied"
	ProposalDismissed ProposalState = "dismissed"
	// ProposalOutdated is how an open proposal is shown while it does not fit what it would change. It is never stored.
	ProposalOutdated ProposalState = "outdated"
)

// Proposal is a change that the copilot suggests, and only a person makes.
type Proposal struct {
	ID        string        `json:"id"`
	MessageID string        `json:"message_id"`
	State     ProposalState `json:"state"`
	Kind      ProposalKind  `json:"kind"`
	// Title and Diff are Rote's own account of the change. Reason is the model's.
	Title  string `json:"title"`
	Diff   string `json:"diff"`
	Reason string `json:"reason"`
	// Caution is what a person should check before applying it.
	Caution string `json:"caution,omitempty"`
	// Outcome says what came of applying it.
	Outcome string `json:"outcome,omitempty"`
	// Outdated says why it cannot be applied.
	Outdated string `json:"outdated,omitempty"`

	RunID string          `json:"run_id,omitempty"`
	Step  *int            `json:"step,omitempty"`
	Fix   *correction.Fix `json:"correction,omitempty"`
	// Repeatable is set if the run left its call undone, so that it can be tried again.
	Repeatable bool   `json:"repeatable,omitempty"`
	SkillID    string `json:"skill_id,omitempty"`
	Rev        int    `json:"rev,omitempty"`

	AssistantID string     `json:"assistant_id,omitempty"`
	Path        string     `json:"path,omitempty"`
	Edits       []FileEdit `json:"edits,omitempty"`
	// FileHash is the SHA-256 of the content that Edits were made for. A proposal without one is bound to its Diff.
	FileHash string `json:"file_hash,omitempty"`
}

// FileEdit replaces the one place where a file has Old. With no Old, it makes a new file.
type FileEdit struct {
	Old string `json:"old_text"`
	New string `json:"new_text"`
}
