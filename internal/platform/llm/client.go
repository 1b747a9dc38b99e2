// Package llm talks to any OpenAI-compatible chat endpoint. It is the one home of go-openai, whose types stay inside it.
package llm

import (
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"rote/internal/platform/retry"
)

// Client calls one model at one endpoint. It is safe for concurrent use.
type Client struct {
	config   Config
	base     *url.URL
	http     *http.Client
	redactor redactor
	// dialect is the form of request that the endpoint last accepted.
	dialect atomic.Pointer[dialect]
	sleep   func(context.Context, time.Duration) error
	observe func(Attempt)
}

// New validates the settings and returns a client. It makes no call. Its errors begin with the name of the setting at fault.
func New(config Config) (*Client, error) {
	config = config.withDefaults()
	base, err := parseBaseURL(config.BaseURL)
	if err != nil {
		return nil, err
	}
	if err := config.validate(base); err != nil {
		return nil, err
	}
	client := &Client{
		config: config,
		base:   base,
		// A redirect would turn the POST into a GET, or carry the prompt to an address that nobody chose.
		http:     &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		redactor: newRedactor(config.APIKey, base),
		sleep:    retry.Sleep,
		observe:  func(Attempt) {},
	}
	client.dialect.Store(new(dialectFor(config)))
	return client, nil
}

// Configured reports whether a model is set. Without one, Chat and Check fail with KindNotConfigured and send nothing.
func (c *Client) Configured() bool { return c.config.Model != "" }

// Model returns the model's name, which is empty if none is set.
func (c *Client) Model() string { return c.config.Model }

// Endpoint returns the base URL without its user info or query, so that it is safe to show.
func (c *Client) Endpoint() string { return showable(c.base) }

func showable(address *url.URL) string {
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}
