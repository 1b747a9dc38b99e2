package llm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	testKey = "sk-test-0123456789/abcdef"
	stop    = `{"choices":[{"delta":{},"finish_reason":"stop"}]}`
	counted = `{"choices":[],"usage":{"prompt_tokens":7,"completion_tokens":3}}`
	done    = "[DONE]"
)

// script is a client with a server that plays raw responses in order, and repeats the last.
type script struct {
	*Client
	server *httptest.Server
	// waits are the back-offs that the client asked for. None is really waited.
	waits []time.Duration

	mu       sync.Mutex
	requests []sent
}

type sent struct{ uri, authorization, body string }

// play takes config.BaseURL as a format for the server's host and port.
func play(t *testing.T, config Config, responses ...http.HandlerFunc) *script {
	t.Helper()
	s := &script{}
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		respond := responses[min(len(s.requests), len(responses)-1)]
		s.requests = append(s.requests, sent{r.RequestURI, r.Header.Get("Authorization"), string(body)})
		s.mu.Unlock()
		respond(w, r)
	}))
	t.Cleanup(s.server.Close)
	config.BaseURL = fmt.Sprintf(cmp.Or(config.BaseURL, "http://%s/v1"), s.server.Listener.Addr())
	config.Model = cmp.Or(config.Model, "small")
	config.APIKey = cmp.Or(config.APIKey, testKey)
	var err error
	if s.Client, err = New(config); err != nil {
		t.Fatal(err)
	}
	s.sleep = func(_ context.Context, wait time.Duration) error {
		s.waits = append(s.waits, wait)
		return nil
	}
	return s
}

func (s *script) seen() []sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *script) wantRequests(t *testing.T, want int) {
	t.Helper()
	if got := len(s.seen()); got != want {
		t.Fatalf("%d requests, want %d", got, want)
	}
}

func hello() Request { return Request{Messages: []Message{{Role: RoleUser, Content: "Say hello."}}} }

func text(piece string) string { return fmt.Sprintf(`{"choices":[{"delta":{"content":%q}}]}`, piece) }

func frames(chunks ...string) string {
	var body strings.Builder
	for _, chunk := range chunks {
		body.WriteString("data: " + chunk + "\n\n")
	}
	return body.String()
}

func events(chunks ...string) http.HandlerFunc { return rawEvents(frames(chunks...)) }

func rawEvents(body string) http.HandlerFunc {
	return respond(http.StatusOK, body, "Content-Type", "text/event-stream")
}

func fine() http.HandlerFunc { return events(text("Hello"), stop, counted, done) }

// respond takes headers as names and values in turn.
func respond(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		_ = http.NewResponseController(w).Flush()
	}
}

func silence(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func reset(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func then(first, second http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		first(w, r)
		second(w, r)
	}
}

func wantKind(t *testing.T, err error, want Kind) {
	t.Helper()
	if KindOf(err) != want || (want == "" && err != nil) {
		t.Fatalf("got %q (%v), want %q", KindOf(err), err, want)
	}
}
