package llmtest_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

func TestRoundTrip(t *testing.T) {
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Text: "Вижу: " + r.Last().Content, Calls: []llmtest.Call{{Name: "click", Arguments: `{"ref":"e3"}`}}}
	})
	messages := []llm.Message{
		{Role: llm.RoleSystem, Content: "Be brief."},
		{Role: llm.RoleAssistant, ToolCalls: []llm.ToolCall{{ID: "a", Name: "look", Arguments: "{}"}}},
		{Role: llm.RoleTool, ToolCallID: "a", Content: "a button"},
	}
	reply, err := server.Client().Chat(t.Context(), llm.Request{Messages: messages, Tools: []llm.Tool{{Name: "click"}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := llm.Reply{
		Text:         "Вижу: a button",
		ToolCalls:    []llm.ToolCall{{ID: "call_1_0", Name: "click", Arguments: `{"ref":"e3"}`}},
		Usage:        llm.Usage{PromptTokens: llmtest.PromptTokens, CompletionTokens: llmtest.CompletionTokens},
		FinishReason: "tool_calls",
	}
	if diff := cmp.Diff(want, reply); diff != "" {
		t.Error(diff)
	}
	got := server.Requests()
	if !bytes.Contains(got[0].Body, []byte(`"stream":true`)) {
		t.Errorf("body = %s", got[0].Body)
	}
	wantRequests := []llmtest.Request{{Number: 1, Model: "scripted", Messages: messages, Tools: []string{"click"}, Body: got[0].Body}}
	if diff := cmp.Diff(wantRequests, got); diff != "" {
		t.Error(diff)
	}
}

func TestScriptedFailures(t *testing.T) {
	for name, test := range map[string]struct {
		reply    llmtest.Reply
		kind     llm.Kind
		says     string
		requests int
	}{
		"cut":    {llmtest.Reply{Text: "Half an ans", Cut: true}, llm.KindCutStream, "broke off", 4},
		"500":    {llmtest.Reply{Status: http.StatusInternalServerError, Text: "on fire"}, llm.KindServer, "on fire", 4},
		"401":    {llmtest.Reply{Status: http.StatusUnauthorized}, llm.KindAuth, "OPENAI_API_KEY", 1},
		"length": {llmtest.Reply{Text: "And so", FinishReason: "length"}, llm.KindLength, "limit of tokens", 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return test.reply })
			_, err := server.Client().Chat(t.Context(), llm.Request{Messages: []llm.Message{{Role: llm.RoleUser, Content: "Hi"}}}, nil)
			if llm.KindOf(err) != test.kind || !strings.Contains(err.Error(), test.says) || len(server.Requests()) != test.requests {
				t.Errorf("got %q (%v) after %d requests", llm.KindOf(err), err, len(server.Requests()))
			}
		})
	}
}
