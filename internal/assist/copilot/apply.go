package copilot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// RoleFor is the least role that may apply a proposal: the one that may make the same change on its own page.
func RoleFor(kind db.ProposalKind) auth.Role {
	if kind == db.ProposeDeprecation {
		return auth.Admin
	}
	return auth.Builder
}

// Proposal returns one of a chat's proposals.
func (c *Copilot) Proposal(ctx context.Context, chatID, id string) (db.Proposal, error) {
	if err := c.checkOwner(ctx, chatID); err != nil {
		return db.Proposal{}, err
	}
	return c.store.Proposal(ctx, chatID, id)
}

// Apply makes a proposed change as the person in ctx. Applying it again changes nothing. If it fails, the proposal stays open.
func (c *Copilot) Apply(ctx context.Context, chatID, id string) (db.Proposal, error) {
	open, err := c.Proposal(ctx, chatID, id)
	if err != nil {
		return open, err
	}
	if err := auth.Require(ctx, RoleFor(open.Kind)); err != nil {
		return open, err
	}
	p, claimed, err := c.decide(ctx, chatID, open, db.ProposalApplied)
	if err != nil || !claimed {
		return p, err
	}
	// A click that has begun is carried through, also if its browser leaves.
	ctx = context.WithoutCancel(ctx)
	auth.NoteAction(ctx, "Apply the copilot's "+strings.ReplaceAll(string(p.Kind), "_", " "))
	if p.Outcome, err = c.carryOut(ctx, p); err != nil {
		_, reopening := c.store.MoveProposal(ctx, open, db.ProposalApplied)
		return open, errors.Join(err, reopening)
	}
	_, err = c.store.MoveProposal(ctx, p, db.ProposalApplied)
	return p, err
}

// Dismiss sets a proposal aside.
func (c *Copilot) Dismiss(ctx context.Context, chatID, id string) (db.Proposal, error) {
	p, err := c.Proposal(ctx, chatID, id)
	if err == nil {
		p, _, err = c.decide(ctx, chatID, p, db.ProposalDismissed)
	}
	return p, err
}

// decide moves an open proposal. Of several clicks at once, one claims it.
func (c *Copilot) decide(ctx context.Context, chatID string, p db.Proposal, to db.ProposalState) (_ db.Proposal, claimed bool, err error) {
	p.State = to
	if claimed, err = c.store.MoveProposal(ctx, p, db.ProposalOpen); err != nil || claimed {
		return p, claimed, err
	}
	auth.NoteUnchanged(ctx)
	if p, err = c.store.Proposal(ctx, chatID, p.ID); err == nil && p.State != to {
		err = fault.New(fault.KindConflict, "This proposal has been %s.", p.State)
	}
	return p, false, err
}

func (c *Copilot) carryOut(ctx context.Context, p db.Proposal) (outcome string, err error) {
	switch p.Kind {
	case db.ProposeCorrection:
		return c.applyCorrection(ctx, p)
	case db.ProposeDeprecation:
		return c.applyDeprecation(ctx, p)
	}
	return c.applyFileChange(ctx, p)
}

func (c *Copilot) applyCorrection(ctx context.Context, p db.Proposal) (string, error) {
	failed, err := c.store.Run(ctx, p.RunID)
	if err != nil {
		return "", err
	}
	capture := packs.Capture{Fix: *p.Fix, Origin: packs.FromCopilot, Source: correction.Source{Person: auth.ActorOf(ctx).Name}}
	if capture, err = c.options.Packs.InRun(ctx, capture, failed, p.Step); err != nil {
		return "", err
	}
	got, err := c.options.Packs.Capture(ctx, capture)
	outcome := fmt.Sprintf("The correction is in the pack “%s”.", got.PackName)
	if at := slices.IndexFunc(got.Revised, func(s skill.Skill) bool { return s.ID == p.SkillID }); at >= 0 {
		outcome += fmt.Sprintf(" The skill is at revision %d, on probation.", got.Revised[at].Rev)
	}
	return strings.TrimSpace(outcome + " " + got.Notice), err
}

func (c *Copilot) applyDeprecation(ctx context.Context, p db.Proposal) (string, error) {
	now, err := c.options.Library.Get(ctx, p.SkillID)
	if err != nil {
		return "", err
	}
	if now.Rev != p.Rev {
		return "", fault.New(fault.KindConflict, "The skill has had a new revision since this was proposed. Look at it, and deprecate it on its page if it is still wrong.")
	}
	_, err = c.options.Library.Deprecate(ctx, p.SkillID, "the copilot proposed it.", auth.ActorOf(ctx).Name)
	return "The skill is deprecated. Its page can restore it.", err
}

func (c *Copilot) applyFileChange(ctx context.Context, p db.Proposal) (string, error) {
	file, err := c.options.Assistants.File(ctx, p.AssistantID, p.Path)
	if fault.Is(err, fault.KindNotFound) || err == nil && isRemoved(file) {
		file, err = db.AssistantFile{Path: p.Path}, nil
	}
	if err != nil {
		return "", err
	}
	edit, err := editOf(file, p.Edits)
	if err != nil {
		return "", fault.New(fault.KindConflict, "%s has changed since this was proposed. Ask the copilot again.", p.Path)
	}
	return "Rote’s copy of the file is changed. Apply the patch to your own, or the next upload will undo it.", c.options.Assistants.ChangeFile(ctx, p.AssistantID, edit)
}

// RunAgain repeats the run that an applied correction was for, unless that could repeat a write.
func (c *Copilot) RunAgain(ctx context.Context, chatID, id string) (run.Run, error) {
	p, err := c.Proposal(ctx, chatID, id)
	if err != nil {
		return run.Run{}, err
	}
	if p.Kind != db.ProposeCorrection || p.State != db.ProposalApplied {
		return run.Run{}, fault.New(fault.KindConflict, "Apply a correction first.")
	}
	if !p.Repeatable {
		return run.Run{}, fault.New(fault.KindConflict, "That run may have written to the site. Check there, then run the task from Home.")
	}
	return c.options.Runner.Again(ctx, p.RunID, auth.ActorOf(ctx).Name, false)
}
