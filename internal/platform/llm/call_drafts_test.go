package llm

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func calls(fragments string) string {
	return `{"choices":[{"delta":{"tool_calls":[` + fragments + `]}}]}`
}

func TestToolCallFragmentsAreJoined(t *testing.T) {
	for name, fragments := range map[string][]string{
		"interleaved by index": {
			`{"index":0,"id":"a","function":{"name":"click"}}`,
			`{"index":1,"id":"b","function":{"name":"click","arguments":"{\"n\""}}`,
			`{"index":0,"function":{"arguments":"{\"n\":1}"}}`,
			`{"index":1,"function":{"arguments":":2}"}}`,
		},
		"no index": {
			`{"id":"a","function":{"name":"click","arguments":"{\"n\""}}`,
			`{"function":{"arguments":":1}"}}`,
			`{"id":"b","function":{"name":"click","arguments":"{\"n\""}}`,
			`{"id":"b","function":{"arguments":":2}"}}`,
		},
		"no index or id": {
			`{"function":{"name":"click","arguments":"{\"n\":1}"}},{"function":{"name":"click","arguments":"{\"n\":2}"}}`,
		},
		"always index 0": {
			`{"index":0,"id":"a","function":{"name":"click","arguments":"{\"n\":1}"}}`,
			`{"index":0,"id":"b","function":{"name":"click"}}`,
			`{"index":0,"function":{"arguments":"{\"n\":2}"}}`,
		},
		"name repeated, one id": {
			`{"index":1,"id":"a","function":{"name":"click","arguments":"{\"n\""}}`,
			`{"index":1,"id":"a","function":{"name":"click","arguments":":1}"}}`,
			`{"index":1,"id":"a","function":{"name":"click","arguments":""}}`,
			`{"index":2,"id":"a","function":{"name":"click","arguments":"{\"n\":2}"}}`,
		},
		"bare arguments": {
			`{"index":0,"function":{"name":"click","arguments":{"n":1}}}`,
			`{"index":999999999,"function":{"name":"click","arguments":{"n":2}}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var chunks []string
			for _, fragment := range fragments {
				chunks = append(chunks, calls(fragment))
			}
			reply, err := play(t, Config{}, events(append(chunks, stop, done)...)).Chat(t.Context(), hello(), nil)
			wantKind(t, err, "")
			want := []ToolCall{{Name: "click", Arguments: `{"n":1}`}, {Name: "click", Arguments: `{"n":2}`}}
			if diff := cmp.Diff(want, reply.ToolCalls, cmpopts.IgnoreFields(ToolCall{}, "ID")); diff != "" {
				t.Fatal(diff)
			}
			if a, b := reply.ToolCalls[0].ID, reply.ToolCalls[1].ID; a == "" || b == "" || a == b {
				t.Errorf("ids %q and %q", a, b)
			}
		})
	}
}

func TestToolCallWithoutArguments(t *testing.T) {
	reply, err := play(t, Config{}, events(calls(`{"id":"a","function":{"name":"look","arguments":null}}`), stop)).Chat(t.Context(), hello(), nil)
	wantKind(t, err, "")
	if diff := cmp.Diff([]ToolCall{{ID: "a", Name: "look", Arguments: "{}"}}, reply.ToolCalls); diff != "" {
		t.Error(diff)
	}
}
