package retention

import (
	"log/slog"
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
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

func TestSweeping(t *testing.T) {
	ctx, store := dbtest.Context(t), dbtest.New(t)
	add := func(host string, status run.Status) string {
		r := run.Run{ID: db.NewID(), Host: host, Via: run.ViaReplay, Status: status}
		check(store.Hosts.Add(ctx, host))
		must(store.Runs.Add(ctx, db.NewRun{Run: r}))
		if status.Ended() {
			check(store.Runs.End(ctx, r, skill.Effort{DurationMS: 10}))
		}
		return r.ID
	}
	for i := range portion + 10 {
		add([]string{"a.test", "b.test"}[i%2], run.Succeeded)
	}
	queued, unsettled, settled := add("a.test", run.Queued), add("a.test", run.Succeeded), add("a.test", run.Failed)
	for _, kind := range []run.FileKind{run.Screenshot, run.Download} {
		check(store.Runs.AddFile(ctx, settled, run.File{Kind: kind}))
	}
	check(store.Skills.Save(ctx, &db.Skill{Skill: skill.Skill{ID: "s", Host: "a.test", State: skill.Trusted}, Essence: []byte{}, Shape: []byte{}}))
	check(store.Batches.Save(ctx, batch.Batch{ID: "b", Host: "a.test", SkillID: "s", Task: "Refund", Status: batch.Running}))
	check(store.Batches.SaveRows(ctx, "b", batch.Row{Number: 1, State: batch.RowRunning, RunID: unsettled}, batch.Row{Number: 2, State: batch.RowFailed, RunID: settled}))
	figures := func() []any {
		return []any{must(store.Runs.DailyTallies(ctx, 2)), len(must(store.Metrics.RunTotals(ctx))), must(store.Batches.Get(ctx, "b")).Counts}
	}
	before := figures()

	sweep := func(settings Settings, later time.Duration) (files []run.File) {
		var processes errgroup.Group
		for range 2 {
			processes.Go(func() error {
				return New(store, settings, slog.New(slog.DiscardHandler)).Sweep(ctx, time.Now().Add(later))
			})
		}
		check(processes.Wait())
		return must(store.Runs.Files(ctx, settled))
	}
	const day = 24 * time.Hour
	settings := Settings{RunDays: 30, ScreenshotDays: 7}
	if forEver, early := sweep(Settings{}, 999*day), sweep(settings, 7*day-time.Hour); len(forEver) != 2 || len(early) != 2 {
		t.Errorf("with no limit %v are left, and before the limit %v", forEver, early)
	}
	if files := sweep(settings, 7*day+time.Hour); len(files) != 1 || files[0].Kind != run.Download {
		t.Errorf("after a week %v are left", files)
	}
	sweep(settings, 31*day)
	var left []string
	for _, r := range must(store.Runs.List(ctx, db.RunFilter{})).Items {
		left = append(left, r.ID)
	}
	if !cmp.Equal(left, []string{unsettled, queued}) {
		t.Errorf("after a month %d runs are left, want the queued one and the one that its batch still needs", len(left))
	}
	if diff := cmp.Diff(before, figures()); diff != "" {
		t.Errorf("the figures changed:\n%s", diff)
	}
}

func TestASweepIsMadeAfterAProcessDiedInOne(t *testing.T) {
	url := dbtest.URL(t)
	ctx, store := dbtest.Context(t), dbtest.Open(t, url, secret.NewKey())
	old := run.Run{ID: db.NewID(), Host: "a.test", Via: run.ViaReplay, Status: run.Succeeded}
	check(store.Hosts.Add(ctx, old.Host))
	must(store.Runs.Add(ctx, db.NewRun{Run: old}))
	check(store.Runs.End(ctx, old, skill.Effort{}))
	check(pgtest.Execute(url, `UPDATE runs SET created_at = now() - interval '2 days'`))
	job := New(store, Settings{RunDays: 1}, slog.New(slog.DiscardHandler)).Job()
	dbtest.DieDuring(t, store, job)

	check(dbtest.WorkOnce(t, store, job))
	if left := must(store.Runs.List(ctx, db.RunFilter{})).Items; len(left) != 0 {
		t.Errorf("%d runs are left", len(left))
	}
}
