package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestAnInputHasTheTypeOfTheFieldThatTakesIt(t *testing.T) {
	field := func(htmlType string) *skill.Target {
		return &skill.Target{Name: "Due", Hints: &skill.Hints{Type: htmlType}}
	}
	for want, steps := range map[skill.InputType][]skill.Step{
		skill.TextInput:   {{Action: skill.Fill, Target: field("email"), Value: "{{slot:1}}@shop.test"}},
		skill.NumberInput: {{Action: skill.Fill, Target: field("number"), Value: "{{slot:1}}"}},
		skill.EmailInput:  {{Action: skill.Fill, Target: field("email"), Value: "{{slot:1}}"}},
		skill.ChoiceInput: {{Action: skill.Select, Target: field(""), Value: "{{slot:1}}"}},
		skill.FileInput:   {{Action: skill.Upload, Target: field("file"), File: "{{slot:1}}"}},
		skill.DateInput: {
			{Action: skill.Fill, Target: field("search"), Value: "{{slot:1}}"},
			{Action: skill.Fill, Target: field("date"), Value: "{{slot:1}}"},
		},
	} {
		got := skill.Script{Steps: steps}.WithProposedInputs(`Set "…"`).Inputs
		if len(got) != 1 || got[0].Name != "due" || got[0].Type != want {
			t.Errorf("got %v, want due as %s", got, want)
		}
	}
}
