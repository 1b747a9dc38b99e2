package run

import "rote/internal/model/skill"

// DoneBy is the skill that did a task in other words, with the values that the agent gave it.
type DoneBy struct {
	SkillID string `json:"skill_id"`
	// Inputs are by name, with secrets masked. One that was left out is not among them.
	Inputs map[string]string `json:"inputs"`
}

// SetDoneBy notes that a skill with these inputs has done the run's task. It comes after KeepValues.
func (r *Run) SetDoneBy(skillID string, inputs skill.Inputs) {
	r.DoneBy = &DoneBy{SkillID: skillID, Inputs: map[string]string{}}
	for slot, value := range r.Values() {
		if slot < len(inputs) && inputs[slot].Name != "" && value != "" {
			r.DoneBy.Inputs[inputs[slot].Name] = value
		}
	}
}
