// Package rig starts a whole Rote and small sites for end-to-end tests. The package's TestMain must call pgtest.Main.
package rig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"rote/db/dbtest"
	"rote/internal/app"
	"rote/internal/model/run"
	"rote/internal/platform/secret"
)

// Token is the admin's API token of every Rote that a test starts.
const Token = "a-token-that-only-tests-use"

// Client calls a Rote's API.
type Client struct{ URL string }

// Rote is the whole program, in this process, on real Postgres and Chromium.
type Rote struct {
	Client
	App    *app.App
	Config app.Config
	Log    *Buffer
}

// Start runs a Rote on an empty database until the test ends. It may reach loopback.
func Start(t testing.TB, changes ...func(*app.Config)) *Rote {
	t.Helper()
	r := &Rote{Log: &Buffer{}}
	r.Config = app.Config{
		Log: slog.New(slog.NewTextHandler(r.Log, &slog.HandlerOptions{Level: slog.LevelDebug})), Listen: "127.0.0.1:0",
		DatabaseURL: dbtest.URL(t), Key: secret.NewKey(), AdminToken: Token, AllowHosts: []string{"127.0.0.1", "localhost"},
	}
	for _, change := range changes {
		change(&r.Config)
	}
	var err error
	if r.App, err = app.Start(t.Context(), r.Config); err != nil {
		t.Fatal(err)
	}
	r.URL = r.App.URL
	t.Cleanup(func() {
		if err := r.App.Close(); err != nil {
			t.Error(err)
		}
		for line := range bytes.Lines([]byte(r.Log.String())) {
			if bytes.Contains(line, []byte("level=ERROR")) {
				t.Errorf("Rote logged an error: %s", line)
			}
		}
	})
	return r
}

// Do sends a request with a JSON body, which may be nil, and returns the status and the reply's bytes.
func (c Client) Do(t testing.TB, method, path string, body any) (int, []byte) {
	t.Helper()
	var payload []byte
	if body != nil {
		payload = Must(json.Marshal(body))
	}
	request := Must(http.NewRequest(method, c.URL+"/api/v1"+path, bytes.NewReader(payload)))
	request.Header.Set("Authorization", "Bearer "+Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, Must(io.ReadAll(response.Body))
}

// Call is Do for a request that must succeed, with its reply decoded.
func Call[T any](t testing.TB, c Client, method, path string, body any) (reply T) {
	t.Helper()
	status, data := c.Do(t, method, path, body)
	if status/100 != 2 {
		t.Fatalf("%s %s answered %d: %s", method, path, status, data)
	}
	if len(data) > 0 {
		if err := json.Unmarshal(data, &reply); err != nil {
			t.Fatalf("%s %s: %v: %s", method, path, err, data)
		}
	}
	return reply
}

// Run performs a task and returns the ended run. Unless the request says otherwise, it has no fallback.
func (c Client) Run(t testing.TB, request run.Request) run.Run {
	t.Helper()
	request.Fallback = cmp.Or(request.Fallback, run.FallbackNone)
	ended := Call[run.Run](t, c, http.MethodPost, "/runs?wait=120", request)
	if !ended.Status.Ended() {
		t.Fatalf("%s is still %s", request.Task, ended.Status)
	}
	return ended
}

// Succeed is Run for a task that must succeed.
func (c Client) Succeed(t testing.TB, request run.Request) run.Run {
	t.Helper()
	ended := c.Run(t, request)
	if ended.Status != run.Succeeded {
		t.Fatalf("%s: %s\n%s", request.Task, ended.Status, c.Story(t, ended))
	}
	return ended
}

// Fail is Run for a task that must fail for a reason.
func (c Client) Fail(t testing.TB, request run.Request, reason run.Reason) run.Run {
	t.Helper()
	ended := c.Run(t, request)
	if ended.Failure == nil || ended.Failure.Reason != reason {
		t.Fatalf("%s: %s, want a failure with %s\n%s", request.Task, ended.Status, reason, c.Story(t, ended))
	}
	return ended
}

// Events returns a run's events.
func (c Client) Events(t testing.TB, id string) []run.Event {
	t.Helper()
	return Call[struct{ Items []run.Event }](t, c, http.MethodGet, "/runs/"+id+"/events", nil).Items
}

// Story returns a run's events and failure as text, for a test's error message.
func (c Client) Story(t testing.TB, r run.Run) string {
	t.Helper()
	var story bytes.Buffer
	for _, event := range c.Events(t, r.ID) {
		if event.Kind != run.EventWriting {
			fmt.Fprintf(&story, "  %-9s %4d ms  %s %s\n", event.Kind, event.DurationMS, event.Text, strings.Join(event.Details, "; "))
		}
	}
	if r.Failure != nil {
		fmt.Fprintf(&story, "  %s; awaited %q; nearest %v\n", r.Failure.Reason, r.Failure.Awaited, r.Failure.Candidates)
	}
	return story.String() + "  " + r.Note
}

// Must panics on an error that a test's own set-up cannot cause.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Buffer collects output from several goroutines.
type Buffer struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}
