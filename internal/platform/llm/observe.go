package llm

import "context"

// Attempt is one request for a chat's reply. A retry is another.
type Attempt struct {
	// Outcome is "ok", "cancelled" or a Kind.
	Outcome string
	Usage   Usage
}

// Observe has the client report each attempt as it ends. Call it before the client is used.
func (c *Client) Observe(observer func(Attempt)) { c.observe = observer }

func observed(ctx context.Context, reply Reply, failed *failure) Attempt {
	switch {
	case failed == nil:
		return Attempt{"ok", reply.Usage}
	case ctx.Err() != nil:
		return Attempt{"cancelled", reply.Usage}
	}
	return Attempt{string(failed.kind), reply.Usage}
}
