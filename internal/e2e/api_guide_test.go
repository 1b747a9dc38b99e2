package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
)

// TestTheAPIGuideRuns runs each request of docs/api.md in a shell, and holds its reply to the shortened one that follows it.
func TestTheAPIGuideRuns(t *testing.T) {
	t.Parallel()
	guide := string(Must(os.ReadFile("../../docs/api.md")))
	examples := regexp.MustCompile("```sh\n([^`]+)```\n\n```json\n([^`]+)```").FindAllStringSubmatch(guide, -1)
	if len(examples) == 0 || len(examples) != strings.Count(guide, "```sh") {
		t.Fatal("each request in the guide must be followed by its reply")
	}
	variables := []string{"PATH=" + os.Getenv("PATH"), "ROTE_URL=" + Start(t).URL, "ROTE_TOKEN=" + Token}
	for _, example := range examples {
		shell := exec.CommandContext(t.Context(), "sh", "-c", example[1])
		shell.Env = variables
		reply, err := shell.Output()
		var got, shown any
		if err != nil || json.Unmarshal(reply, &got) != nil || json.Unmarshal([]byte(example[2]), &shown) != nil || !shortens(shown, got, &variables) {
			t.Fatalf("%sanswered %s %v\nand the guide shows %s", example[1], reply, err, example[2])
		}
	}
}

// shortens reports whether shown is got without some fields, and without the ends of its lists. RUN and SKILL stand for ids,
// which become variables for the requests that follow.
func shortens(shown, got any, variables *[]string) bool {
	switch shown := shown.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range shown {
			if actual, ok := fields[name]; !ok || !shortens(value, actual, variables) {
				return false
			}
		}
		return true
	case []any:
		items, ok := got.([]any)
		if len(shown) > 0 {
			items = items[:min(len(shown), len(items))]
		}
		return ok && slices.EqualFunc(shown, items, func(a, b any) bool { return shortens(a, b, variables) })
	case string:
		if id, ok := got.(string); ok && (shown == "RUN" || shown == "SKILL") {
			*variables = append(*variables, shown+"="+id)
			return true
		}
	}
	return shown == got
}
