package worker

import (
	"testing"

	"rote/internal/automate/library"
	"rote/internal/model/skill"
)

func TestAWordingMustHaveAPlaceForEachValueThatTheAgentGave(t *testing.T) {
	inputs := skill.Inputs{{Name: "order", Required: true}, {Name: "urgent", Type: skill.BooleanInput, Default: "false"}}
	for urgent, want := range map[string]bool{"false": false, "true": true} {
		done := library.Match{Script: skill.Script{Inputs: inputs}, Task: skill.Task{Slots: []string{"7", urgent}}}
		if got := losesValue("Rush {{input:order}}", done); got != want {
			t.Errorf("urgent %s: got %t", urgent, got)
		}
	}
}
