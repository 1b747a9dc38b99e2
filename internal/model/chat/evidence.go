package chat

// Evidence is what the model saw for one answer.
type Evidence struct {
	Documents []Document    `json:"documents"`
	System    string        `json:"system_message"`
	History   []SentMessage `json:"history"`
	// LastMessage is the question with its context.
	LastMessage string       `json:"last_message"`
	Attachments []Attachment `json:"attachments"`
	// Tools has what the model asked of its tools, and what they answered.
	Tools []ToolUse `json:"tool_calls"`
	Query []string  `json:"query"`
	// Origins are all that this holds copies of. It is nil in evidence that was stored without them.
	Origins []Origin `json:"origins,omitzero"`
	// Removed is set, and LastMessage, Tools and Query are empty, once one of the origins has been deleted.
	Removed bool `json:"removed,omitempty"`
}

// Document is a source with the passage that was retrieved.
type Document struct {
	Source
	Content string `json:"content"`
}

// SentMessage is an earlier message as the model was given it.
type SentMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// ToolUse is one call of a tool.
type ToolUse struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
}
