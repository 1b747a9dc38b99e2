package llm

import (
	"encoding/json"
	"errors"
	"strings"
)

// chunk is one event of a stream. It is looser than go-openai's type, because servers are.
type chunk struct {
	Object  string          `json:"object"`
	Error   json.RawMessage `json:"error"`
	Choices []choice        `json:"choices"`
	Usage   struct {
		PromptTokens     int `json:"prompt_tokens"`
		CompletionTokens int `json:"completion_tokens"`
	} `json:"usage"`
}

type choice struct {
	Delta *delta `json:"delta"`
	// Message takes the place of Delta when a server answers in one piece.
	Message      *delta `json:"message"`
	FinishReason string `json:"finish_reason"`
}

type delta struct {
	Content   content     `json:"content"`
	Refusal   string      `json:"refusal"`
	ToolCalls []callDelta `json:"tool_calls"`
}

type callDelta struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
}

// decodeChunk returns a *failure for a chunk that reports an error or cannot be read.
func decodeChunk(raw []byte) (chunk, error) {
	var c chunk
	err := json.Unmarshal(raw, &c)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return c, &failure{kind: KindCutStream, detail: "an event was not whole JSON"}
	}
	if c.reportsError() {
		return c, complaintFailure(0, parseComplaint(raw))
	}
	if err != nil {
		return c, &failure{kind: KindNotOpenAI, detail: "an event had an unknown shape"}
	}
	return c, nil
}

func (c chunk) reportsError() bool {
	switch string(c.Error) {
	case "", "null", "false", `""`, "{}":
		return c.Object == "error"
	default:
		return true
	}
}

// content is text that comes as a string or as a list of parts. Parts of other types, such as thinking, are left out.
type content string

func (c *content) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' {
		return json.Unmarshal(raw, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	if err := json.Unmarshal(raw, &parts); err != nil {
		return err
	}
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" || part.Type == "" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return nil
}

// arguments is JSON that comes inside a string, as it should, or bare.
type arguments string

func (a *arguments) UnmarshalJSON(raw []byte) error {
	if raw[0] != '{' {
		return json.Unmarshal(raw, (*string)(a))
	}
	*a = arguments(raw)
	return nil
}
