package llm

import (
	"cmp"
	"strings"
)

const maxReplyBytes = 1 << 20

// draft builds a reply from its chunks.
type draft struct {
	onText func(string)

	text, refusal strings.Builder
	calls         callDrafts
	usage         Usage
	finishReason  string
	// size is the bytes of output so far.
	size int
	// begun is true once a chunk has had a list of choices, which is the mark of a chat completion.
	begun bool
}

func (d *draft) add(c chunk) error {
	// Servers that count in every chunk give running totals.
	d.usage.PromptTokens = max(d.usage.PromptTokens, c.Usage.PromptTokens)
	d.usage.CompletionTokens = max(d.usage.CompletionTokens, c.Usage.CompletionTokens)
	d.begun = d.begun || c.Choices != nil
	if len(c.Choices) == 0 {
		return nil
	}
	first := c.Choices[0]
	if part := cmp.Or(first.Delta, first.Message); part != nil {
		if err := d.addDelta(part); err != nil {
			return err
		}
	}
	if d.finishReason == "" && first.FinishReason != "null" {
		d.finishReason = first.FinishReason
	}
	return nil
}

func (d *draft) addDelta(part *delta) error {
	size := d.size + len(part.Content) + len(part.Refusal)
	for _, call := range part.ToolCalls {
		size += len(call.Function.Name) + len(call.Function.Arguments)
	}
	if size > maxReplyBytes {
		return &failure{kind: KindTooLarge}
	}
	d.size = size
	for _, call := range part.ToolCalls {
		if !d.calls.add(call) {
			return &failure{kind: KindTooLarge}
		}
	}
	d.refusal.WriteString(part.Refusal)
	d.text.WriteString(string(part.Content))
	if part.Content != "" && d.onText != nil {
		d.onText(string(part.Content))
	}
	return nil
}

// verdict judges a reply whose stream has ended. Only a finish reason tells a whole reply from a cut one.
func (d *draft) verdict() error {
	switch reason := strings.ToLower(d.finishReason); {
	case reason == "":
		return &failure{kind: KindCutStream}
	case reason == "content_filter", reason == "safety", reason == "refusal", d.refusal.Len() > 0:
		return &failure{kind: KindRefused, detail: d.refusal.String()}
	case reason == "length", reason == "max_tokens", reason == "model_length":
		return &failure{kind: KindLength}
	case reason == "error", reason == "abort":
		return &failure{kind: KindServer, detail: "the reply ended with " + reason}
	default:
		return nil
	}
}

func (d *draft) reply(request Request) Reply {
	reply := Reply{Text: d.text.String(), ToolCalls: d.calls.finished(), Usage: d.usage, FinishReason: d.finishReason}
	// A call that failed before the model said anything has cost nothing.
	if d.size > 0 || d.finishReason != "" {
		reply.Usage = d.usage.orEstimate(request, d.size)
	}
	return reply
}
