package assistants_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	"rote/internal/engine/guard"
	"rote/internal/model/assistant"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// fixture is the service on a database of its own, with one assistant.
type fixture struct {
	*assistants.Assistants
	t     testing.TB
	store *db.DB
	bot   assistant.Assistant
}

func newFixture(t testing.TB) fixture {
	store := dbtest.New(t)
	service := assistants.New(assistants.Options{DB: store, HTTP: must(guard.New([]string{"127.0.0.1"})).Client()})
	return fixture{service, t, store, must(service.Create(dbtest.Context(t), "bot"))}
}

func (f fixture) imports(file string) assistants.Imported {
	return must(f.ImportTrackers(dbtest.Context(f.t), "bot", assistants.TrackerFile{Name: "t.json", Data: []byte(file)})).Items[0]
}

// texts spells a conversation as its events' texts.
func (f fixture) texts(id string) string {
	var texts []string
	for _, e := range must(f.Tracker(dbtest.Context(f.t), id)).Entries {
		texts = append(texts, e.Text)
	}
	return strings.Join(texts, " ")
}

func same[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func fails(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// zipped takes paths and contents in turn.
func zipped(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: files[i]})), files[i+1]))
	}
	check(archive.Close())
	return packed.Bytes()
}
