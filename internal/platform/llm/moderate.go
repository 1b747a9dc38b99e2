package llm

import (
	"context"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// moderationWait bounds a check, since a person's message waits for it.
const moderationWait = 15 * time.Second

// Moderate asks the endpoint's /moderations whether a text breaks its policy. Its errors are those of Chat.
func (c *Client) Moderate(ctx context.Context, text string) (flagged bool, err error) {
	if !c.Configured() {
		return false, c.explain(&failure{kind: KindNotConfigured})
	}
	bounded, cancel := context.WithTimeout(ctx, min(moderationWait, c.config.IdleTimeout))
	defer cancel()
	verdict, err := c.through(plainExchange{c}).Moderations(bounded, openai.ModerationRequest{Input: text})
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case kindOfFailure(err) != "":
		return false, c.explain(asFailure(err))
	case err != nil || len(verdict.Results) == 0:
		return false, c.explain(&failure{kind: KindNotOpenAI, detail: "the reply was not a moderation result"})
	}
	return verdict.Results[0].Flagged, nil
}
