package llm

import "encoding/json"

// Role says who wrote a message.
type Role string

// The roles in a chat.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Request is a chat so far, and the tools that the model may call next.
type Request struct {
	Messages []Message
	Tools    []Tool
	// MaxTokens bounds the reply, a reasoning model's hidden thinking included. Zero leaves it to the endpoint.
	MaxTokens int
}

// Message is one turn of a chat.
type Message struct {
	Role    Role
	Content string
	// ToolCalls are the calls that an assistant's message made.
	ToolCalls []ToolCall
	// ToolCallID names the call that a tool's message answers.
	ToolCallID string
}

// Tool is a function that the model may call.
type Tool struct {
	Name        string
	Description string
	// Parameters is a JSON Schema of an object. Empty means that the tool takes none.
	Parameters json.RawMessage
}

// ToolCall is the model's request to run a tool.
type ToolCall struct {
	// ID is never empty in a Reply, and differs between its calls.
	ID   string
	Name string
	// Arguments is what the model wrote, or "{}" if it wrote nothing. It may not be valid JSON.
	Arguments string
}

// Reply is the model's answer.
type Reply struct {
	Text      string
	ToolCalls []ToolCall
	Usage     Usage
	// FinishReason is the endpoint's own word. Some say "stop" after calling tools, so look at ToolCalls instead.
	FinishReason string
}
