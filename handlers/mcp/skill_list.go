package mcp

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

type skillReport struct {
	ID           string        `json:"id"`
	Host         string        `json:"host"`
	Task         string        `json:"task" jsonschema:"Its wording, with a blank for each value"`
	Title        string        `json:"title" jsonschema:"Its wording, with each input's label in its place"`
	State        skill.State   `json:"state" jsonschema:"A skill in quarantine is not replayed"`
	Rev          int           `json:"rev"`
	Replays      int           `json:"replays"`
	Fails        int           `json:"fails"`
	Obstacle     string        `json:"obstacle,omitempty" jsonschema:"Why it cannot be replayed"`
	Writes       bool          `json:"writes" jsonschema:"Whether it may change something on the site"`
	Tool         string        `json:"tool,omitempty" jsonschema:"The name of its own tool, if it has one"`
	Inputs       []string      `json:"inputs" jsonschema:"The names for run_task's inputs"`
	InputDetails []inputReport `json:"input_details" jsonschema:"What each of those takes"`
	Outputs      []string      `json:"outputs"`
}

type inputReport struct {
	Name        string          `json:"name"`
	Label       string          `json:"label"`
	Type        skill.InputType `json:"type" jsonschema:"text, code, number, date, email, choice, boolean, or file: a name in run_task's files"`
	Required    bool            `json:"required"`
	Default     string          `json:"default,omitempty"`
	Options     []string        `json:"options,omitempty"`
	Shape       string          `json:"shape,omitempty" jsonschema:"That of a code, with 9 for digits and a for letters"`
	Example     string          `json:"example,omitempty"`
	Description string          `json:"description,omitempty"`
}

type listArguments struct {
	Host  string      `json:"host,omitempty" jsonschema:"Only this site's skills, such as shop.example.com"`
	Query string      `json:"query,omitempty" jsonschema:"What you want to do, in your own words. A skill need not have all of them"`
	State skill.State `json:"state,omitempty"`
	After string      `json:"after,omitempty" jsonschema:"The next of an earlier answer, for the following page"`
	Limit *int        `json:"limit,omitempty" jsonschema:"From 1 to 100. Default 25"`
}

func (s Services) listSkills(ctx context.Context, in listArguments) (page paging.Page[skillReport], err error) {
	limit, err := within("limit", in.Limit, 25, 1, 100)
	if err != nil {
		return page, err
	}
	find := s.Library.List
	if strings.TrimSpace(in.Query) != "" {
		find = s.nearestSkills
	}
	found, err := find(ctx, db.SkillFilter{Host: in.Host, Search: in.Query, State: in.State, After: in.After, Limit: limit})
	if err != nil {
		return page, err
	}
	page.Next = found.Next
	for _, listed := range found.Items {
		report, err := s.reportSkill(ctx, listed.ID)
		if fault.Is(err, fault.KindNotFound) {
			continue
		}
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, report)
	}
	return page, nil
}

// nearestSkills lists the skills that share words with a search, the nearest first, and then those in whose task or host
// each of its words is only a part. Its cursor counts the skills that have been listed.
func (s Services) nearestSkills(ctx context.Context, filter db.SkillFilter) (page paging.Page[skill.Skill], err error) {
	listed := 0
	if filter.After != "" {
		if listed, err = strconv.Atoi(filter.After); err != nil || listed < 0 {
			return page, fault.Invalid("after", "must be the next of an earlier answer to the same query")
		}
	}
	found, err := s.Library.Rank(ctx, filter.Host, filter.Search, paging.MaxSize)
	if err != nil {
		return page, err
	}
	byParts, err := s.Library.List(ctx, db.SkillFilter{Host: filter.Host, Search: filter.Search, State: filter.State, Limit: paging.MaxSize})
	if err != nil {
		return page, err
	}
	seen := map[string]bool{}
	found = slices.DeleteFunc(append(found, byParts.Items...), func(one skill.Skill) bool {
		repeated := seen[one.ID]
		seen[one.ID] = true
		return repeated || filter.State != "" && one.State != filter.State
	})
	page.Items = found[min(listed, len(found)):]
	if len(page.Items) > filter.Limit {
		page.Items, page.Next = page.Items[:filter.Limit], strconv.Itoa(listed+filter.Limit)
	}
	return page, nil
}

func (s Services) reportSkill(ctx context.Context, id string) (skillReport, error) {
	c, err := s.Runner.Callable(ctx, id)
	if err != nil {
		return skillReport{}, err
	}
	own, err := s.Library.ToolOf(ctx, id)
	report := skillReport{
		ID: c.ID, Host: c.Host, Task: c.Task, Title: c.Title, State: c.State, Rev: c.Rev, Replays: c.Replays, Fails: c.Fails, Obstacle: c.Obstacle,
		Writes: c.MayWrite(), Tool: own.Name, Inputs: c.InputNames(), Outputs: c.Outputs(),
	}
	for _, in := range c.Inputs {
		report.InputDetails = append(report.InputDetails, inputReport{
			Name: in.Name, Label: in.Label, Type: in.Type, Required: in.Required, Default: in.Default, Options: in.Options, Shape: in.Shape,
			Example: in.Example, Description: in.Description,
		})
	}
	return report, err
}
