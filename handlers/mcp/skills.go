package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

func (s Services) skillTools() []tool {
	return []tool{
		newTool(auth.Viewer, sdk.Tool{
			Name: "list_skills", Title: "List skills", Annotations: readsOnly(),
			Description: "List the tasks that Rote can replay, by host and with the trusted ones first, each with its inputs and outputs.",
		}, s.listSkills),
		newTool(auth.Builder, sdk.Tool{
			Name: "deprecate_skill", Title: "Deprecate skill", Annotations: &sdk.ToolAnnotations{IdempotentHint: true, OpenWorldHint: new(false)},
			Description: "Stop a skill that does the wrong thing from being replayed, for everybody. Give either id, or host and task. A person can restore it.",
		}, s.deprecateSkill),
	}
}

type skillReport struct {
	ID       string      `json:"id"`
	Host     string      `json:"host"`
	Task     string      `json:"task" jsonschema:"Its wording, with a blank for each input"`
	State    skill.State `json:"state" jsonschema:"A skill in quarantine is not replayed"`
	Rev      int         `json:"rev"`
	Replays  int         `json:"replays"`
	Fails    int         `json:"fails"`
	Obstacle string      `json:"obstacle,omitempty" jsonschema:"Why it cannot be replayed"`
	Inputs   []string    `json:"inputs" jsonschema:"The names for run_task's inputs, in the order of the blanks"`
	Outputs  []string    `json:"outputs"`
}

type listArguments struct {
	Host  string      `json:"host,omitempty" jsonschema:"Only this site's skills, such as shop.example.com"`
	Query string      `json:"query,omitempty" jsonschema:"Words of the task"`
	State skill.State `json:"state,omitempty"`
	After string      `json:"after,omitempty" jsonschema:"The next of an earlier answer, for the following page"`
	Limit *int        `json:"limit,omitempty" jsonschema:"From 1 to 100. Default 25"`
}

func (s Services) listSkills(ctx context.Context, in listArguments) (page paging.Page[skillReport], err error) {
	limit, err := within("limit", in.Limit, 25, 1, 100)
	if err != nil {
		return page, err
	}
	found, err := s.Library.List(ctx, db.SkillFilter{Host: in.Host, Search: in.Query, State: in.State, After: in.After, Limit: limit})
	if err != nil {
		return page, err
	}
	page.Next = found.Next
	for _, listed := range found.Items {
		c, err := s.Runner.Callable(ctx, listed.ID)
		if fault.Is(err, fault.KindNotFound) {
			continue
		} else if err != nil {
			return page, err
		}
		page.Items = append(page.Items, skillReport{
			ID: c.ID, Host: c.Host, Task: c.Task, State: c.State, Rev: c.Rev, Replays: c.Replays, Fails: c.Fails, Obstacle: c.Obstacle,
			Inputs: c.InputNames(), Outputs: c.Outputs(),
		})
	}
	return page, nil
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
