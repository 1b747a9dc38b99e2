package library_test

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const host = "shop.test"

// node is one process's library.
type node struct {
	*library.Library
	t       *testing.T
	url     string
	store   *db.DB
	process *db.Process
}

func start(t *testing.T) node {
	t.Parallel()
	url := dbtest.URL(t)
	return node{t: t, url: url, store: dbtest.Open(t, url, secret.NewKey())}.another()
}

// another starts a further process on the same database.
func (n node) another() node {
	n.process = dbtest.Join(n.t, n.store)
	n.Library = must(library.New(dbtest.Context(n.t), n.store, n.process))
	return n
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func refused(t *testing.T, err error, kind fault.Kind) {
	t.Helper()
	if !fault.Is(err, kind) {
		t.Errorf("got %v, want a fault of kind %s", err, kind)
	}
}

func clicks(names ...string) (log []skill.LogEntry) {
	for _, name := range names {
		log = append(log, skill.LogEntry{Tool: "BrowserClickIndex", ClickedRole: "button", ClickedName: name})
	}
	return log
}

func types(selector, text string) []skill.LogEntry {
	return []skill.LogEntry{{Tool: "BrowserType", Input: skill.LogInput{Selector: selector, Text: text}}}
}

func (n node) record(task string, log []skill.LogEntry) skill.Skill {
	return must(n.RecordLog(dbtest.Context(n.t), host, task, log, "agent")).Skill
}

// demonstrate records steps as a person's run does, with an effect on the first.
func (n node) demonstrate(text string, log []skill.LogEntry) {
	task := must(skill.ParseTask(text))
	draft := must(skill.DistilLog(task, log))
	draft.Steps[0].Effect = &skill.Effect{Changes: true}
	equal(n.t, n.store.Tx(dbtest.Context(n.t), func(q *db.Queries) error {
		equal(n.t, q.Hosts.Add(dbtest.Context(n.t), host), nil)
		_, err := n.Record(dbtest.Context(n.t), q, library.Recording{Host: host, Task: task, Draft: draft, Origin: skill.FromDemonstration, By: "ann"})
		return err
	}), nil)
}

func (n node) report(s skill.Skill, outcomes ...bool) (verdicts []skill.Verdict) {
	for _, ok := range outcomes {
		verdicts = append(verdicts, must(n.Report(dbtest.Context(n.t), s.ID, s.Rev, ok, "agent")))
	}
	return verdicts
}

func (n node) trusted(task string, log []skill.LogEntry) skill.Skill {
	s := n.record(task, log)
	n.report(s, true)
	return s
}

func (n node) get(s skill.Skill) library.Detail { return must(n.Get(dbtest.Context(n.t), s.ID)) }

func (n node) stands(s skill.Skill, state skill.State, rev int) {
	n.t.Helper()
	if got := n.get(s); got.State != state || got.Rev != rev {
		n.t.Errorf("%s is in %s at revision %d, want %s at %d", s.Task, got.State, got.Rev, state, rev)
	}
}

// found returns the id of the skill that a task finds, or "".
func (n node) found(task string) string {
	found, err := n.Find(dbtest.Context(n.t), host, task)
	if fault.Is(err, fault.KindNotFound) {
		return ""
	}
	return must(found, err).Skill.ID
}

// sql runs a statement and returns its one column.
func (n node) sql(statement string) []string {
	conn := must(pgx.Connect(n.t.Context(), n.url))
	defer conn.Close(n.t.Context())
	return must(pgx.CollectRows(must(conn.Query(n.t.Context(), statement)), pgx.RowTo[string]))
}
