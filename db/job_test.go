package db_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

// heldJob is always due for one id, and is never polled for. Its work says that it began, and then waits for its result.
type heldJob struct {
	db.Job
	looked, began chan struct{}
	result        chan error
}

func newHeldJob() heldJob {
	h := heldJob{looked: make(chan struct{}, 100), began: make(chan struct{}, 100), result: make(chan error)}
	h.Job = db.Job{Name: "held", Channels: []string{db.BatchChannel}, Every: time.Hour}
	h.Due = func(context.Context) ([]string, error) {
		h.looked <- struct{}{}
		return []string{"a"}, nil
	}
	h.Work = func(ctx context.Context, _ string) error {
		h.began <- struct{}{}
		select {
		case err := <-h.result:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return h
}

// lookTwice returns once a whole look has ended.
func (h heldJob) lookTwice(t *testing.T, store *db.DB) {
	for len(h.looked) > 0 {
		<-h.looked
	}
	for range 2 {
		must(0, store.Notify(t.Context(), db.BatchChannel, "changed"))
		<-h.looked
	}
}

func storeWithJobCount(t *testing.T) (store *db.DB, url string, count func() int) {
	t.Parallel()
	url = dbtest.URL(t)
	return dbtest.Open(t, url, secret.NewKey()), url, func() (jobs int) {
		conn := must(pgx.Connect(t.Context(), url))
		defer conn.Close(t.Context())
		must(0, conn.QueryRow(t.Context(), `SELECT count(*) FROM river_job`).Scan(&jobs))
		return jobs
	}
}

func TestAnIDHasOneJobUnlessEachProcessHasItsOwn(t *testing.T) {
	for perProcess, want := range map[bool]int{false: 1, true: 2} {
		t.Run("", func(t *testing.T) {
			store, _, count := storeWithJobCount(t)
			first, second := newHeldJob(), newHeldJob()
			first.PerProcess, second.PerProcess = perProcess, perProcess
			dbtest.Work(t, dbtest.Join(t, store), first.Job)
			dbtest.Work(t, dbtest.Join(t, store), second.Job)
			<-first.looked
			<-second.looked
			first.lookTwice(t, store)
			second.lookTwice(t, store)
			if got := count(); got != want {
				t.Errorf("per process %v: %d jobs, want %d", perProcess, got, want)
			}
		})
	}
}

func TestANotificationDuringAJobIsNotLostAndNoJobIsKept(t *testing.T) {
	store, _, count := storeWithJobCount(t)
	job, jobs := newHeldJob(), must(dbtest.Join(t, store).StartJobs(t.Context()))
	stop := jobs.Add(job.Job)
	<-job.began
	job.lookTwice(t, store)
	job.result <- nil
	<-job.began
	stop()
	must(0, jobs.Close())
	if left := count(); left != 0 {
		t.Errorf("a job that ended and one that was cut off left %d rows", left)
	}
}

func TestFailedWorkIsTriedAgainButNotAtOnce(t *testing.T) {
	store, _, _ := storeWithJobCount(t)
	var calls atomic.Int32
	tried := make(chan time.Time, 2)
	job := db.Job{Name: "failing", Channels: []string{db.BatchChannel}, Every: 300 * time.Millisecond}
	job.Work = func(ctx context.Context, _ string) error {
		if calls.Add(1) <= 2 {
			tried <- time.Now()
		}
		return errors.Join(errors.New("broken"), store.Notify(ctx, db.BatchChannel, "changed"))
	}
	dbtest.Work(t, dbtest.Join(t, store), job)
	if first, second := <-tried, <-tried; second.Sub(first) < job.Every {
		t.Errorf("tried again after %v", second.Sub(first))
	}
}

func TestADeadProcessesJobIsReplacedAndALiveOnesIsNot(t *testing.T) {
	store, _, count := storeWithJobCount(t)
	live, orphan := newHeldJob(), newHeldJob()
	live.Name = "live"
	dbtest.Work(t, dbtest.Join(t, store), live.Job)
	<-live.began
	dbtest.DieDuring(t, store, orphan.Job)
	dbtest.Work(t, dbtest.Join(t, store), live.Job, orphan.Job)
	<-orphan.began
	if jobs := count(); jobs != 2 || len(live.began) != 0 {
		t.Errorf("%d jobs, and the live one began %d more times", jobs, len(live.began))
	}
}

func TestAJobThatItsOwnProcessLostIsReplaced(t *testing.T) {
	store, url, _ := storeWithJobCount(t)
	job := newHeldJob()
	dbtest.Work(t, dbtest.Join(t, store), job.Job)
	<-job.began
	// Under another id, the row looks like one whose fetch was committed and never answered.
	must(0, pgtest.Execute(url, `UPDATE river_job SET id = id + 1000`))
	<-job.began
}

func TestAJobOutlivesTheLossOfEveryConnection(t *testing.T) {
	store, url, count := storeWithJobCount(t)
	held, orphan := newHeldJob(), newHeldJob()
	orphan.Name = "orphan"
	dbtest.Work(t, dbtest.Join(t, store), held.Job)
	<-held.began
	dbtest.DieDuring(t, store, orphan.Job)
	dbtest.Work(t, dbtest.Join(t, store), held.Job, orphan.Job)
	must(0, pgtest.Execute(url, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`))
	// The sweep that replaces the dead process's job would have dropped the live one's too.
	<-orphan.began
	if jobs := count(); jobs != 2 || len(held.began) != 0 {
		t.Errorf("%d jobs, and the held one began %d more times", jobs, len(held.began))
	}
}
