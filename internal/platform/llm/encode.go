package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	openai "github.com/sashabaranov/go-openai"
)

// emptyContent stands in for empty text, whose field go-openai leaves out and servers require.
const emptyContent = "(empty)"

// encode turns a request into go-openai's form, except for the temperature, which withTemperature adds.
func encode(model string, request Request, d dialect) openai.ChatCompletionRequest {
	out := openai.ChatCompletionRequest{Model: model}
	for _, message := range request.Messages {
		out.Messages = append(out.Messages, encodeMessage(message))
	}
	for _, tool := range request.Tools {
		out.Tools = append(out.Tools, encodeTool(tool))
	}
	if d.completionTokens {
		out.MaxCompletionTokens = request.MaxTokens
	} else {
		out.MaxTokens = request.MaxTokens //nolint:staticcheck // many compatible servers know only this field
	}
	if !d.noStreamOptions {
		out.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	// Some models call tools through chat completions only with their reasoning switched off.
	if errors.Is(openai.NewReasoningValidator().Validate(out), openai.ErrReasoningToolsRequireResponses) {
		out.ReasoningEffort = openai.ReasoningEffortNone
	}
	return out
}

func encodeMessage(message Message) openai.ChatCompletionMessage {
	out := openai.ChatCompletionMessage{Role: string(message.Role), Content: message.Content, ToolCallID: message.ToolCallID}
	if len(message.ToolCalls) == 0 {
		out.Content = cmp.Or(out.Content, emptyContent)
	}
	for _, call := range message.ToolCalls {
		// Servers that parse the history reject a whole chat for one broken call, and the model could never correct it.
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}"
		}
		out.ToolCalls = append(out.ToolCalls, openai.ToolCall{
			ID:       call.ID,
			Type:     openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: call.Name, Arguments: call.Arguments},
		})
	}
	return out
}

func encodeTool(tool Tool) openai.Tool {
	if len(tool.Parameters) == 0 {
		tool.Parameters = json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return openai.Tool{
		Type:     openai.ToolTypeFunction,
		Function: &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters},
	}
}

// withTemperature adds the field to an encoded request, because go-openai leaves out a temperature of 0.
func withTemperature(object []byte, temperature float64) []byte {
	return append(fmt.Appendf(nil, `{"temperature":%g,`, temperature), object[1:]...)
}
