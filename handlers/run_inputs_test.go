package handlers

import (
	"testing"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func TestARunsPageHidesAnInputThatIsAPassword(t *testing.T) {
	script := skill.Script{Inputs: skill.Inputs{{Name: "user"}, {Name: "key"}}, Steps: []skill.Step{
		{Action: skill.Fill, Target: &skill.Target{CSS: "#user"}, Value: "{{slot:1}}"},
		{Action: skill.Fill, Target: &skill.Target{CSS: "#password"}, Value: "{{slot:2}}"},
	}}
	got := withoutPasswords([]skill.NamedValue{{Name: "key", Value: "quincetree"}, {Name: "user", Value: "ada"}}, script)
	if got[0].Value != secret.Hidden || got[1].Value != "ada" {
		t.Errorf("the page shows %v", got)
	}
}
