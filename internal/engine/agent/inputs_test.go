package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func TestOddInputsNeverFailACall(t *testing.T) {
	for given, want := range map[string]namedValues{
		`{"order": 1042, "why": "Late", "rush": true, "tags": ["a"], "note": " "}`: {{Name: "order", Value: "1042"}, {Name: "why", Value: "Late"}},
		`["order"]`: nil,
		`null`:      nil,
	} {
		var args arguments
		if err := json.Unmarshal([]byte(`{"inputs": `+given+`}`), &args); err != nil || !slices.Equal(args.Inputs, want) {
			t.Errorf("%s: got %v, %v", given, args.Inputs, err)
		}
	}
}

func TestALongInputIsToldOnlyByReference(t *testing.T) {
	task := skill.Task{}.Adding(skill.Input{Name: "order", Required: true}, "1042").
		Adding(skill.Input{Name: "body", Required: true}, strings.Repeat("larch ", 100)).Adding(skill.OutputSlot("code"), "4821")
	var b strings.Builder
	briefOnInputs(&b, task)
	if told := b.String(); !strings.Contains(told, `order is "1042"`) || !strings.Contains(told, "{{input:body}}") || strings.Contains(told, "larch") || strings.Contains(told, "4821") {
		t.Errorf("the model is told:\n%s", told)
	}
}
