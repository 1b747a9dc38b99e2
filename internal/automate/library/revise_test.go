package library

import (
	"testing"

	"rote/internal/model/skill"
)

func TestADestinationsSelectorOutlastsAnEdit(t *testing.T) {
	dragTo := func(css string) skill.Script {
		card := &skill.Target{Name: "Order toner"}
		return skill.Script{Steps: []skill.Step{{Action: skill.Drag, Target: card, To: &skill.Target{CSS: css}}}}
	}
	if !sharesSelector(dragTo("#lane-doing"), dragTo("#lane-doing")) {
		t.Error("the kept selector was missed")
	}
	if sharesSelector(dragTo("#lane-doing"), dragTo(".lane")) {
		t.Error("a replaced selector still counts")
	}
}
