package db

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// SkillFilter narrows a list of skills. Its zero value lists all that are not deprecated.
type SkillFilter struct {
	ID    string
	Host  string
	State skill.State
	// Search is words that the task or the host must all contain.
	Search string
	// Deprecated lists the deprecated skills in place of the others.
	Deprecated bool
	After      string
	Limit      int
}

func (f SkillFilter) conditions(ctx context.Context) (c conditions) {
	// A partial index serves only a condition that is spelled out.
	c.and(map[bool]string{true: `s.deprecated`, false: `NOT s.deprecated`}[f.Deprecated])
	c.visible(ctx, "s.host")
	c.andGiven(`s.id = ?`, f.ID)
	c.andGiven(`s.host = ?`, f.Host)
	c.andGiven(`s.state = ?`, string(f.State))
	words := strings.Fields(f.Search)
	for _, word := range words[:min(len(words), maxTerms)] {
		// The left side is that of the skills_by_words index.
		c.and(`lower(s.task || ' ' || s.host COLLATE "default") LIKE lower(?)`, "%"+likeLiteral.Replace(word)+"%")
	}
	return c
}

var likeLiteral = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// plannedAnew returns the arguments of a query whose best plan depends on them: a rare word wants its index, a common one the list's order.
func (c *conditions) plannedAnew() []any {
	return append([]any{pgx.QueryExecModeCacheDescribe}, c.args...)
}

// List lists skills by host, trusted first, and then by replays.
func (q skillStore) List(ctx context.Context, filter SkillFilter) (paging.Page[Skill], error) {
	c := filter.conditions(ctx)
	if filter.After != "" {
		var last Skill
		text, _ := base64.RawURLEncoding.DecodeString(filter.After) // a bad cursor fails to scan
		if _, err := fmt.Sscanf(string(text), "%s %d %s", &last.Host, &last.standing, &last.ID); err != nil || !printable(text) {
			return paging.Page[Skill]{}, fault.Invalid("after", "is not the `next` of an earlier page")
		}
		c.and(`(s.host, s.standing, s.id) > (?, ?, ?)`, last.Host, last.standing, last.ID)
	}
	skills, err := collect(ctx, q, scanSkill, selectSkills+c.page("s.host, s.standing, s.id", filter.Limit), c.plannedAnew()...)
	return paged(skills, filter.Limit, func(s Skill) string {
		return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%s %d %s", s.Host, s.standing, s.ID))
	}), err
}

func printable(text []byte) bool {
	return !strings.ContainsFunc(string(text), func(r rune) bool { return r < ' ' || r > '~' })
}

// StoredSkill is what a skill's current revision needs in order to work elsewhere.
type StoredSkill struct {
	Host, Task    string
	Wordings      []string
	ApproveWrites bool
	Obstacle      string
	// Script is nil for a memory-only skill.
	Script *skill.Script
	// Tool is nil unless the skill is offered as one.
	Tool *skill.Tool
}

// Stored returns the skills that a filter lists, up to one more than most, as they all stood at one moment.
func (q skillStore) Stored(ctx context.Context, filter SkillFilter, most int) ([]StoredSkill, error) {
	c := filter.conditions(ctx)
	return collect(ctx, q, pgx.RowToStructByPos[StoredSkill], `SELECT s.host, s.task,
		ARRAY(SELECT wording FROM wordings WHERE skill_id = s.id AND wording <> '' ORDER BY created_at), s.approve_writes, s.obstacle,
		(SELECT script FROM revisions WHERE skill_id = s.id AND rev = s.rev),
		(SELECT json_build_object('name', name, 'description', description) FROM mcp_tools WHERE skill_id = s.id) FROM skills s`+c.where("s.host, s.standing, s.id", most), c.args...)
}
