package db

import (
	"context"

	"github.com/jackc/pgx/v5"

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
	// Repeatable is set if the run wrote nothing, so that it can safely be made again.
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

const selectProposals = `SELECT p.id, p.body FROM chat_proposals p JOIN chat_messages m ON m.id = p.message_id WHERE m.chat_id = $1`

func (q *Queries) scanProposal(row pgx.CollectableRow) (p Proposal, err error) {
	var sealed []byte
	if err = row.Scan(&p.ID, &sealed); err == nil {
		err = q.openJSON("chat proposal "+p.ID, sealed, &p)
	}
	return p, err
}

// AddProposal stores an open proposal.
func (q *Queries) AddProposal(ctx context.Context, p Proposal) error {
	body, err := q.sealJSON("chat proposal "+p.ID, p)
	if err != nil {
		return err
	}
	return q.exec(ctx, `INSERT INTO chat_proposals (id, message_id, state, body) VALUES ($1, $2, $3, $4)`, p.ID, p.MessageID, p.State, body)
}

// MoveProposal stores a proposal in its new state, and reports false if it was no longer in the state from.
func (q *Queries) MoveProposal(ctx context.Context, p Proposal, from ProposalState) (bool, error) {
	body, err := q.sealJSON("chat proposal "+p.ID, p)
	if err != nil {
		return false, err
	}
	return q.changed(ctx, `UPDATE chat_proposals SET state = $2, body = $3 WHERE id = $1 AND state = $4`, p.ID, p.State, body, from)
}

// Proposals lists a chat's proposals, oldest first.
func (q *Queries) Proposals(ctx context.Context, chatID string) ([]Proposal, error) {
	return collect(ctx, q, q.scanProposal, selectProposals+` ORDER BY p.id`, chatID)
}

// Proposal returns one of a chat's proposals.
func (q *Queries) Proposal(ctx context.Context, chatID, id string) (Proposal, error) {
	return one(ctx, q, "proposal", q.scanProposal, selectProposals+` AND p.id = $2`, chatID, id)
}
