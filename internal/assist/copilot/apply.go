package copilot

import (
	"context"
	"errors"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

// RoleFor is the least role that may apply a proposal: the one that may make the same change on its own page.
func RoleFor(kind chat.ProposalKind) auth.Role {
	if kind == chat.ProposeDeprecation {
		return auth.Admin
	}
	return auth.Builder
}

// Proposal returns one of a chat's proposals.
func (c *Copilot) Proposal(ctx context.Context, chatID, id string) (chat.Proposal, error) {
	if err := c.checkOwner(ctx, chatID); err != nil {
		return chat.Proposal{}, err
	}
	return c.store.Chats.Proposal(ctx, chatID, id)
}

// Apply makes a proposed change as the person in ctx. The change and the proposal's new state are one transaction,
// so both happen or neither does. Applying it again changes nothing. An outdated proposal is a conflict that says why.
func (c *Copilot) Apply(ctx context.Context, chatID, id string) (chat.Proposal, error) {
	p, err := c.Proposal(ctx, chatID, id)
	if err != nil {
		return p, err
	}
	if err := auth.Require(ctx, RoleFor(p.Kind)); err != nil {
		return p, err
	}
	if p.State != chat.ProposalOpen {
		return c.alreadyDecided(ctx, chatID, p, chat.ProposalApplied, nil)
	}
	// A click that has begun is carried through, also if its browser leaves.
	ctx = context.WithoutCancel(ctx)
	auth.NoteAction(ctx, "Apply the copilot's "+strings.ReplaceAll(string(p.Kind), "_", " "))
	applied := p
	change, err := c.changeFor(ctx, p)
	if err == nil {
		err = change(func(q *db.Queries, outcome string) error {
			applied.State, applied.Outcome = chat.ProposalApplied, outcome
			if err := decide(ctx, q, applied); err != nil {
				return err
			}
			return carryOverSiblings(ctx, q, chatID, applied)
		})
	}
	if err != nil {
		return c.alreadyDecided(ctx, chatID, p, chat.ProposalApplied, err)
	}
	return applied, nil
}

// Dismiss sets a proposal aside.
func (c *Copilot) Dismiss(ctx context.Context, chatID, id string) (chat.Proposal, error) {
	p, err := c.Proposal(ctx, chatID, id)
	if err != nil {
		return p, err
	}
	p.State = chat.ProposalDismissed
	if err := decide(ctx, c.store.Queries, p); err != nil {
		return c.alreadyDecided(ctx, chatID, p, chat.ProposalDismissed, err)
	}
	return p, nil
}

// decide stores the new state of an open proposal. Of several clicks at once, one succeeds.
func decide(ctx context.Context, q *db.Queries, p chat.Proposal) error {
	moved, err := q.Chats.MoveProposal(ctx, p, chat.ProposalOpen)
	if err == nil && !moved {
		return fault.New(fault.KindConflict, "This proposal is not open.")
	}
	return err
}

// alreadyDecided answers a click that changed nothing. That is no error if another click has done what it wanted.
// If the proposal is still open, the error is cause.
func (c *Copilot) alreadyDecided(ctx context.Context, chatID string, p chat.Proposal, wanted chat.ProposalState, cause error) (chat.Proposal, error) {
	auth.NoteUnchanged(ctx)
	p, err := c.store.Chats.Proposal(ctx, chatID, p.ID)
	switch {
	case err != nil:
		return p, err
	case p.State == wanted:
		return p, nil
	case p.State != chat.ProposalOpen:
		return p, fault.New(fault.KindConflict, "This proposal has been %s.", p.State)
	}
	if p, err = c.asItStands(ctx, p); err == nil && p.State == chat.ProposalOutdated {
		return p, fault.New(fault.KindConflict, "This proposal is outdated, so nothing was changed. %s", p.Outdated)
	}
	return p, cause
}

// proposals lists a chat's proposals as they stand.
func (c *Copilot) proposals(ctx context.Context, chatID string) ([]chat.Proposal, error) {
	all, err := c.store.Chats.Proposals(ctx, chatID)
	if err != nil {
		return nil, err
	}
	for i, p := range all {
		if all[i], err = c.asItStands(ctx, p); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// asItStands marks an open proposal as outdated if it cannot be applied to what is there now.
func (c *Copilot) asItStands(ctx context.Context, p chat.Proposal) (chat.Proposal, error) {
	if p.State != chat.ProposalOpen {
		return p, nil
	}
	_, err := c.changeFor(ctx, p)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		p.State, p.Outdated = chat.ProposalOutdated, refusal.Error()
		return p, nil
	}
	return p, err
}

// CorrectedRun returns the id of the run that an applied correction was for.
func (c *Copilot) CorrectedRun(ctx context.Context, chatID, id string) (string, error) {
	p, err := c.Proposal(ctx, chatID, id)
	if err == nil && (p.Kind != chat.ProposeCorrection || p.State != chat.ProposalApplied) {
		err = fault.New(fault.KindConflict, "Apply a correction first.")
	}
	return p.RunID, err
}
