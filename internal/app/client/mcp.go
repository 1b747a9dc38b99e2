package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"
)

// mcpTimeout outlasts the longest wait that a tool can be asked for.
const mcpTimeout = 11 * time.Minute

// ErrUnanswered marks a message that may have reached Rote, and got no answer.
var ErrUnanswered = errors.New("no answer came")

// MalformedMessage is Rote's reason for refusing what is no message of the protocol, or none that it knows.
type MalformedMessage string

func (m MalformedMessage) Error() string { return string(m) }

// SendMCP posts one JSON-RPC message or batch to /mcp, and returns the messages that Rote answers with. It never sends again:
// net/http repeats a POST that has left only if it has an Idempotency-Key, so header must hold none.
func (c *Client) SendMCP(ctx context.Context, message []byte, header http.Header) ([]json.RawMessage, error) {
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.server+"/mcp", bytes.NewReader(message))
	if err != nil {
		return nil, err
	}
	request.Header = header.Clone()
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	// A kept connection may have gone stale between calls, and a call that is lost on one is in doubt.
	request.Close = true
	patient := *c.http
	patient.Timeout = mcpTimeout
	response, err := patient.Do(request)
	if err != nil && !connected.Load() {
		return nil, c.unreachable(err)
	}
	if err != nil {
		return nil, fmt.Errorf("%w from Rote at %s (%w)", ErrUnanswered, c.server, errors.Unwrap(err))
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("%w from Rote at %s (%w)", ErrUnanswered, c.server, err)
	}
	return c.mcpAnswer(response, data)
}

func (c *Client) mcpAnswer(response *http.Response, data []byte) ([]json.RawMessage, error) {
	if problem := problemOf(response, data); problem != nil {
		return nil, problem
	}
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	switch {
	case response.StatusCode == http.StatusAccepted:
		return nil, nil
	case mediaType == "application/json" && isJSONRPC(data):
		return []json.RawMessage{data}, nil
	case mediaType == "text/event-stream":
		return streamedMessages(data), nil
	case mediaType == "text/plain" && response.StatusCode == http.StatusBadRequest:
		return nil, MalformedMessage(fmt.Sprintf("%.300s", bytes.TrimSpace(data)))
	case response.StatusCode >= http.StatusInternalServerError: // a proxy has given up, perhaps after passing the message on
		return nil, fmt.Errorf("%w from Rote: %s answered %q", ErrUnanswered, c.server, response.Status)
	}
	return nil, c.notRote(response)
}

func isJSONRPC(data []byte) bool {
	type message struct {
		Version string `json:"jsonrpc"`
	}
	var batch []message
	if json.Unmarshal(data, &batch) == nil {
		return len(batch) > 0 && batch[0].Version == "2.0"
	}
	var single message
	return json.Unmarshal(data, &single) == nil && single.Version == "2.0"
}

// streamedMessages reads a stream that has ended. Rote keeps none open, since it announces no changes.
func streamedMessages(stream []byte) (messages []json.RawMessage) {
	for line := range bytes.Lines(stream) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && isJSONRPC(data) {
			messages = append(messages, data)
		}
	}
	return messages
}
