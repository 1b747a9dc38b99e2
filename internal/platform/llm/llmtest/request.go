package llmtest

import (
	"encoding/json"
	"io"

	"rote/internal/platform/llm"
)

// Request is a call that the server received.
type Request struct {
	// Number counts the server's requests from 1.
	Number   int
	Model    string
	Messages []llm.Message
	// Tools are the names of the tools on offer.
	Tools []string
	// Body is the JSON as it was sent.
	Body []byte
}

// Last returns the newest message, or the zero value if there is none.
func (r Request) Last() llm.Message {
	if len(r.Messages) == 0 {
		return llm.Message{}
	}
	return r.Messages[len(r.Messages)-1]
}

type wireRequest struct {
	Model    string `json:"model"`
	Messages []struct {
		Role       llm.Role   `json:"role"`
		Content    string     `json:"content"`
		ToolCalls  []wireCall `json:"tool_calls"`
		ToolCallID string     `json:"tool_call_id"`
	} `json:"messages"`
	Tools []struct {
		Function wireFunction `json:"function"`
	} `json:"tools"`
}

func readRequest(r io.Reader) (Request, error) {
	body, err := io.ReadAll(r)
	if err != nil {
		return Request{}, err
	}
	var wire wireRequest
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	request := Request{Model: wire.Model, Body: body}
	for _, sent := range wire.Messages {
		message := llm.Message{Role: sent.Role, Content: sent.Content, ToolCallID: sent.ToolCallID}
		for _, call := range sent.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		request.Messages = append(request.Messages, message)
	}
	for _, tool := range wire.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	return request, nil
}
