package llm

import (
	"encoding/json"
	"strings"
	"testing"
)

// wantBody checks for each fragment, or for its absence if it begins with "!".
func wantBody(t *testing.T, request sent, fragments ...string) {
	t.Helper()
	if !json.Valid([]byte(request.body)) {
		t.Fatalf("not JSON: %s", request.body)
	}
	for _, fragment := range fragments {
		if text, absent := strings.CutPrefix(fragment, "!"); strings.Contains(request.body, text) == absent {
			t.Errorf("want %s in %s", fragment, request.body)
		}
	}
}

func TestParametersSuitTheModel(t *testing.T) {
	request := hello()
	request.MaxTokens, request.Tools = 50, []Tool{{Name: "look"}}
	for name, test := range map[string]struct {
		config Config
		want   []string
	}{
		"defaults":        {Config{}, []string{"!temperature", `"max_tokens":50`, `"stream":true`, `"include_usage":true`, "!reasoning_effort"}},
		"temperature 0":   {Config{Temperature: new(0.0)}, []string{`"temperature":0,`}},
		"temperature 0.7": {Config{Temperature: new(0.7)}, []string{`"temperature":0.7,`}},
		"reasoning model": {Config{Model: "o3-mini", Temperature: new(0.0)}, []string{"!temperature", `!"max_tokens"`, `"max_completion_tokens":50`}},
		"reasoning off":   {Config{Model: "gpt-6-luna"}, []string{`"reasoning_effort":"none"`, `"max_completion_tokens":50`}},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, test.config, fine())
			_, err := s.Chat(t.Context(), request, nil)
			wantKind(t, err, "")
			wantBody(t, s.seen()[0], test.want...)
		})
	}
}

func TestRequestsThatCannotBeSent(t *testing.T) {
	for model, test := range map[string]struct {
		schema string
		kind   Kind
	}{
		"gpt-6-astra":      {"", KindUnsupported},
		"text-davinci-003": {"", KindUnsupported},
		"small":            {"{broken", KindBadRequest},
	} {
		s := play(t, Config{Model: model}, fine())
		request := hello()
		request.Tools = []Tool{{Name: "look", Parameters: json.RawMessage(test.schema)}}
		_, err := s.Chat(t.Context(), request, nil)
		wantKind(t, err, test.kind)
		s.wantRequests(t, 0)
	}
}

func TestEmptyAndBrokenPartsAreMadeAcceptable(t *testing.T) {
	s := play(t, Config{}, fine())
	_, err := s.Chat(t.Context(), Request{
		Messages: []Message{
			{Role: RoleAssistant, ToolCalls: []ToolCall{{ID: "a", Name: "look", Arguments: `{"ref":`}}},
			{Role: RoleTool, ToolCallID: "a"},
		},
		Tools: []Tool{{Name: "look"}},
	}, nil)
	wantKind(t, err, "")
	wantBody(t, s.seen()[0], `"arguments":"{}"`, `{"role":"tool","content":"(empty)","tool_call_id":"a"}`, `"parameters":{"type":"object","properties":{}}`)
}
