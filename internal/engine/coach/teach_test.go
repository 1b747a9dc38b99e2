package coach

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestFinishingIsRefusedOrWarnedOfOnce(t *testing.T) {
	for name, c := range map[string]struct {
		check         finishCheck
		problem       string
		first, second bool
	}{
		"all is well":            {finishCheck{}, "", true, true},
		"no steps":               {finishCheck{noSteps: true}, "nothing to save", false, false},
		"a failed write":         {finishCheck{lastWriteFailed: true, seemedRefused: true}, "did not accept", false, false},
		"a doubtful write":       {finishCheck{seemedRefused: true, obstacle: "No skill."}, "seemed to refuse", false, true},
		"a write that was left":  {finishCheck{lacksWrite: true}, "nothing has been saved", false, true},
		"steps that cannot play": {finishCheck{obstacle: "No skill."}, "No skill. To finish all the same", false, true},
	} {
		coach := New(Options{})
		first, second := coach.mayFinish(c.check), coach.mayFinish(c.check)
		if first != c.first || second != c.second || !strings.Contains(coach.problem, c.problem) {
			t.Errorf("%s: %v, then %v, with %q", name, first, second, coach.problem)
		}
	}
	coach := New(Options{})
	if coach.mayFinish(finishCheck{lacksWrite: true}) || coach.mayFinish(finishCheck{seemedRefused: true}) {
		t.Error("one warning stood for another")
	}
}

func TestTheStepThatPointingMakes(t *testing.T) {
	for name, c := range map[string]struct {
		tool             run.Tool
		toggles, checked bool
		want             skill.Step
	}{
		"a button":                {"", false, false, skill.Step{Action: skill.Click}},
		"an empty box":            {"", true, false, skill.Step{Action: skill.Check, Checked: new(true)}},
		"a ticked box":            {"", true, true, skill.Step{Action: skill.Check, Checked: new(false)}},
		"a plain click on a box":  {run.ToClick, true, false, skill.Step{Action: skill.Click}},
		"a tool from the table":   {run.Tool(skill.Hover), true, false, skill.Step{Action: skill.Hover}},
		"a tool that is not here": {run.ToAim, false, false, skill.Step{Action: skill.Click}},
	} {
		if diff := cmp.Diff(c.want, pointedStep(c.tool, c.toggles, c.checked)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// The coach asks for a word only to expect or to read, so any other tool must make a whole step by pointing.
func TestEveryToolOfTheTableCanBeTaught(t *testing.T) {
	for _, spec := range skill.Actions() {
		tool := run.Tool(spec.Action)
		if spec.CoachLabel == "" || tool == run.ToExpect || tool == run.ToRead {
			continue
		}
		step := pointedStep(tool, false, false)
		step.Target = &skill.Target{Ref: "e1"}
		if spec.Action.Has(skill.Drops) {
			step.To = &skill.Target{Ref: "e2"} // the next point gives it
		}
		if err := step.Validate(); err != nil || step.Action != spec.Action {
			t.Errorf("%s makes a %s step: %v", tool, step.Action, err)
		}
	}
}
