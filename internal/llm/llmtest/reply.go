package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// The usage that every whole reply reports.
const (
	PromptTokens     = 321
	CompletionTokens = 12
)

// Reply is what the server answers.
type Reply struct {
	// Text is streamed five characters at a time.
	Text  string
	Calls []Call
	// Cut breaks the stream off after the text and the calls.
	Cut bool
	// Status, if it is 400 or more, fails the request with Text as the error's message.
	Status int
	// FinishReason replaces "stop" or "tool_calls", for instance with "length".
	FinishReason string
}

// Call is a tool call to make.
type Call struct {
	Name string
	// Arguments is JSON. It is sent as it is, so a test can send a broken call.
	Arguments string
}

// write ignores write errors, which only mean that the client has gone.
func (r Reply) write(w http.ResponseWriter, number int) {
	if r.Status >= http.StatusBadRequest {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(r.Status)
		_ = json.NewEncoder(w).Encode(wireChunk{Error: &wireError{Message: cmp.Or(r.Text, http.StatusText(r.Status))}})
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, chunk := range r.chunks(number) {
		_, _ = fmt.Fprint(w, "data: ")
		_ = json.NewEncoder(w).Encode(chunk)
		_, _ = fmt.Fprint(w, "\n")
		_ = http.NewResponseController(w).Flush()
	}
	if !r.Cut {
		_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func (r Reply) chunks(number int) []wireChunk {
	var chunks []wireChunk
	add := func(choice wireChoice) { chunks = append(chunks, wireChunk{Choices: []wireChoice{choice}}) }
	for piece := range slices.Chunk([]rune(r.Text), 5) {
		add(wireChoice{Delta: wireDelta{Content: string(piece)}})
	}
	reason := "stop"
	for i, call := range r.Calls {
		reason = "tool_calls"
		id := fmt.Sprintf("call_%d_%d", number, i)
		add(wireChoice{Delta: wireDelta{ToolCalls: []wireCall{{Index: i, ID: id, Type: "function", Function: wireFunction(call)}}}})
	}
	if r.Cut {
		return chunks
	}
	add(wireChoice{FinishReason: cmp.Or(r.FinishReason, reason)})
	return append(chunks, wireChunk{Choices: []wireChoice{}, Usage: &wireUsage{PromptTokens, CompletionTokens}})
}
