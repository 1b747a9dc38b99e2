// Package client calls the part of Rote's HTTP API that the command line needs.
package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"rote/internal/model/run"
)

const (
	pollSeconds = 25
	// answerTimeout outlasts a long poll.
	answerTimeout = 60 * time.Second
)

// Problem is an error that the server answered with.
type Problem struct {
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func (p *Problem) Error() string { return p.Detail }

// Client talks to one server.
type Client struct {
	server, token string
	http          *http.Client
}

// New returns a client for the server at an address such as http://127.0.0.1:8080.
func New(server, token string) (*Client, error) {
	server = strings.TrimRight(strings.TrimSpace(server), "/")
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	address, err := url.Parse(server)
	if err != nil || address.Host == "" || address.User != nil || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("ROTE_URL must be an address such as http://127.0.0.1:8080")
	}
	return &Client{server: server, token: strings.TrimSpace(token), http: &http.Client{
		Timeout: answerTimeout,
		// Following a redirect would turn a POST into a GET.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// Page returns the address of a run's page.
func (c *Client) Page(id string) string { return c.server + runPath(id) }

// Submit queues a run.
func (c *Client) Submit(ctx context.Context, request run.TaskRequest) (run.Run, error) {
	return call[run.Run](ctx, c, http.MethodPost, "/runs", request)
}

// Get returns a run as it stands.
func (c *Client) Get(ctx context.Context, id string) (run.Run, error) {
	return call[run.Run](ctx, c, http.MethodGet, runPath(id), nil)
}

// Cancel asks for a run to stop. It may still be running when this returns.
func (c *Client) Cancel(ctx context.Context, id string) error {
	_, err := call[run.Run](ctx, c, http.MethodPost, runPath(id)+"/cancel", nil)
	return err
}

// Follow passes each event after seq to each, and returns the run once it has ended.
func (c *Client) Follow(ctx context.Context, id string, seq int, each func(run.Event)) (run.Run, error) {
	type progress struct {
		Items  []run.Event `json:"items"`
		Status run.Status  `json:"status"`
	}
	for {
		path := fmt.Sprintf("%s/events?after=%d&wait=%d", runPath(id), seq, pollSeconds)
		now, err := call[progress](ctx, c, http.MethodGet, path, nil)
		if err != nil {
			return run.Run{}, err
		}
		for _, event := range now.Items {
			seq = event.Seq
			each(event)
		}
		if now.Status.Ended() {
			return c.Get(ctx, id)
		}
	}
}

// File returns the content of one of a run's files.
func (c *Client) File(ctx context.Context, id, file string) ([]byte, error) {
	return c.send(ctx, http.MethodGet, runPath(id)+"/files/"+url.PathEscape(file), nil)
}

func runPath(id string) string { return "/runs/" + url.PathEscape(id) }

func call[T any](ctx context.Context, c *Client, method, path string, body any) (T, error) {
	data, err := c.send(ctx, method, path, body)
	return decode[T](c, data, err)
}

func decode[T any](c *Client, data []byte, err error) (T, error) {
	var result T
	if err == nil && json.Unmarshal(data, &result) != nil {
		err = fmt.Errorf("%s does not answer as Rote does; check ROTE_URL", c.server)
	}
	return result, err
}

func (c *Client) send(ctx context.Context, method, path string, body any) ([]byte, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.server+"/api/v1"+path, &content)
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
		// With a key, net/http may resend on a connection that went stale, and the server still makes one run.
		request.Header.Set("Idempotency-Key", rand.Text())
	}
	return c.do(c.http, request)
}

func (c *Client) do(client *http.Client, request *http.Request) ([]byte, error) {
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := client.Do(request)
	if err != nil {
		return nil, c.unreachable(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("the answer from %s was cut short: %w", c.server, err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return data, nil
	}
	if problem := problemOf(response, data); problem != nil {
		return nil, problem
	}
	return nil, c.notRote(response)
}

func (c *Client) unreachable(err error) error {
	return fmt.Errorf("cannot reach Rote at %s (%w); check that it is running, and ROTE_URL", c.server, errors.Unwrap(err))
}

// problemOf returns the error that Rote answered with, or nil if the answer is none of Rote's errors.
func problemOf(response *http.Response, data []byte) *Problem {
	var problem Problem
	if strings.HasPrefix(response.Header.Get("Content-Type"), "application/problem+json") && json.Unmarshal(data, &problem) == nil {
		return &problem
	}
	return nil
}

func (c *Client) notRote(response *http.Response) error {
	return fmt.Errorf("%s answered %q, and not as Rote does; check ROTE_URL", c.server, response.Status)
}
