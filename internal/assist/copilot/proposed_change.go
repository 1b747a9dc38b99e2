package copilot

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/automate/packs"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/platform/fault"
)

// proposedChange makes a proposal's change, unless what it changes has moved since it was checked.
// It calls settle in the change's own transaction, with a sentence about the outcome. An error from that undoes the change.
type proposedChange func(settle func(q *db.Queries, outcome string) error) error

// changeFor checks that a proposal still fits the state that it was made for, and changes nothing yet. A fault says why it does not.
func (c *Copilot) changeFor(ctx context.Context, p chat.Proposal) (proposedChange, error) {
	switch p.Kind {
	case chat.ProposeCorrection:
		return c.correctionFor(ctx, p)
	case chat.ProposeDeprecation:
		return c.deprecationFor(ctx, p)
	}
	return c.fileChangeFor(ctx, p)
}

func (c *Copilot) correctionFor(ctx context.Context, p chat.Proposal) (proposedChange, error) {
	failed, err := c.store.Runs.Get(ctx, p.RunID)
	if fault.Is(err, fault.KindNotFound) {
		return nil, fault.New(fault.KindConflict, "The run that it was made for is gone.")
	}
	if err != nil {
		return nil, err
	}
	capture := packs.Capture{Fix: *p.Fix, Origin: packs.FromCopilot, Source: correction.Source{Person: auth.ActorOf(ctx).Name}}
	if capture, err = c.options.Packs.InRun(ctx, capture, failed, p.Step); err != nil {
		return nil, err
	}
	fix, err := c.options.Packs.ForUnchangedStep(ctx, capture)
	if err != nil {
		return nil, err
	}
	return func(settle func(*db.Queries, string) error) error {
		return c.options.Packs.CaptureAndRevise(ctx, fix, func(q *db.Queries, got packs.Captured) error {
			outcome := fmt.Sprintf("The correction is in the pack “%s”. The skill is at revision %d, on probation. %s", got.PackName, got.Revised[0].Rev, got.Notice)
			return settle(q, strings.TrimSpace(outcome))
		})
	}, nil
}

func (c *Copilot) deprecationFor(ctx context.Context, p chat.Proposal) (proposedChange, error) {
	now, err := c.store.Skills.Get(ctx, p.SkillID)
	switch {
	case err != nil:
		return nil, err
	case now.Deprecated:
		return nil, fault.New(fault.KindConflict, "The skill is deprecated already.")
	case now.Rev != p.Rev:
		return nil, fault.New(fault.KindConflict, "The skill has had a new revision since this was proposed. Look at it, and deprecate it on its page if it is still wrong.")
	}
	return func(settle func(*db.Queries, string) error) error {
		return c.store.Tx(ctx, func(q *db.Queries) error {
			if err := c.options.Library.DeprecateRevision(ctx, q, p.SkillID, p.Rev, "the copilot proposed it.", auth.ActorOf(ctx).Name); err != nil {
				return err
			}
			return settle(q, "The skill is deprecated. Its page can restore it.")
		})
	}, nil
}

func (c *Copilot) fileChangeFor(ctx context.Context, p chat.Proposal) (proposedChange, error) {
	file, err := c.options.Assistants.File(ctx, p.AssistantID, p.Path)
	if fault.Is(err, fault.KindNotFound) || err == nil && isRemoved(file) {
		file, err = assistant.File{Path: p.Path}, nil
	}
	if err != nil {
		return nil, err
	}
	edit, err := editOf(file, p.Edits)
	sameFile := p.FileHash == hashOf(file.Content)
	if p.FileHash == "" {
		sameFile = edit.Patch() == p.Diff
	}
	switch {
	case err == nil && sameFile:
	case hasEdits(file.Content, p.Edits):
		return nil, fault.New(fault.KindConflict, "%s has this change already.", p.Path)
	default:
		return nil, fault.New(fault.KindConflict, "%s has changed since this was proposed. Ask the copilot again.", p.Path)
	}
	return func(settle func(*db.Queries, string) error) error {
		return c.store.Tx(ctx, func(q *db.Queries) error {
			if err := assistants.ChangeFileIn(ctx, q, p.AssistantID, edit); err != nil {
				return err
			}
			return settle(q, "Rote’s copy of the file is changed. Apply the patch to your own, or the next upload will undo it.")
		})
	}, nil
}

// carryOverSiblings keeps one answer's other changes to a file applicable after one of them has been applied, since they were made together.
// q's transaction holds the assistant's lock.
func carryOverSiblings(ctx context.Context, q *db.Queries, chatID string, applied chat.Proposal) error {
	if applied.FileHash == "" {
		return nil
	}
	file, err := q.AssistantFiles.Get(ctx, applied.AssistantID, applied.Path)
	if err != nil {
		return err
	}
	all, err := q.Chats.Proposals(ctx, chatID)
	if err != nil {
		return err
	}
	for _, p := range all {
		sameStart := p.Path == applied.Path && p.FileHash == applied.FileHash
		if p.MessageID != applied.MessageID || p.State != chat.ProposalOpen || !sameStart {
			continue
		}
		edit, err := editOf(file, p.Edits)
		if err != nil {
			continue // the two overlap, so this one is outdated
		}
		p.FileHash, p.Diff = hashOf(file.Content), edit.Patch()
		if _, err := q.Chats.MoveProposal(ctx, p, chat.ProposalOpen); err != nil {
			return err
		}
	}
	return nil
}

func hashOf(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// hasEdits reports whether a file holds the new text of each edit, in either line ending.
func hasEdits(content string, edits []chat.FileEdit) bool {
	content = windowsLines(content)
	for _, edit := range edits {
		if edit.New == "" || !strings.Contains(content, windowsLines(edit.New)) {
			return false
		}
	}
	return true
}
