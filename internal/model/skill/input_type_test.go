package skill_test

import (
	"slices"
	"strings"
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

func TestAnInputOfAPlainFieldHasTheShapeOfItsValue(t *testing.T) {
	for value, want := range map[string]string{
		"1042": "code 9", "T-103": "code T-9", "#77": "code #9", "Room12": "code a9", "12.50": "code 9.9", "ann@shop.test": "code a@a",
		"2027-03-05": "date ", "5 March 2027": "date ", "1.2.10": "code 9.9.9", "20270305": "code 9", "Ann Lee": "text ", "urgent": "text ",
	} {
		task := skill.Task{Wording: `Set "…"`, Slots: []string{value}}
		draft, err := skill.Distil(task, skill.Script{Steps: []skill.Step{{Action: skill.Fill, Value: "{{slot:1}}"}}})
		in := draft.Inputs[0]
		if _, recognised := in.Recognises(value); err != nil || string(in.Type)+" "+in.Shape != want || recognised != (in.Type != skill.TextInput) {
			t.Errorf("%s: %+v, %v", value, in, err)
		}
	}
}

func TestWhatAnInputRefusesAndWhatItRecognises(t *testing.T) {
	options := []string{"Late", "Lost in post"}
	for _, c := range []struct {
		in                         skill.Input
		recognised, taken, refused []string
	}{
		{skill.Input{Type: skill.TextInput}, nil, []string{"7", ""}, []string{"\x00", strings.Repeat("x", skill.MaxInputLength+1)}},
		{skill.Input{Type: skill.CodeInput, Shape: "T-9"}, []string{"T-7"}, []string{"7", "INV-7", "T-7 T-8"}, nil},
		{skill.Input{Type: skill.CodeInput, Shape: "9", Binding: true}, []string{"2210"}, nil, []string{"all", "2210-2215"}},
		{skill.Input{Type: skill.NumberInput}, []string{"-1,200.5"}, []string{"$5", "2210,2211", "1e3"}, []string{"five", "NaN", "5 and 6"}},
		{skill.Input{Type: skill.DateInput}, []string{"3 May 2027"}, nil, []string{"2027-02-30", "soon"}},
		{skill.Input{Type: skill.EmailInput}, []string{"a@b.test"}, []string{"a@b.test, c@d.test"}, []string{"ann"}},
		{skill.Input{Type: skill.ChoiceInput, Options: options}, []string{"lost in  post"}, []string{"Stolen"}, nil},
		{skill.Input{Type: skill.ChoiceInput, Options: options, Binding: true}, []string{"Late"}, nil, []string{"Stolen"}},
		{skill.Input{Type: skill.BooleanInput, Required: true}, []string{"Yes", "false"}, nil, []string{"maybe", ""}},
	} {
		for _, value := range slices.Concat(c.recognised, c.taken, c.refused) {
			_, recognised := c.in.Recognises(value)
			if recognised != slices.Contains(c.recognised, value) || (c.in.Check(value) != nil) != slices.Contains(c.refused, value) {
				t.Errorf("%s %.20q: recognised %t, %v", c.in.Type, value, recognised, c.in.Check(value))
			}
		}
	}
}

func TestBadEditsOfInputsNameTheirField(t *testing.T) {
	script := skill.Script{Steps: []skill.Step{
		{Action: skill.Fill, Target: &skill.Target{Name: "User"}, Value: "{{slot:1}}"},
		{Action: skill.Fill, Target: &skill.Target{Name: "Password"}, Value: "{{slot:2}}"},
	}}.WithProposedInputs(`Sign in "…" "…"`)
	for want, edits := range map[string][]skill.InputEdit{
		"inputs[0].from: is \"who\"":    {{From: "who"}},
		"inputs[0].name: is that of":    {{From: "user", Name: new("password")}, {From: "password", Name: new("user")}},
		"inputs[0].name: must be":       {{Label: new("12")}},
		"inputs[0].type: must be":       {{From: "user", Type: new(skill.InputType("colour"))}},
		"inputs[0].default: must be a ": {{From: "user", Type: new(skill.NumberInput), Default: new("ann")}},
		"inputs[0].binding: needs":      {{From: "user", Type: new(skill.ChoiceInput), Binding: new(true)}},
		"inputs[0].example: would":      {{From: "password", Example: new("quincetree")}},
		"inputs[0].chance: has been":    {{From: "user", Chance: skill.ChanceFixed}},
	} {
		if _, err := script.EditInputs(edits); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
