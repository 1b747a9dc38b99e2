package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rote/internal/format/filein"
)

func projectFolder(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"domain.yml": "intents:", "data/nlu.yml": "nlu:", "models/a.tar.gz": "model", "py/pyvenv.cfg": "", "py/lib/a.py": "a", ".git/config": "a", "blob": "\x00\x01\x02\x03\x04",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(writeFile(t, "outside.txt", "outside"), filepath.Join(dir, "link.txt")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSyncSendsTheProjectAndThenItsLog(t *testing.T) {
	received := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		entries, _ := filein.Zip(body, filein.Limits{Entries: 10, Unpacked: 1000})
		if entries != nil {
			body = nil
		}
		for _, entry := range entries {
			body = append(body, entry.Path+" "...)
		}
		received <- r.URL.RequestURI() + " " + string(body)
		_, _ = io.WriteString(w, `{"id": "L", "assistant_id": "A", "name": "Piped log", "files": 2, "modified": ["domain.yml"], "problem": "KeyError"}`)
	}))
	defer server.Close()
	flags := []string{"sync", projectFolder(t), "--server", server.URL, "--token", "t", "--assistant", "my bot"}

	if got := rote(t.Context(), "", append(flags, "--log", "missing.log")...); got.status != exitUsage || len(received) > 0 {
		t.Fatalf("with a missing log: %+v, and %d requests", got, len(received))
	}
	got := rote(t.Context(), "KeyError", append(flags, "--log", "-")...)
	if got.status != exitOK || !strings.Contains(got.out, "modified  domain.yml") || !strings.Contains(got.out, "/assistants/A/logs/L") || !strings.Contains(got.err, "link.txt") {
		t.Fatalf("%+v", got)
	}
	for _, want := range []string{
		"/api/v1/files?assistant=my+bot project/data/nlu.yml project/domain.yml ", "/api/v1/logs?assistant=my+bot&name=Piped+log KeyError",
	} {
		if request := <-received; request != want {
			t.Errorf("got %q, want %q", request, want)
		}
	}
}
