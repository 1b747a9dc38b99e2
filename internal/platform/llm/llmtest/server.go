// Package llmtest is a scripted OpenAI-compatible endpoint for tests.
package llmtest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"rote/internal/platform/llm"
)

// Server is an endpoint on loopback whose replies come from a function.
type Server struct {
	// URL is the base URL, for llm.Config.BaseURL.
	URL string

	t        testing.TB
	answer   func(Request) Reply
	mu       sync.Mutex
	requests []Request
}

// New starts a server that stops when the test ends.
// The answer function runs on the server's goroutines, concurrently if requests overlap, and must not call t.Fatal.
func New(t testing.TB, answer func(Request) Reply) *Server {
	t.Helper()
	server := &Server{t: t, answer: answer}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", server.complete)
	routes.HandleFunc("POST /v1/moderations", moderate)
	listener := httptest.NewServer(routes)
	t.Cleanup(listener.Close)
	server.URL = listener.URL + "/v1"
	return server
}

// Client returns a client of this server, for the model "scripted".
func (s *Server) Client() *llm.Client {
	s.t.Helper()
	client, err := llm.New(llm.Config{BaseURL: s.URL, Model: "scripted"})
	if err != nil {
		s.t.Fatalf("llmtest: %v", err)
	}
	return client
}

// Requests returns the requests so far, retries included, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	request, err := readRequest(r.Body)
	if err != nil {
		// A cancelled call may break off in the middle of its body, so this does not fail the test.
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	request.Number = len(s.requests) + 1
	s.requests = append(s.requests, request)
	s.mu.Unlock()

	// The client honours this on any failure, so no test waits through a back-off.
	w.Header().Set("Retry-After", "0")
	s.answer(request).write(r.Context(), w, request.Number)
}
