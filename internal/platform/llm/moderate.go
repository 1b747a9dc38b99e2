package llm

import (
	"context"
	"net/http"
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
	base := *c.base
	base.RawQuery, base.ForceQuery = "", false
	config := openai.DefaultConfig(c.config.APIKey)
	config.BaseURL, config.HTTPClient = base.String(), moderationCall{c}

	verdict, err := openai.NewClientWithConfig(config).Moderations(bounded, openai.ModerationRequest{Input: text})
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

// moderationCall is exchange for a reply that is not a stream.
type moderationCall struct{ client *Client }

func (m moderationCall) Do(request *http.Request) (*http.Response, error) {
	request.URL.RawQuery = m.client.base.RawQuery
	response, err := m.client.http.Do(request)
	if err != nil {
		return nil, connectionFailure(err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer func() { _ = response.Body.Close() }()
		return nil, new(exchange).rejection(response, response.Body)
	}
	return response, nil
}
