package localpg

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// clusterDir names a cluster folder that does not exist yet, in a 0700 parent like the one Rote makes.
func clusterDir(t *testing.T) string {
	t.Helper()
	parent, err := os.MkdirTemp("/tmp", "rote-test-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(parent)) })
	parent, err = filepath.EvalSymlinks(parent)
	must(t, err)
	return filepath.Join(parent, "postgres")
}

func startServer(t *testing.T, opts Options) *Server {
	t.Helper()
	opts.Disposable = true
	s, err := Start(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { must(t, s.Stop()) })
	return s
}

// query runs one statement on a new connection, and returns its first value, which must be text, if any.
func query(url, sql string, args ...any) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, sql, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if len(values) == 0 {
		return "", err
	}
	return values[0], err
}

func expect(t *testing.T, url, sql, want string) {
	t.Helper()
	if got, err := query(url, sql); err != nil || got != want {
		t.Fatalf("%s = %q, %v; want %q", sql, got, err, want)
	}
}

func saveNote(t *testing.T, url string) {
	t.Helper()
	expect(t, url, "CREATE TABLE notes AS SELECT 'kept' AS note", "")
}

func expectNote(t *testing.T, url string) {
	t.Helper()
	expect(t, url, "SELECT note FROM notes", "kept")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// logBuffer can be read while a logger writes to it.
type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
