package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"rote/handlers/mcp"
)

const mcpPing = `{"jsonrpc": "2.0", "id": 1, "method": "ping"}`

func (s *site) mcp(body string, headers ...string) reply {
	s.t.Helper()
	usual := []string{"Authorization", "Bearer " + adminToken, "Content-Type", "application/json", "Accept", "application/json, text/event-stream"}
	return s.do("POST", "/mcp", body, slices.Concat(usual, headers)...)
}

func TestMCPTakesOnlyItsOwnOrigin(t *testing.T) {
	s := newSite(t)
	s.mcp(mcpPing).is(200)
	s.mcp(mcpPing, "Origin", s.url).is(200)
	s.mcp(mcpPing, "Origin", "https://other.test").is(403, "Origin", "ROTE_PUBLIC_URL")
	for _, c := range []struct {
		public, host, origin string
		want                 int
	}{
		{"", "rote.test", "", 200},
		{"", "localhost:8080", "http://localhost:8080", 200},
		{"", "[::1]:8080", "http://[::1]:8080", 200},
		{"", "localhost:8080", "http://localhost:3000", 403},
		{"", "localhost:8080", "null", 403},
		{"", "rebound.test:8080", "http://rebound.test:8080", 403},
		{"", "localhost.rebound.test", "http://localhost.rebound.test", 403},
		{"", "rebound.test", "https://rebound.test", 403},
		{"http://rote.test", "127.0.0.1:8080", "http://rote.test", 200},
		{"http://rote.test", "rebound.test", "http://rebound.test", 403},
	} {
		deps := s.Deps
		deps.PublicURL = c.public
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(mcpPing))
		request.Host = c.host
		request.Header = http.Header{
			"Authorization": {"Bearer " + adminToken}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		answer := httptest.NewRecorder()
		New(deps).ServeHTTP(answer, request)
		if answer.Code != c.want {
			t.Errorf("%+v: got %d", c, answer.Code)
		}
	}
}

func TestMCPTakesTheBatchesOfTheVersionThatHasThem(t *testing.T) {
	s := newSite(t)
	first, second := s.record(`Refund order "1042"`, refundLog), s.record(`Pay back order "1042"`, refundLog)
	deprecate := func(id int, skill string) string {
		return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {"name": "deprecate_skill", "arguments": {"id": %q}}}`, id, skill)
	}
	const notice = `{"jsonrpc": "2.0", "method": "notifications/initialized"}`
	batch := func(messages ...string) string { return " [" + strings.Join(messages, ",") + "]" }

	s.mcp(batch(deprecate(2, first)), "Mcp-Protocol-Version", "2025-06-18").is(400, "batching is not supported")
	s.mcp(batch(append(slices.Repeat([]string{notice}, mcp.MaxBatch), deprecate(2, first))...)).is(413, "at most 20 messages")
	s.mcp(batch(deprecate(2, first), `{"jsonrpc": "2.0", "id": 3, "method": "dance"}`)).is(400, "dance")
	s.api("GET", "/skills/"+first, "").is(200, `"deprecated":false`)

	s.mcp(batch(slices.Repeat([]string{notice}, mcp.MaxBatch)...)).is(202)
	s.mcp(batch(mcpPing), "Mcp-Protocol-Version", "2025-03-26").is(200, `[{"jsonrpc":"2.0","id":1,"result":{}}]`)
	s.mcp(batch(notice, deprecate(2, first), deprecate(3, "none"), deprecate(4, second))).is(200, `"id":2`, `"id":3`, `"id":4`, "no such skill")
	s.api("GET", "/audit?q=deprecate", "").is(200, "/skills/"+first, "/skills/"+second)
}
