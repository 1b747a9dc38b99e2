package agent

import (
	"encoding/json"
	"os"
	"testing"

	"rote/internal/platform/llm"
)

// What the model is offered decides how well it works, so a change to it must be made on purpose.
func TestToolsAreOfferedAsRecorded(t *testing.T) {
	recorded, err := os.ReadFile("testdata/offered_tools.json")
	if err != nil {
		t.Fatal(err)
	}
	var want []llm.Tool
	if err := json.Unmarshal(recorded, &want); err != nil {
		t.Fatal(err)
	}
	if len(tools()) != len(want) {
		t.Fatalf("%d tools are offered, and %d are recorded", len(tools()), len(want))
	}
	for i, tool := range tools() {
		got, err := json.Marshal(tool)
		if expected, _ := json.Marshal(want[i]); err != nil || string(got) != string(expected) {
			t.Errorf("got  %s, %v\nwant %s", got, err, expected)
		}
	}
}
