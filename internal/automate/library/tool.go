package library

import (
	"context"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// ToolsPerPage bounds a page of tools.
const ToolsPerPage = 100

// OfferedTool is a tool with its skill, whose Detail has the current script and no history.
type OfferedTool struct {
	Tool  skill.Tool
	Skill Detail
}

// OfferTool gives a skill an MCP tool of its own, or replaces the one that it has.
func (l *Library) OfferTool(ctx context.Context, id string, tool skill.Tool) (skill.Tool, error) {
	tool, err := tool.Checked()
	if err != nil {
		return tool, err
	}
	_, err = l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		switch {
		case s.Deprecated:
			return fault.New(fault.KindConflict, "This skill is deprecated. Restore it to offer it as a tool.")
		case !s.Persisted:
			return fault.New(fault.KindConflict, "This skill is memory-only, and cannot be offered as a tool.")
		}
		return q.Tools.Save(ctx, id, tool)
	})
	return tool, err
}

// WithdrawTool takes a skill's tool away. It does nothing to a skill that has none.
func (l *Library) WithdrawTool(ctx context.Context, id string) error {
	_, err := l.change(ctx, id, func(q *db.Queries, _ *db.Skill) error { return q.Tools.Delete(ctx, id) })
	return err
}

// ToolOf returns a skill's tool, which has no name if there is none.
func (l *Library) ToolOf(ctx context.Context, id string) (skill.Tool, error) {
	found, err := l.store.Tools.OfSkill(ctx, id)
	if fault.Is(err, fault.KindNotFound) {
		return skill.Tool{}, nil
	}
	return found.Tool, err
}

// ToolNamed finds the tool of a deprecated skill too, so that its caller can be told why it does not run.
func (l *Library) ToolNamed(ctx context.Context, name string) (OfferedTool, error) {
	found, err := l.store.Tools.Named(ctx, name)
	if err != nil {
		return OfferedTool{}, err
	}
	return l.withSkill(ctx, found)
}

// Tools returns a page of the tools that assistants are offered, by name.
func (l *Library) Tools(ctx context.Context, after string) (page paging.Page[OfferedTool], err error) {
	found, err := l.store.Tools.Offered(ctx, after, ToolsPerPage+1)
	if err != nil {
		return page, err
	}
	if len(found) > ToolsPerPage {
		found = found[:ToolsPerPage]
		page.Next = found[ToolsPerPage-1].Name
	}
	for _, tool := range found {
		offered, err := l.withSkill(ctx, tool)
		if fault.Is(err, fault.KindNotFound) { // its host has been forgotten since
			continue
		}
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, offered)
	}
	return page, nil
}

func (l *Library) withSkill(ctx context.Context, tool db.SkillTool) (OfferedTool, error) {
	s, err := l.store.Skills.Get(ctx, tool.SkillID)
	if err != nil {
		return OfferedTool{}, err
	}
	offered := OfferedTool{Tool: tool.Tool, Skill: Detail{Skill: l.shown(s), Wording: s.Wording()}}
	revision, err := l.store.Skills.Revision(ctx, s.ID, s.Rev)
	if revision.Script != nil {
		offered.Skill.Script = *revision.Script
	}
	return offered, err
}
