package llm

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOddStreamsThatAreWhole(t *testing.T) {
	ending := frames(stop, counted, done)
	for name, response := range map[string]http.HandlerFunc{
		"plain":               events(text("Hel"), text("lo"), stop, counted, done),
		"no DONE":             events(text("Hello"), stop, counted),
		"no last newline":     rawEvents(frames(text("Hello"), stop) + "data: " + counted),
		"reset after the end": then(events(text("Hello"), stop, counted), reset),
		"half a last event":   rawEvents(frames(text("Hello"), stop, counted) + "data: [DO"),
		"first choices empty": events(`{"choices":[],"prompt_filter_results":[]}`, text("Hello"), stop, counted, done),
		"null fields":         events(`{"choices":[{"delta":{"content":null,"tool_calls":null},"finish_reason":null}],"usage":null}`, text("Hello"), stop, counted, done),
		"null error first":    events(`{"error":null,"choices":[{"delta":{"content":"Hello"}}]}`, stop, counted, done),
		"content as parts": events(`{"choices":[{"delta":{"content":[{"type":"thinking","text":"Hm"},{"type":"text","text":"Hel"},{"type":"text","text":"lo"}]}}]}`,
			stop, counted, done),
		"1000 keep-alives":     rawEvents(frames(text("Hel")) + strings.Repeat(": ping\n\n", 1000) + frames(text("lo")) + ending),
		"other fields":         rawEvents("\uFEFFretry: 5\r\nid: 1\r\nevent: message\r\ndata:" + text("Hello") + "\r\n\r\ndata:\r\n\r\n" + ending),
		"usage beside choices": events(`{"choices":[{"delta":{"content":"Hello"},"finish_reason":"stop"}],"usage":{"prompt_tokens":7,"completion_tokens":3}}`, done),
		"running usage":        events(`{"usage":{"prompt_tokens":7,"completion_tokens":1}}`, text("Hello"), counted, stop, done),
		"wrong content type":   respond(200, frames(text("Hello"))+ending, "Content-Type", "text/plain"),
		"not streamed": respond(200, `{
			"choices": [{"message": {"content": "Hello"}, "finish_reason": "stop"}],
			"usage": {"prompt_tokens": 7, "completion_tokens": 3}
		}`, "Content-Type", "application/json"),
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, Config{}, response)
			var streamed strings.Builder
			reply, err := s.Chat(t.Context(), hello(), func(piece string) { streamed.WriteString(piece) })
			wantKind(t, err, "")
			want := Reply{Text: "Hello", Usage: Usage{PromptTokens: 7, CompletionTokens: 3}, FinishReason: "stop"}
			if diff := cmp.Diff(want, reply); diff != "" || streamed.String() != "Hello" {
				t.Errorf("streamed %q\n%s", streamed.String(), diff)
			}
			s.wantRequests(t, 1)
		})
	}
}

func TestStreamsThatFailKeepTheirTextAndAreNotRetried(t *testing.T) {
	finish := func(reason string) string {
		return frames(`{"choices":[{"delta":{},"finish_reason":"`+reason+`"}]}`, done)
	}
	for name, test := range map[string]struct {
		rest string
		kind Kind
		says string
	}{
		"cut":                   {"", KindCutStream, "broke off"},
		"cut inside an event":   {`data: {"choices":[{"del`, KindCutStream, "broke off"},
		"DONE with no reason":   {frames(done), KindCutStream, "broke off"},
		"error as first key":    {frames(`{"error":{"message":"overloaded"}}`), KindServer, "overloaded"},
		"error as a later key":  {frames(`{"id":"1","choices":[],"error":{"message":"slow down","code":429}}`, stop, done), KindRateLimited, "slow down"},
		"error as a string":     {frames(`{"error":"out of memory"}`, done), KindServer, "out of memory"},
		"error as the object":   {frames(`{"object":"error","message":"bad grammar","code":400}`), KindBadRequest, "bad grammar"},
		"error outside events":  {`{"error":{"message":"worker died"}}`, KindServer, "worker died"},
		"error as the reason":   {finish("error"), KindServer, "ended with error"},
		"length":                {finish("length"), KindLength, "limit of tokens"},
		"content filter":        {finish("content_filter"), KindRefused, "content filter"},
		"refusal":               {frames(`{"choices":[{"delta":{"refusal":"I cannot."}}]}`, stop, done), KindRefused, "I cannot."},
		"unknown shape":         {frames(`{"choices":"many"}`), KindNotOpenAI, "unknown shape"},
		"too much text":         {frames(text(strings.Repeat("a", maxReplyBytes))), KindTooLarge, "too large"},
		"too long a line":       {"data: " + strings.Repeat("a", maxLineBytes), KindTooLarge, "too large"},
		"too many calls":        {strings.Repeat(frames(calls(`{"function":{"name":"a","arguments":"{}"}}`)), maxToolCalls+1), KindTooLarge, "too large"},
		"keep-alives, then cut": {strings.Repeat(": ping\n\n", 200), KindCutStream, "broke off"},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, Config{}, rawEvents(frames(text("Half"))+test.rest))
			reply, err := s.Chat(t.Context(), hello(), func(string) {})
			wantKind(t, err, test.kind)
			if reply.Text != "Half" || !reply.Usage.Estimated || !strings.Contains(err.Error(), test.says) {
				t.Errorf("reply %+v, error %v", reply, err)
			}
			s.wantRequests(t, 1)
		})
	}
}

func TestEndlessStreamIsStopped(t *testing.T) {
	padding := []byte(": " + strings.Repeat("a", 32<<10) + "\n")
	s := play(t, Config{}, then(events(), func(w http.ResponseWriter, _ *http.Request) {
		for {
			if _, err := w.Write(padding); err != nil {
				return
			}
		}
	}))
	_, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, KindTooLarge)
}

func TestTextIsHandedOverAsItArrives(t *testing.T) {
	heard := make(chan struct{})
	s := play(t, Config{}, then(events(text("Hello")), func(w http.ResponseWriter, _ *http.Request) {
		<-heard
		_, _ = w.Write([]byte(frames(stop, done)))
	}))
	_, err := s.Chat(t.Context(), hello(), func(string) { close(heard) })
	wantKind(t, err, "")
}

func TestUsageIsEstimatedWhenMissing(t *testing.T) {
	s := play(t, Config{}, events(text("Hello, there"), stop, done))
	reply, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, "")
	if want := (Usage{PromptTokens: 7, CompletionTokens: 3, Estimated: true}); reply.Usage != want {
		t.Errorf("usage = %+v, want %+v", reply.Usage, want)
	}
}
