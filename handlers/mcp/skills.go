package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

func (s Services) skillTools() []tool {
	return []tool{
		newTool(auth.Viewer, sdk.Tool{
			Name: "list_skills", Title: "List skills", Annotations: readsOnly(),
			Description: "Find the tasks that Rote can replay, each with its inputs, its outputs and whether it writes. " +
				"With a query the nearest come first, and otherwise the trusted ones of each host.",
		}, s.listSkills),
		newTool(auth.Builder, sdk.Tool{
			Name: "deprecate_skill", Title: "Deprecate skill", Annotations: &sdk.ToolAnnotations{IdempotentHint: true, OpenWorldHint: new(false)},
			Description: "Stop a skill that does the wrong thing from being replayed, for everybody. Give either id, or host and task. A person can restore it.",
		}, s.deprecateSkill),
	}
}

type deprecateArguments struct {
	ID     string `json:"id,omitempty" jsonschema:"The skill's id"`
	Host   string `json:"host,omitempty" jsonschema:"In place of id: the skill's site"`
	Task   string `json:"task,omitempty" jsonschema:"With host: a task that the skill does"`
	Reason string `json:"reason,omitempty" jsonschema:"What is wrong with it, for the people who keep it"`
}

type deprecationReport struct {
	ID         string `json:"id"`
	Host       string `json:"host"`
	Task       string `json:"task"`
	Deprecated bool   `json:"deprecated"`
}

func (s Services) deprecateSkill(ctx context.Context, in deprecateArguments) (_ deprecationReport, err error) {
	var changed skill.Skill
	switch byTask := in.Host != "" || in.Task != ""; {
	case byTask == (in.ID != ""):
		err = fault.Invalid("", "give either id, or host and task")
	case byTask:
		changed, err = s.Library.DeprecateTask(ctx, in.Host, in.Task, in.Reason, by(ctx))
	default:
		changed, err = s.Library.Deprecate(ctx, in.ID, in.Reason, by(ctx))
	}
	if err != nil {
		return deprecationReport{}, err
	}
	auth.NoteAction(ctx, "Deprecate skill")
	auth.NoteHost(ctx, changed.Host, "Skill", ui.SkillPath(changed.ID))
	auth.Note(ctx, "through MCP")
	return deprecationReport{ID: changed.ID, Host: changed.Host, Task: changed.Task, Deprecated: changed.Deprecated}, nil
}
