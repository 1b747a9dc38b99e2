package correction

import (
	"testing"

	"rote/internal/model/skill"
)

func TestACorrectionChangesTheKindOfClick(t *testing.T) {
	step := skill.Step{Action: skill.Click, Target: &skill.Target{Name: "Plan"}}
	for _, c := range []struct{ param, value, want string }{
		{"count", "2", "Double-click the “Plan” element"},
		{"button", "right", "Right-click the “Plan” element"},
		{"button", "middle", "Click the “Plan” element"},
	} {
		fix := Fix{Type: ParameterChange, CorrectedParams: TextParams(map[string]string{c.param: c.value})}
		if corrected, _ := fix.Apply(step, nil); corrected.String() != c.want {
			t.Errorf("%s %s gives %q", c.param, c.value, corrected)
		}
	}
}
