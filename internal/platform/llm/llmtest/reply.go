package llmtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"rote/internal/platform/llm"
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
	// Hold, if set, keeps the reply open after Text until it is closed. Rest is streamed then.
	Hold <-chan struct{}
	Rest string
	// Usage replaces the usual counts.
	Usage *llm.Usage
}

// Call is a tool call to make.
type Call struct {
	Name string
	// Arguments is JSON. It is sent as it is, so a test can send a broken call.
	Arguments string
}

// write ignores write errors, which only mean that the client has gone.
func (r Reply) write(ctx context.Context, w http.ResponseWriter, number int) {
	if r.Status >= http.StatusBadRequest {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(r.Status)
		_ = json.NewEncoder(w).Encode(wireChunk{Error: &wireError{Message: cmp.Or(r.Text, http.StatusText(r.Status))}})
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	stream(w, textChunks(r.Text))
	if r.Hold != nil {
		select {
		case <-r.Hold:
		case <-ctx.Done():
			return
		}
	}
	stream(w, r.lastChunks(number))
	if !r.Cut {
		_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func stream(w http.ResponseWriter, chunks []wireChunk) {
	for _, chunk := range chunks {
		_, _ = fmt.Fprint(w, "data: ")
		_ = json.NewEncoder(w).Encode(chunk)
		_, _ = fmt.Fprint(w, "\n")
		_ = http.NewResponseController(w).Flush()
	}
}

func textChunks(text string) (chunks []wireChunk) {
	for piece := range slices.Chunk([]rune(text), 5) {
		chunks = append(chunks, wireChunk{Choices: []wireChoice{{Delta: wireDelta{Content: string(piece)}}}})
	}
	return chunks
}

func (r Reply) lastChunks(number int) []wireChunk {
	chunks := textChunks(r.Rest)
	add := func(choice wireChoice) { chunks = append(chunks, wireChunk{Choices: []wireChoice{choice}}) }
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
	usage := cmp.Or(r.Usage, &llm.Usage{PromptTokens: PromptTokens, CompletionTokens: CompletionTokens})
	return append(chunks, wireChunk{Choices: []wireChoice{}, Usage: &wireUsage{usage.PromptTokens, usage.CompletionTokens}})
}
