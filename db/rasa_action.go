package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// RasaAction returns a skill's action, if somebody has set it up.
func (q skillStore) RasaAction(ctx context.Context, skillID string) (skill.RasaAction, error) {
	return one(ctx, q, "action", pgx.RowToStructByPos[skill.RasaAction], `SELECT name, inputs, outputs, own_responses
		FROM rasa_actions WHERE skill_id = `+visibleSkill, skillID, hiddenHosts(ctx))
}

// OfRasaAction returns the id of the skill whose action has this name.
func (q skillStore) OfRasaAction(ctx context.Context, name string) (string, error) {
	return one(ctx, q, "action", pgx.RowTo[string], `SELECT skill_id FROM rasa_actions JOIN skills ON id = skill_id WHERE name = $1 AND host <> ALL($2)`,
		name, hiddenHosts(ctx))
}

// SaveRasaAction stores or replaces a skill's action.
func (q skillStore) SaveRasaAction(ctx context.Context, skillID string, a skill.RasaAction) error {
	err := q.exec(ctx, `INSERT INTO rasa_actions (skill_id, name, inputs, outputs, own_responses) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (skill_id) DO UPDATE SET name = $2, inputs = $3, outputs = $4, own_responses = $5`, skillID, a.Name, a.Inputs, a.Outputs, a.OwnResponses)
	if breaks(err, "rasa_actions_name_key") {
		return fault.Invalid("name", "is taken by another skill's action")
	}
	return err
}
