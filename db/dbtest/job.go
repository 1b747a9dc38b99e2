package dbtest

import (
	"context"
	"testing"

	"rote/db"
)

// Work has a process do background work until the test ends.
func Work(t testing.TB, process *db.Process, jobs ...db.Job) {
	t.Helper()
	started := startJobs(t, process)
	for _, job := range jobs {
		t.Cleanup(started.Add(job))
	}
}

// WorkOnce has a new process do a job, and returns the result of the first work that it gets.
func WorkOnce(t testing.TB, store *db.DB, job db.Job) error {
	t.Helper()
	work, results := job.Work, make(chan error)
	job.Work = func(ctx context.Context, id string) error {
		select {
		case results <- work(ctx, id):
		case <-ctx.Done():
		}
		return nil
	}
	Work(t, Join(t, store), job)
	return <-results
}

// DieDuring has a new process take a job's work and die before it does any, leaving behind what a kill would.
func DieDuring(t testing.TB, store *db.DB, job db.Job) {
	t.Helper()
	taken, take := context.WithCancel(t.Context())
	job.Work = func(ctx context.Context, _ string) error {
		take()
		<-ctx.Done()
		return nil
	}
	process := Join(t, store)
	stop := startJobs(t, process).Add(job)
	<-taken.Done()
	stop()
	process.Close()
}

func startJobs(t testing.TB, process *db.Process) *db.Jobs {
	t.Helper()
	jobs, err := process.StartJobs(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := jobs.Close(); err != nil {
			t.Error(err)
		}
	})
	return jobs
}
