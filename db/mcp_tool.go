package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// SkillTool is a tool with the id of the skill that it runs.
type SkillTool struct {
	skill.Tool
	SkillID string
}

const selectSkillTools = `SELECT t.name, t.description, t.skill_id FROM mcp_tools t JOIN skills s ON s.id = t.skill_id WHERE s.host <> ALL($1)`

var errToolNameTaken = fault.Invalid("name", "is taken by another tool. A deprecated skill keeps its tool's name until the tool is withdrawn")

// OfSkill returns a skill's tool.
func (q toolStore) OfSkill(ctx context.Context, skillID string) (SkillTool, error) {
	return one(ctx, q, "tool", pgx.RowToStructByPos[SkillTool], selectSkillTools+` AND s.id = $2`, hiddenHosts(ctx), skillID)
}

// Named returns a tool, even that of a deprecated skill.
func (q toolStore) Named(ctx context.Context, name string) (SkillTool, error) {
	return one(ctx, q, "tool", pgx.RowToStructByPos[SkillTool], selectSkillTools+` AND t.name = $2`, hiddenHosts(ctx), name)
}

// Offered lists, by name, up to limit tools whose names come after one. It leaves out those of deprecated and memory-only skills.
func (q toolStore) Offered(ctx context.Context, after string, limit int) ([]SkillTool, error) {
	return collect(ctx, q, pgx.RowToStructByPos[SkillTool], selectSkillTools+` AND NOT s.deprecated AND s.owner = 0 AND t.name > $2 ORDER BY t.name LIMIT $3`,
		hiddenHosts(ctx), after, limit)
}

// IsTaken reports whether any tool has a name, in any letter case.
func (q toolStore) IsTaken(ctx context.Context, name string) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM mcp_tools WHERE lower(name) = lower($1))`, name)
}

// Save stores or replaces a skill's tool. Call it with the host locked.
func (q toolStore) Save(ctx context.Context, skillID string, t skill.Tool) error {
	err := q.exec(ctx, `INSERT INTO mcp_tools (skill_id, name, description) VALUES ($1, $2, $3)
		ON CONFLICT (skill_id) DO UPDATE SET name = $2, description = $3`, skillID, t.Name, t.Description)
	if breaksUniqueness(err) {
		return errToolNameTaken
	}
	return err
}

// Delete removes a skill's tool, if it has one.
func (q toolStore) Delete(ctx context.Context, skillID string) error {
	return q.exec(ctx, `DELETE FROM mcp_tools WHERE skill_id = `+visibleSkill, skillID, hiddenHosts(ctx))
}
