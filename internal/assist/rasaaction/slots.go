package rasaaction

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/model/skill"
)

// inputsFrom takes the skill's inputs from a conversation's slots. An optional input whose slot is empty is left out.
func (action Action) inputsFrom(conversation Conversation) (map[string]skill.InputValue, *outcome) {
	inputs := map[string]skill.InputValue{}
	for i, in := range action.Skill.Inputs {
		text, ok := slotText(action.slotFor(in.Input, conversation.Slots))
		label := strings.ToLower(in.Label)
		// An empty slot is one that the assistant has not filled, and typing it would clear a field on the site.
		switch isEmpty := ok && strings.TrimSpace(text) == ""; {
		case isEmpty && in.Required:
			return nil, &outcome{status: Failed, reason: "input_missing", text: fmt.Sprintf("I need the %s to do that.", label)}
		case isEmpty:
		case !ok || action.Skill.CheckValue(i, text) != nil:
			return nil, &outcome{status: Failed, reason: "input_unusable", text: fmt.Sprintf("I cannot use that as the %s.", label)}
		default:
			inputs[in.Name] = skill.InputValue(text)
		}
	}
	return inputs, nil
}

// slotFor returns the slot that gives an input. If nobody has chosen one and the assistant has none of the input's name,
// that is the only slot which has its label or one of its other names, so that renaming an input breaks no assistant.
func (action Action) slotFor(in skill.Input, slots map[string]jsontext.Value) jsontext.Value {
	if value, declared := slots[action.Inputs[in.Name]]; declared || action.Inputs[in.Name] != in.Name {
		return value
	}
	taken := slices.Concat(slices.Collect(maps.Values(action.Inputs)), slices.Collect(maps.Values(action.Outputs)))
	names := append([]string{in.Name, skill.InputName(in.Label)}, in.Aliases...)
	var fitting []jsontext.Value
	for slot, value := range slots {
		if slices.Contains(names, skill.InputName(slot)) && !slices.Contains(taken, slot) {
			fitting = append(fitting, value)
		}
	}
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}
