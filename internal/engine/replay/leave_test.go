package replay

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestWhichStepsAFieldMayBeLeftBefore(t *testing.T) {
	step := func(action skill.Action, rest ...skill.Step) *observed.Step {
		return &observed.Step{Template: skill.Step{Action: action}, Rest: rest}
	}
	wrote := &skill.Effect{Writes: []skill.Write{{Class: skill.ClassWrite}}}
	learnedClick := step(skill.Click)
	learnedClick.Learned = wrote
	for name, c := range map[string]struct {
		last skill.Action
		next *observed.Step
		want bool
	}{
		"a read":                            {skill.Fill, step(skill.Read), true},
		"a new click":                       {skill.Fill, step(skill.Click), true},
		"going back, also after a key":      {skill.Press, step(skill.Back), true},
		"a key":                             {skill.Fill, step(skill.Press), false},
		"a scroll":                          {skill.Fill, step(skill.Scroll), false},
		"an expect that a key follows":      {skill.Fill, step(skill.Expect, skill.Step{Action: skill.Press}), false},
		"a click that has learned a write":  {skill.Fill, learnedClick, false},
		"a read that such a click follows":  {skill.Fill, step(skill.Read, skill.Step{Action: skill.Click, Effect: wrote}), false},
		"a read of what a key has answered": {skill.Press, step(skill.Read), false},
	} {
		if got := mayLeaveBefore(step(c.last), c.next); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
