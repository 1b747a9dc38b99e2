package llm

import (
	"context"
	"slices"
	"time"
)

// CheckResult is what a test of the model found.
type CheckResult struct {
	// Latency is the time until the whole reply had arrived.
	Latency time.Duration
	// CalledTool is false for a model that answers but did not call the tool, and so is unfit for the agent.
	CalledTool bool
	// TemperatureIgnored is true when a temperature is set but this model takes none.
	TemperatureIgnored bool
}

// Check sends one tiny request that asks for a tool call. It does not retry, because a person is waiting for the answer.
// Its errors are those of Chat.
func (c *Client) Check(ctx context.Context) (CheckResult, error) {
	tool := Tool{Name: "ping", Description: "Confirms that the connection works."}
	request := Request{
		Messages:  []Message{{Role: RoleUser, Content: "Call the ping tool now, and write nothing else."}},
		Tools:     []Tool{tool},
		MaxTokens: 1024, // room for a reasoning model to think first
	}
	start := time.Now()
	reply, err := c.chat(ctx, request, nil, 0)
	// A model that rambles up to the limit has still shown that the settings work.
	if err != nil && KindOf(err) != KindLength {
		return CheckResult{}, err
	}
	return CheckResult{
		Latency:            time.Since(start),
		CalledTool:         slices.ContainsFunc(reply.ToolCalls, func(call ToolCall) bool { return call.Name == tool.Name }),
		TemperatureIgnored: c.config.Temperature != nil && c.dialect.Load().noTemperature,
	}, nil
}
