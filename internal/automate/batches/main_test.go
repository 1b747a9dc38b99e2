package batches

import (
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const host = "shop.test"

// node is one process, with no browser. Its runs stay queued until the test ends them.
type node struct {
	*Batches
	library *library.Library
	t       *testing.T
	url     string
	skillID string
}

func start(t *testing.T) node {
	t.Parallel()
	url := dbtest.URL(t)
	n := node{Batches: &Batches{store: dbtest.Open(t, url, secret.NewKey())}, t: t, url: url}.another()
	return n.teach(host, `Refund order "1"`, "#order")
}

// another starts a further process on the same database.
func (n node) another() node {
	log, process := slog.New(slog.DiscardHandler), dbtest.Join(n.t, n.store)
	skills := must(library.New(dbtest.Context(n.t), n.store, process))
	runs := must(runner.New(runner.Options{Log: log, DB: n.store, Process: process, Library: skills}))
	n.library = skills
	n.Batches = New(Options{DB: n.store, Process: process, Runner: runs, Workers: func() int { return 8 }})
	return n
}

// teach records a skill that types each of the task's values into a field.
func (n node) teach(host, task string, fields ...string) node {
	var log []skill.LogEntry
	for i, value := range must(skill.ParseTask(task)).Slots {
		log = append(log, skill.LogEntry{Tool: "BrowserType", Input: skill.LogInput{Selector: fields[i], Text: value}})
	}
	log = append(log, skill.LogEntry{Tool: "BrowserClick", Input: skill.LogInput{Selector: "#save"}})
	n.skillID = must(n.library.RecordLog(dbtest.Context(n.t), host, task, log, "ada")).Skill.ID
	return n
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

func (n node) refuses(err error, kind fault.Kind, words string) {
	n.t.Helper()
	if !fault.Is(err, kind) || !strings.Contains(err.Error(), words) {
		n.t.Errorf("got %v, want a fault of kind %s with %q", err, kind, words)
	}
}

func (n node) upload(file string) string {
	return must(n.Create(dbtest.Context(n.t), Upload{SkillID: n.skillID, Name: "refunds.csv", Content: []byte(file)}, "ada")).ID
}

// begin starts a batch of orders, whose first is in row 2.
func (n node) begin(orders string) string {
	id := n.upload("Order\n" + strings.ReplaceAll(orders, " ", "\n"))
	check(n.Begin(dbtest.Context(n.t), id, "ada"))
	n.goOn()
	return id
}

func (n node) goOn() { check(n.advance(dbtest.Context(n.t))) }

func (n node) rows(id string) []Row {
	return must(n.Rows(dbtest.Context(n.t), id, RowFilter{Limit: 100})).Items
}

// stands checks a batch's status and the state of each row.
func (n node) stands(id, want string) {
	n.t.Helper()
	got := fmt.Sprint(must(n.Get(dbtest.Context(n.t), id)).Status, ":")
	for _, row := range n.rows(id) {
		got += " " + string(row.State)
	}
	if got != want {
		n.t.Errorf("got  %s\nwant %s", got, want)
	}
}

var (
	wrote   = run.Result{Writes: []run.Write{{Status: 200}}}
	missed  = run.Result{Failure: run.Fail(run.ValueNotOnPage, "It is not there.")}
	refused = run.Result{Failure: run.Fail(run.WriteRefused, "No."), Writes: []run.Write{{Status: 409}}}
	broke   = run.Result{Failure: run.Fail(run.WriteRefused, "Oops."), Writes: []run.Write{{Status: 500}}}
	crashed = run.Result{Failure: run.Fail(run.WasInterrupted, "Rote stopped.")}
)

func (n node) runOf(id string, number int) string {
	return must(n.store.Batches.Rows(dbtest.Context(n.t), id, db.RowFilter{Numbers: []int{number}}))[0].RunID
}

// end ends a row's run as a worker would, and lets the batches go on.
func (n node) end(id string, number int, result run.Result) {
	r := must(n.store.Runs.Get(dbtest.Context(n.t), n.runOf(id, number)))
	if r.Status, r.Result = run.Succeeded, result; result.Failure != nil {
		r.Status = run.Failed
	}
	check(n.store.Runs.Conclude(dbtest.Context(n.t), r, skill.Effort{}, run.Record{}))
	n.goOn()
}

func (n node) decide(id string, action Action, rows ...int) error {
	_, err := n.Decide(dbtest.Context(n.t), id, Decision{Action: action, Rows: rows, All: rows == nil}, "ada")
	n.goOn()
	return err
}

// sql runs a statement and returns its one column.
func (n node) sql(statement string) []string {
	conn := must(pgx.Connect(n.t.Context(), n.url))
	defer conn.Close(n.t.Context())
	return must(pgx.CollectRows(must(conn.Query(n.t.Context(), statement)), pgx.RowTo[string]))
}
