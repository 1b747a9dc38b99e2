package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestAScriptOnlyReadsIfEveryStepWasSeenToSendNoWrite(t *testing.T) {
	sending := func(class skill.Class) *skill.Effect {
		return &skill.Effect{Edition: 1, Writes: []skill.Write{{Method: "POST", Class: class}}}
	}
	for name, c := range map[string]struct {
		step  skill.Step
		wants bool
	}{
		"a click that sent nothing":   {skill.Step{Action: skill.Click, Effect: &skill.Effect{Edition: 1}}, false},
		"a search by POST":            {skill.Step{Action: skill.Click, Effect: sending(skill.ClassRead)}, false},
		"a page's own report":         {skill.Step{Action: skill.Click, Effect: sending(skill.ClassHousekeeping)}, false},
		"a write":                     {skill.Step{Action: skill.Click, Effect: sending(skill.ClassWrite)}, true},
		"an autosave":                 {skill.Step{Action: skill.Fill, Effect: sending(skill.ClassDraft)}, true},
		"an address that writes":      {skill.Step{Action: skill.Navigate, Effect: sending(skill.ClassWrite)}, true},
		"a click that was never seen": {skill.Step{Action: skill.Click}, true},
		"a click of an older edition": {skill.Step{Action: skill.Click, Effect: &skill.Effect{}}, true},
		"a box that was never ticked": {skill.Step{Action: skill.Check, Effect: &skill.Effect{Edition: 1, Untried: true}}, true},
	} {
		if got := (skill.Script{Steps: []skill.Step{c.step, {Action: skill.Read}}}).MayWrite(); got != c.wants {
			t.Errorf("%s: MayWrite is %t", name, got)
		}
	}
}
