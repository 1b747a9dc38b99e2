package erasure

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/batches"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const shop = "shop.test"

// install is a Rote with no browser. Its runs stay queued until a test ends them.
type install struct {
	*Eraser
	t       *testing.T
	ctx     context.Context
	conn    *pgx.Conn
	sealer  *secret.Sealer
	library *library.Library
}

func start(t *testing.T) install {
	t.Parallel()
	ctx, url, key, log := dbtest.Context(t), dbtest.URL(t), secret.NewKey(), slog.New(slog.DiscardHandler)
	store := dbtest.Open(t, url, key)
	process := dbtest.Join(t, store)
	skills := must(library.New(ctx, store, process))
	runs := must(runner.New(runner.Options{Log: log, DB: store, Process: process, Library: skills}))
	rows := batches.New(batches.Options{DB: store, Process: process, Runner: runs, Workers: func() int { return 8 }})
	conn := must(pgx.Connect(ctx, url))
	t.Cleanup(func() { conn.Close(context.Background()) })
	return install{New(store, runs, rows), t, ctx, conn, must(secret.NewSealer(key)), skills}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (in install) sql(statement string, args ...any) []string {
	return must(pgx.CollectRows(must(in.conn.Query(in.ctx, statement, args...)), pgx.RowTo[string]))
}

func (in install) erase(value string) Traces { return must(in.Erase(in.ctx, Request{Value: value})) }

// teach records a skill that types each text into a field of its own.
func (in install) teach(task string, texts ...string) string {
	var log []skill.LogEntry
	for i, text := range texts {
		log = append(log, skill.LogEntry{Tool: "BrowserType", Input: skill.LogInput{Selector: fmt.Sprint("#field", i), Text: text}})
	}
	log = append(log, skill.LogEntry{Tool: "BrowserClick", Input: skill.LogInput{Selector: "button"}})
	return must(in.library.RecordLog(in.ctx, shop, task, log, "ada")).Skill.ID
}

func same(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func kindsOf(matches []Match) (kinds []db.Holder) {
	for _, m := range matches {
		kinds = append(kinds, m.Kind)
	}
	return kinds
}

func decoded[T any](text string) *T {
	var value T
	check(json.Unmarshal([]byte(text), &value))
	return &value
}
