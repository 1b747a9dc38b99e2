package run

import (
	"testing"

	"rote/internal/model/skill"
)

func TestMayComeFromValue(t *testing.T) {
	fixed := skill.Step{Action: skill.Fill, Value: "by post"}
	slot := skill.NewBlanker([]string{"taught"}).Step(skill.Step{Action: skill.Fill, Value: "taught"})
	click, tick := skill.Step{Action: skill.Click}, skill.Step{Action: skill.Check}
	for name, c := range map[string]struct {
		// steps ends with the one that failed.
		steps  []skill.Step
		reason Reason
		want   bool
	}{
		"the task's value":         {[]skill.Step{slot}, ValueNotHeld, true},
		"a write after it":         {[]skill.Step{slot, fixed, click}, ValueNotHeld, true},
		"the skill's own value":    {[]skill.Step{slot, fixed}, ValueNotHeld, false},
		"a write after only those": {[]skill.Step{fixed, click}, ValueNotHeld, false},
		"a box that is not ticked": {[]skill.Step{slot, tick}, ValueNotHeld, false},
		"a field that is gone":     {[]skill.Step{slot}, TargetNotFound, false},
	} {
		failure := &Failure{Reason: c.reason, Step: new(len(c.steps) - 1)}
		if got := failure.MayComeFromValue(c.steps); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
