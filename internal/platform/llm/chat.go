package llm

import "context"

// Chat asks the model for its next message, and hands each piece of text to onText as it arrives, on the caller's goroutine.
//
// A failure that may pass is retried, but never once onText has been called. With a nil onText no output counts as used.
// The error is ctx.Err() if ctx ended, and otherwise an *Error. Beside an error comes as much of the reply as arrived,
// whose tool calls must not be run.
//
// Keep-alives break a silence, so only ctx bounds the whole call.
func (c *Client) Chat(ctx context.Context, request Request, onText func(string)) (Reply, error) {
	return c.chat(ctx, request, onText, maxRetries)
}

func (c *Client) chat(ctx context.Context, request Request, onText func(string), retries int) (Reply, error) {
	if !c.Configured() {
		return Reply{}, c.explain(&failure{kind: KindNotConfigured})
	}
	d := *c.dialect.Load()
	policy := retryPolicy{limit: retries}
	for {
		result := c.attempt(ctx, request, d, onText)
		c.observe(observed(ctx, result.reply, result.failure))
		if result.failure == nil {
			// Only a success shows that a rejection was read rightly.
			c.dialect.Store(&d)
			return result.reply, nil
		}
		if ctx.Err() != nil {
			return result.reply, ctx.Err()
		}
		if next := d.without(result.complaint); next != d && result.failure.kind == KindBadRequest {
			d = next
			continue
		}
		used := onText != nil && result.reply.Text != ""
		wait, again := policy.next(result.failure, result.header)
		if used || !again {
			return result.reply, c.explain(result.failure)
		}
		if err := c.sleep(ctx, wait); err != nil {
			return result.reply, err
		}
	}
}
