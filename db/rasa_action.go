package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/platform/fault"
)

// RasaAction is how a Rasa assistant calls a skill.
type RasaAction struct {
	Name string `json:"name"`
	// Inputs and Outputs have the Rasa slot of each of the skill's inputs and outputs.
	Inputs  map[string]string `json:"inputs"`
	Outputs map[string]string `json:"outputs"`
	// OwnResponses has the assistant say its domain's responses, in place of Rote's sentences.
	OwnResponses bool `json:"own_responses"`
}

// RasaAction returns a skill's action, if somebody has set it up.
func (q *Queries) RasaAction(ctx context.Context, skillID string) (RasaAction, error) {
	return one(ctx, q, "action", pgx.RowToStructByPos[RasaAction], `SELECT name, inputs, outputs, own_responses FROM rasa_actions WHERE skill_id = $1`, skillID)
}

// SkillOfRasaAction returns the id of the skill whose action has this name.
func (q *Queries) SkillOfRasaAction(ctx context.Context, name string) (string, error) {
	return one(ctx, q, "action", pgx.RowTo[string], `SELECT skill_id FROM rasa_actions WHERE name = $1`, name)
}

// SaveRasaAction stores or replaces a skill's action.
func (q *Queries) SaveRasaAction(ctx context.Context, skillID string, a RasaAction) error {
	err := q.exec(ctx, `INSERT INTO rasa_actions (skill_id, name, inputs, outputs, own_responses) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (skill_id) DO UPDATE SET name = $2, inputs = $3, outputs = $4, own_responses = $5`, skillID, a.Name, a.Inputs, a.Outputs, a.OwnResponses)
	if breaks(err, "rasa_actions_name_key") {
		return fault.Invalid("name", "is taken by another skill's action")
	}
	return err
}
