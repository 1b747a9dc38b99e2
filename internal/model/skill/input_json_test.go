package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestASampleSuitsItsInputAndKeepsItsSpellingInJSON(t *testing.T) {
	for want, in := range map[string]skill.Input{
		`"MEMO"`:             {Type: skill.TextInput, Name: "memo"},
		`"<a> & \"b\""`:      {Type: skill.TextInput, Example: `<a> & "b"`, Default: "c"},
		`"T-123"`:            {Type: skill.CodeInput, Shape: "T-9", Binding: true},
		`"42"`:               {Type: skill.CodeInput, Example: "42"},
		`1`:                  {Type: skill.NumberInput},
		`-12.5`:              {Type: skill.NumberInput, Default: "-12.5"},
		`"12.50"`:            {Type: skill.NumberInput, Example: "12.50"},
		`"007"`:              {Type: skill.NumberInput, Example: "007"},
		`"2027-03-31"`:       {Type: skill.DateInput},
		`"name@example.com"`: {Type: skill.EmailInput},
		`"Late"`:             {Type: skill.ChoiceInput, Options: []string{"Late", "Lost"}, Binding: true},
		`false`:              {Type: skill.BooleanInput, Default: "no"},
		`"example.pdf"`:      {Type: skill.FileInput},
	} {
		if got := string(in.JSON(in.Sample())); got != want {
			t.Errorf("%+v: got %s, want %s", in, got, want)
		}
		if err := in.Check(in.Sample()); err != nil {
			t.Errorf("%+v: its sample %v", in, err)
		}
	}
}
