package manual

import (
	"encoding/json"
	"slices"
	"testing"
)

// checkReply holds what a request printed to the shortened reply that the manual shows.
func (s *shell) checkReply(t *testing.T, printed, reply string) {
	t.Helper()
	var got, shown any
	if json.Unmarshal([]byte(printed), &got) != nil || json.Unmarshal([]byte(reply), &shown) != nil || !shortens(shown, got, &s.variables) {
		t.Fatalf("the answer is %s\nand the manual shows %s", printed, reply)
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
