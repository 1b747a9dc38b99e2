package skill

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestGesturesAreValidated(t *testing.T) {
	for fields, want := range map[string]string{
		`"action": "click", "count": 3`:                    "count",
		`"action": "click", "button": "middle"`:            "must be left or right",
		`"action": "click", "count": 2, "button": "right"`: "must be 1 for a right click",
		`"action": "fill", "count": 2`:                     "only for click",
		`"action": "click", "to": {"css": "#b"}`:           "only for drag",
		`"action": "drag"`:                                 "to: is missing",
		`"action": "drag", "to": {}`:                       "to: needs",
	} {
		var step Step
		if err := json.Unmarshal([]byte(`{"target": {"css": "#a"}, `+fields+`}`), &step); err != nil {
			t.Fatal(err)
		}
		if err := step.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", fields, err, want)
		}
	}
}

func TestALogKeepsItsGestures(t *testing.T) {
	task := Task{Wording: `File "…"`, Slots: []string{"Done"}}
	draft, err := DistilLog(task, []LogEntry{
		{Tool: "BrowserClick", Input: LogInput{Selector: "#a", Count: 2, Optional: true}},
		{Tool: "BrowserClickByName", Input: LogInput{Name: "Plan", Button: "Right"}},
		{Tool: "BrowserBack"}, {Tool: "BrowserForward"},
		{Tool: "BrowserDrag", Input: LogInput{Selector: "#a", To: `[title="Done"]`}},
	})
	var got []string
	for _, step := range draft.Steps {
		got = append(got, step.String())
	}
	want := []string{
		"Double-click the element #a, if it is there", "Right-click the “Plan” element", "Go back", "Go forward",
		`Drag the element #a to the element [title="‹value 1›"]`,
	}
	if err != nil || draft.Obstacle != "" || !slices.Equal(got, want) {
		t.Errorf("got %q, %q, %v", got, draft.Obstacle, err)
	}
}

func TestADestinationIsEditedAndComparedLikeATarget(t *testing.T) {
	old := Script{Steps: []Step{{
		Action: Drag, Target: &Target{Name: "Plan"}, To: &Target{Role: AreaRole, Name: "Done", Hints: &Hints{Tag: "ul"}},
		Effect: &Effect{Writes: []Write{{Method: "POST"}}},
	}}}
	edited, err := Edit(old, []StepEdit{{From: new(0), ToName: new("Later"), Optional: new(true)}})
	if err != nil || edited.Steps[0].String() != "Drag the “Plan” element to the “Later” area, if it is there" || len(edited.Cautions) != 1 {
		t.Fatalf("got %+v, %v", edited, err)
	}
	if moved := (StepEdit{ToName: new("Later")}).Apply(old.Steps[0]); SameStep(old.Steps[0], moved) {
		t.Error("another destination makes no other step")
	}
	if _, err := Edit(old, []StepEdit{{From: new(0), ToName: new("")}}); err == nil || !strings.Contains(err.Error(), "to_name") {
		t.Errorf("a destination without a name: %v", err)
	}
}
