package search

import (
	"archive/zip"
	"bytes"
	"io"
	"log/slog"
	"os"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture is an index on a database of its own, with one assistant.
type fixture struct {
	*Index
	t         testing.TB
	store     *db.DB
	assistant string
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	f := fixture{t: t, store: dbtest.New(t)}
	f.Index = New(Options{Log: slog.New(slog.DiscardHandler), DB: f.store, Assistants: assistants.New(assistants.Options{DB: f.store})})
	f.assistant = f.newAssistant("shop")
	return f
}

func (f fixture) newAssistant(name string) string {
	return must(f.options.Assistants.Ensure(dbtest.Context(f.t), name)).ID
}

// add uploads names and texts, in pairs, as a zip.
func (f fixture) add(assistant string, files ...string) Added {
	return must(f.Put(dbtest.Context(f.t), assistant, must(Read(f.t.Context(), "docs.zip", zipOf(files...)))))
}

func (f fixture) find(messages ...string) []Result {
	return must(f.Search(dbtest.Context(f.t), Query{AssistantID: f.assistant, Messages: messages, Scope: DocumentsOnly}))
}

func pathsIn(results []Result) (paths []string) {
	for _, result := range results {
		paths = append(paths, result.Path)
	}
	return paths
}

func zipOf(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for n := 0; n < len(files); n += 2 {
		must(io.WriteString(must(archive.Create(files[n])), files[n+1]))
	}
	must(0, archive.Close())
	return packed.Bytes()
}
