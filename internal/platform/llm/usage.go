package llm

// Usage counts the tokens of one reply.
type Usage struct {
	PromptTokens     int
	CompletionTokens int
	// Estimated is true when the endpoint left out a count, which was then worked out from the text's length.
	Estimated bool
}

const (
	bytesPerToken = 4
	// messageOverhead is the bytes' worth of tokens that mark a message's role and its end.
	messageOverhead = 4 * bytesPerToken
)

// orEstimate fills in the counts that the endpoint left out, so that limits on tokens hold everywhere.
func (u Usage) orEstimate(request Request, outputBytes int) Usage {
	if u.PromptTokens == 0 {
		u.PromptTokens, u.Estimated = tokensIn(promptBytes(request)), true
	}
	if u.CompletionTokens == 0 && outputBytes > 0 {
		u.CompletionTokens, u.Estimated = tokensIn(outputBytes), true
	}
	return u
}

func tokensIn(bytes int) int { return (bytes + bytesPerToken - 1) / bytesPerToken }

func promptBytes(request Request) int {
	size := 0
	for _, message := range request.Messages {
		size += messageOverhead + len(message.Content)
		for _, call := range message.ToolCalls {
			size += len(call.Name) + len(call.Arguments)
		}
	}
	for _, tool := range request.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
	}
	return size
}
