package db_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestTalliesFollowEveryChange(t *testing.T) {
	t.Parallel()
	ctx, url := dbtest.Context(t), pgtest.URL(t)
	store := dbtest.Open(t, url, secret.NewKey())
	check := func(err error) {
		if err != nil {
			t.Error(err)
		}
	}
	hosts := []string{"a.test", "b.test", "gone.test"}
	for _, host := range hosts {
		check(store.Hosts.Add(ctx, host))
	}
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(worker)))
			for range 15 {
				host := hosts[random.IntN(3)]
				r := run.Run{ID: db.NewID(), Host: host, Via: []run.Via{run.ViaReplay, run.ViaAgent}[random.IntN(2)], Usage: run.Usage{ModelCalls: 2, Cost: 0.1}}
				_, err := store.Runs.Add(ctx, db.NewRun{Run: r})
				check(err)
				if r.Status = []run.Status{run.Queued, run.Succeeded, run.Succeeded, run.Failed, run.Interrupted}[random.IntN(5)]; r.Status.Ended() {
					check(store.Runs.End(ctx, r, skill.Effort{DurationMS: random.IntN(900)}))
				}
				s := db.Skill{Skill: skill.Skill{ID: db.NewID(), Host: host}, Essence: []byte{}, Shape: []byte{}}
				for range 3 {
					s.State, s.Deprecated = []skill.State{skill.Trusted, skill.Probation, skill.Quarantine}[random.IntN(3)], random.IntN(5) == 0
					check(store.Skills.Save(ctx, &s))
				}
			}
		})
	}
	workers.Wait()
	conn, err := pgx.Connect(ctx, url)
	check(err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, `UPDATE runs SET created_at = created_at - interval '9 days' WHERE saved_ms % 3 = 1;
		DELETE FROM runs WHERE saved_ms % 4 = 1; DELETE FROM skills WHERE id IN (SELECT id FROM skills LIMIT 5); DELETE FROM hosts WHERE name = 'gone.test'`)
	check(err)
	counted := func(sql string) (text string) {
		check(conn.QueryRow(ctx, sql).Scan(&text))
		return text
	}

	h, err := store.Hosts.Get(ctx, "a.test")
	check(err)
	want := counted(`SELECT concat_ws(' ', count(*), count(*) FILTER (WHERE state = 'trusted' AND NOT deprecated), count(*) FILTER (WHERE state = 'quarantine' AND NOT deprecated),
		(SELECT concat_ws(' ', count(*), count(*) FILTER (WHERE created_at > now() - interval '1 day'),
			count(*) FILTER (WHERE created_at > now() - interval '1 day' AND status IN ('failed', 'interrupted'))) FROM runs WHERE host = 'a.test'))
		FROM skills WHERE host = 'a.test'`)
	if got := fmt.Sprint(h.Skills, h.Trusted, h.Quarantined, h.Runs, h.RecentRuns, h.RecentFailures); got != want || h.RecentFailures == 0 {
		t.Errorf("the host's tallies are %s, and its rows %s", got, want)
	}

	days, err := store.Runs.DailyTallies(dbtest.Hiding(t, "a.test"), 7)
	check(err)
	var sum [5]int
	for _, d := range days {
		for i, n := range []int{d.Runs, d.Replays, d.Failures, d.ModelCalls, d.Saved.DurationMS} {
			sum[i] += n
		}
	}
	want = counted(`SELECT concat_ws(' ', count(*), count(*) FILTER (WHERE status = 'succeeded' AND via = 'replay'), count(*) FILTER (WHERE status = 'failed'),
		sum(model_calls), sum(saved_ms)) FROM runs WHERE host = 'b.test' AND status IN ('succeeded', 'failed') AND created_at > now() - interval '1 day'`)
	if got := fmt.Sprint(sum); got != "["+want+"]" || len(days) != 7 {
		t.Errorf("%d days sum to %s, and the rows to %s", len(days), got, want)
	}
}

func TestARunThatAPersonHelpedIsNoReplay(t *testing.T) {
	t.Parallel()
	ctx, url := dbtest.Context(t), pgtest.URL(t)
	store := dbtest.Open(t, url, secret.NewKey())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(store.Hosts.Add(ctx, "a.test"))
	end := func(status run.Status, helped bool) {
		r := run.Run{ID: db.NewID(), Host: "a.test", Via: run.ViaReplay, Status: status}
		_, err := store.Runs.Add(ctx, db.NewRun{Run: r})
		check(err)
		if helped {
			check(store.Runs.MarkHelped(ctx, r.ID))
		}
		check(store.Runs.End(ctx, r, skill.Effort{DurationMS: 100}))
	}
	end(run.Succeeded, false)
	end(run.Succeeded, true)
	end(run.Failed, false)
	check(pgtest.Execute(url, `UPDATE runs SET status = 'succeeded' WHERE status = 'failed'`))

	days, err := store.Runs.DailyTallies(ctx, 2) // the day may have changed meanwhile
	check(err)
	a, b := days[0], days[1]
	got := [4]int{a.Runs + b.Runs, a.Replays + b.Replays, a.Failures + b.Failures, a.Saved.DurationMS + b.Saved.DurationMS}
	if want := [4]int{3, 1, 0, 100}; got != want {
		t.Errorf("runs, replays, failures and time saved are %v, want %v", got, want)
	}
}
