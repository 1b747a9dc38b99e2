package packs_test

import (
	"errors"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/format/jsonin"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const (
	host     = "shop.test"
	letsGo   = `{"corrected_target": {"role": "button", "name": "Let's go"}}`
	placeFix = `{"host": "shop.test", "type": "click", "original_target": {"role": "button", "name": "Place order"}, "new_target": {"role": "button", "name": "Let's go"}}`
)

// install is the service on a database of its own.
type install struct {
	*packs.Packs
	t       *testing.T
	store   *db.DB
	library *library.Library
}

func start(t *testing.T) install {
	t.Parallel()
	return newInstall(t)
}

func newInstall(t *testing.T) install {
	in := install{t: t, store: dbtest.New(t)}
	in.library = must(library.New(dbtest.Context(t), in.store, dbtest.Join(t, in.store)))
	return in.with(packs.Settings{})
}

func (in install) with(settings packs.Settings) install {
	in.Packs = packs.New(packs.Options{Log: slog.New(slog.DiscardHandler), DB: in.store, Library: in.library, Settings: settings})
	return in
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

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func fixOf(text string) correction.Fix {
	return must(jsonin.Correction([]byte(text))).Resolve(correction.Context{})
}

func (in install) capture(text, pack string) packs.Captured {
	return must(in.Capture(dbtest.Context(in.t), packs.Capture{Fix: fixOf(text), Origin: packs.FromAPI, Pack: pack}))
}

func (in install) pack(name string) pack.Pack {
	return must(in.Create(dbtest.Context(in.t), packs.PackChange{Name: &name}))
}

// teach records a skill that types "tea" and then clicks a button.
func (in install) teach(task, button string) skill.Skill {
	return must(in.library.RecordLog(dbtest.Context(in.t), host, task, []skill.LogEntry{
		{Tool: "BrowserType", Input: skill.LogInput{Selector: "#item", Text: "tea"}},
		{Tool: "BrowserClickIndex", ClickedRole: "button", ClickedName: button},
	}, "ann")).Skill
}

// replay stores a run of a skill and counts it, with its use of some corrections. One that fails misses its second step.
func (in install) replay(s skill.Skill, ok bool, used ...string) run.Run {
	ctx, task := dbtest.Context(in.t), skill.Phrase(s.Task, []string{"tea"})
	r := run.Run{ID: db.NewID(), Host: host, Task: task, Via: run.ViaReplay, Status: run.Succeeded, Skill: &run.SkillRef{ID: s.ID, Rev: s.Rev}}
	r.Corrections = used
	event := run.Event{Kind: run.EventAction, Step: new(1)}
	if !ok {
		r.Status, r.Failure, event.Kind = run.Failed, &run.Failure{Step: new(1), Reason: run.TargetNotFound}, run.EventMiss
	}
	var uses []correction.Use
	for _, id := range used {
		uses = append(uses, correction.Use{CorrectionID: id, Host: host, SkillID: s.ID, RunID: r.ID, OK: ok, Cause: correction.Failed})
	}
	equal(in.t, in.store.Tx(ctx, func(q *db.Queries) error {
		must(q.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask(task))}))
		equal(in.t, q.Runs.AddEvents(ctx, r.ID, []run.Event{event}), nil)
		must(in.library.Count(ctx, q, library.Outcome{SkillID: s.ID, Rev: s.Rev, OK: ok}))
		must(in.Withdraw(ctx, q, uses, "Rote"))
		must(in.Count(ctx, q, uses))
		return q.Runs.End(ctx, r, skill.Effort{})
	}), nil)
	return r
}

func (in install) correct(r run.Run, text string) packs.Captured {
	c := must(in.InRun(dbtest.Context(in.t), packs.Capture{Fix: fixOf(text), Origin: packs.FromFeedback}, r, nil))
	return must(in.Capture(dbtest.Context(in.t), c))
}

func (in install) skill(s skill.Skill) library.Detail {
	return must(in.library.Get(dbtest.Context(in.t), s.ID))
}

func (in install) active(host string) (ids []string) {
	for _, c := range must(in.ForHost(dbtest.Context(in.t), host)) {
		ids = append(ids, c.ID)
	}
	return ids
}

func isFault(err error) bool {
	_, ok := errors.AsType[*fault.Error](err)
	return ok
}
