package skill

import "testing"

func TestAProposedTypeTakesTheValueThatWasTaught(t *testing.T) {
	login := Script{Steps: []Step{{Action: Fill, Target: &Target{Name: "Login", Hints: &Hints{Type: "email"}}, Value: "{{slot:1}}"}}}
	for value, want := range map[string]InputType{"ann@example.com": EmailInput, "ann": TextInput} {
		if got := proposeInputs(Task{Wording: `Sign in as "…"`, Slots: []string{value}}, login)[0].Type; got != want {
			t.Errorf("taught with %s, the type is %s", value, got)
		}
	}
}

func TestAChanceGoesWithItsLongerText(t *testing.T) {
	task := Task{Wording: `Pay "…"`, Slots: []string{"950"}, Inputs: Inputs{{Name: "sum", Label: "Sum", Type: NumberInput, Required: true, Chance: "30"}}}
	script := Script{Steps: []Step{
		{Action: Fill, Target: &Target{Name: "Sum"}, Value: "{{slot:1}}"},
		{Action: Fill, Target: &Target{Name: "Memo"}, Value: "Thanks"},
	}}
	if kept := proposeInputs(task, script)[0].Chance; kept != "" {
		t.Errorf("the skill keeps %s", kept)
	}
}
