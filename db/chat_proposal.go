package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
)

const selectProposals = `SELECT p.id, p.body FROM chat_proposals p JOIN chat_messages m ON m.id = p.message_id WHERE m.chat_id = $1`

func (q chatStore) scanProposal(row pgx.CollectableRow) (p chat.Proposal, err error) {
	var sealed []byte
	if err = row.Scan(&p.ID, &sealed); err == nil {
		err = q.openJSON("chat proposal "+p.ID, sealed, &p)
	}
	return p, err
}

// AddProposal stores an open proposal.
func (q chatStore) AddProposal(ctx context.Context, p chat.Proposal) error {
	body := q.sealed("chat proposal "+p.ID, p)
	return q.exec(ctx, `INSERT INTO chat_proposals (id, message_id, state, body) VALUES ($1, $2, $3, $4)`, p.ID, p.MessageID, p.State, body)
}

// MoveProposal stores a proposal in its new state, and reports false if it was no longer in the state from.
func (q chatStore) MoveProposal(ctx context.Context, p chat.Proposal, from chat.ProposalState) (bool, error) {
	body := q.sealed("chat proposal "+p.ID, p)
	return q.changed(ctx, `UPDATE chat_proposals SET state = $2, body = $3 WHERE id = $1 AND state = $4`, p.ID, p.State, body, from)
}

// Proposals lists a chat's proposals, oldest first.
func (q chatStore) Proposals(ctx context.Context, chatID string) ([]chat.Proposal, error) {
	return collect(ctx, q, q.scanProposal, selectProposals+` ORDER BY p.id`, chatID)
}

// Proposal returns one of a chat's proposals.
func (q chatStore) Proposal(ctx context.Context, chatID, id string) (chat.Proposal, error) {
	return one(ctx, q, "proposal", q.scanProposal, selectProposals+` AND p.id = $2`, chatID, id)
}
