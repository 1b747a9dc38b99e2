package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestMCPKeepsStandardOutputForTheProtocol(t *testing.T) {
	const ping, pong = `{"jsonrpc":"2.0","id":1,"method":"ping"}`, `{"jsonrpc":"2.0","id":1,"result":{}}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right" {
			w.Header().Set("Content-Type", "application/problem+json")
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, `{"status": 401, "detail": "the token is not known"}`)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, pong)
	}))
	defer server.Close()
	t.Setenv("ROTE_URL", server.URL)
	const refused = "ROTE_TOKEN was refused: the token is not known"
	for token, want := range map[string]result{
		"right": {exitOK, pong + "\n", ""},
		"wrong": {exitUnreachable, `{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"` + refused + `"}}` + "\n", "rote: " + refused + "\n"},
		"":      {exitUnreachable, "", "rote: ROTE_TOKEN is not set; make an API token in Rote's Settings\n"},
	} {
		t.Setenv("ROTE_TOKEN", token)
		if got := rote(t.Context(), ping, "mcp"); got != want {
			t.Errorf("with the token %q: got %+v, want %+v", token, got, want)
		}
	}
	server.Close()
	got := rote(t.Context(), ping, "mcp", "--token", "right")
	if got.status != exitUnreachable || !strings.Contains(got.out, "cannot reach Rote at "+server.URL) || !strings.Contains(got.err, "cannot reach Rote") {
		t.Errorf("with Rote away: got %+v", got)
	}
}
