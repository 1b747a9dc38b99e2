package agent

import (
	"strings"
	"testing"

	"rote/internal/model/run"
	"rote/internal/platform/llm"
)

func clickOn(ref string) []llm.ToolCall {
	return []llm.ToolCall{{Name: "click", Arguments: `{"ref":"` + ref + `"}`}}
}

func TestWhatCountsAsTheSameTurn(t *testing.T) {
	first := turnHash("[e1] link \"A\"\n[e2] link \"B\"\n10:00:01, 12 ms", clickOn("e2"))
	for name, c := range map[string]struct {
		page, ref string
		same      bool
	}{
		"new refs":        {"[e8] link \"A\"\n[e9] link \"B\"\n10:00:01, 12 ms", "e9", true},
		"a later clock":   {"[e1] link \"A\"\n[e2] link \"B\"\n10:00:09, 7.5ms", "e2", true},
		"another element": {"[e1] link \"A\"\n[e2] link \"B\"\n10:00:01, 12 ms", "e1", false},
		"another page":    {"[e1] link \"C\"\n[e2] link \"B\"\n10:00:01, 12 ms", "e2", false},
	} {
		if same := turnHash(c.page, clickOn(c.ref)) == first; same != c.same {
			t.Errorf("%s: the same is %v", name, same)
		}
	}
}

func TestARepeatedTurnIsWarnedOfAndThenEndsTheRun(t *testing.T) {
	for name, c := range map[string]struct {
		calls  []llm.ToolCall
		advice []string
	}{
		"the same call": {clickOn("e1"), []string{"", "You have done exactly this", "You have done exactly this"}},
		"no call":       {nil, []string{"Answer with a tool", "Answer with a tool", "Answer with a tool"}},
	} {
		repeats := repeatCounter{}
		for i, want := range c.advice {
			if got, err := repeats.count("page", c.calls); err != nil || (got == "") != (want == "") || !strings.HasPrefix(got, want) {
				t.Errorf("%s, turn %d: got %q, %v", name, i+1, got, err)
			}
		}
		_, err := repeats.count("page", c.calls)
		if failure := run.AsFailure(err); failure == nil || failure.Reason != run.AgentLooping {
			t.Errorf("%s, last turn: %v", name, err)
		}
	}
}
