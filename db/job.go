package db

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"rote/internal/model/scope"
	"rote/internal/platform/retry"
)

const (
	// jobsAtOnce is far above the number of webhooks, so that slow receivers hold up nothing else.
	jobsAtOnce = 100
	// jobTimeout is below the age at which River's rescuer would discard a job that is still at work.
	jobTimeout = time.Hour
	// abandonedAfter is longer than a live process needs to show its presence again when Postgres has restarted.
	abandonedAfter = 2 * pulse
	// jobEndTimeout bounds each wait for the database while a job or the process ends.
	jobEndTimeout = 5 * time.Second
)

// Job describes one kind of background work. What is due is kept in Rote's own tables, and a River job only marks
// who is at it. So a job that is lost, to a crash or a restore, is queued again by the next process that looks.
// Due and Work see every host.
type Job struct {
	Name string
	// Due lists the ids that have work waiting. They are stored in clear. If Due is nil, each look finds the id "".
	Due func(context.Context) ([]string, error)
	// Work does what is waiting for an id. It may be cut off at any point, and may find that nothing is left.
	Work func(ctx context.Context, id string) error
	// A process looks for work at the start, at each notification on Channels, and after Every has passed with none.
	// An id whose work fails is left alone for Every.
	Channels []string
	Every    time.Duration
	// PerProcess lets each process work on an id. Otherwise only one does at a time.
	PerProcess bool
}

// Jobs does one process's background work. The process that finds work puts it in its own queue, so it is done with that
// process's settings, and never by a process that has not added the Job.
type Jobs struct {
	process *Process
	client  *river.Client[pgx.Tx]
	queue   string
	// stopSweep ends dropAbandoned, and waits for it.
	stopSweep func()

	mu      sync.Mutex
	added   map[string]*addedJob
	working map[int64]bool
}

type addedJob struct {
	Job
	waker
	// looks counts the looks for work, so that a job can tell whether it made one of them pass over its id.
	looks atomic.Int64
}

type jobArgs struct {
	Name    string `json:"name"`
	ID      string `json:"id"`
	Process int32  `json:"process"`
}

func (jobArgs) Kind() string { return "background" }

// localDriver has River wake its queue in memory after each insert. River's notifications are rate-limited, so the
// second of two quick inserts would wait for a poll.
type localDriver struct{ *riverpgxv5.Driver }

func (localDriver) SupportsListener() bool     { return false }
func (localDriver) SupportsListenNotify() bool { return false }

// StartJobs makes the process ready for background work. ctx bounds only the start.
func (p *Process) StartJobs(ctx context.Context) (*Jobs, error) {
	j := &Jobs{process: p, queue: fmt.Sprintf("background_%d", p.ID), added: map[string]*addedJob{}, working: map[int64]bool{}}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(j.work))
	var err error
	j.client, err = river.NewClient[pgx.Tx](localDriver{riverpgxv5.New(p.db.pool)}, &river.Config{
		Queues:        map[string]river.QueueConfig{j.queue: {MaxWorkers: jobsAtOnce}},
		Workers:       workers,
		MaxAttempts:   1,
		JobTimeout:    jobTimeout,
		FetchCooldown: river.FetchCooldownMin,
		// River's housekeeping is left to the runs' Queue, which every process has.
		LeaderElectionDisabled: true,
		Logger:                 slog.New(warningsOnly{p.log.Handler()}),
	})
	if err != nil {
		return nil, err
	}
	if err := j.client.Start(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	j.stopSweep = inBackground(j.dropAbandoned)
	return j, nil
}

// Close cuts off the work under way, which stays due. Call each Add's stop first.
func (j *Jobs) Close() error {
	j.stopSweep()
	ctx, cancel := context.WithTimeout(context.Background(), 2*jobEndTimeout)
	defer cancel()
	return j.client.StopAndCancel(ctx)
}

// Add looks for a Job's work until stop is called. Work that was found by then is still done.
func (j *Jobs) Add(job Job) (stop func()) {
	added := &addedJob{Job: job, waker: make(waker, 1)}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.added[job.Name] = added
	return inBackground(func(ctx context.Context) { j.keepLooking(ctx, added) })
}

func inBackground(loop func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { loop(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (j *Jobs) keepLooking(ctx context.Context, job *addedJob) {
	for _, channel := range append([]string{jobChannel}, job.Channels...) {
		defer j.process.Listen(channel, "", job.wake)()
	}
	for ctx.Err() == nil {
		job.looks.Add(1)
		if err := j.queueDue(ctx, job.Job); err != nil && ctx.Err() == nil {
			j.process.log.Warn("cannot look for background work", "job", job.Name, "error", err)
		}
		select {
		case <-job.waker:
		case <-time.After(job.Every):
		case <-ctx.Done():
		}
	}
}

// queueDue gives a job to each id that is due and has none. River's unique jobs would not do: a refused duplicate locks
// the first job's row, whose owner's fetch then skips it.
func (j *Jobs) queueDue(ctx context.Context, job Job) (err error) {
	due := []string{""}
	if job.Due != nil {
		due, err = job.Due(scope.EveryHost(ctx))
	}
	if err != nil || len(due) == 0 {
		return err
	}
	var only int32
	if job.PerProcess {
		only = j.process.ID
	}
	return j.process.db.Tx(ctx, func(q *Queries) error {
		if err := q.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('rote job ' || $1, $2))`, job.Name, only); err != nil {
			return err
		}
		ids, err := collect(ctx, q, pgx.RowTo[string], `SELECT unnest($1::text[]) EXCEPT SELECT args->>'id' FROM river_job
			WHERE kind = 'background' AND args->>'name' = $2 AND $3::int IN (0, (args->>'process')::int)`, due, job.Name, only)
		if err != nil || len(ids) == 0 {
			return err
		}
		jobs := make([]river.InsertManyParams, len(ids))
		for n, id := range ids {
			jobs[n] = river.InsertManyParams{Args: jobArgs{job.Name, id, j.process.ID}, InsertOpts: &river.InsertOpts{Queue: j.queue}}
		}
		// The transaction only holds the lock. River wakes its queue only for an insert that it commits itself.
		_, err = j.client.InsertMany(ctx, jobs)
		return err
	})
}

func (j *Jobs) work(ctx context.Context, taken *river.Job[jobArgs]) error {
	j.mu.Lock()
	job := j.added[taken.Args.Name]
	j.working[taken.ID] = true
	j.mu.Unlock()
	defer j.end(ctx, taken.ID, job, job.looks.Load())

	if err := job.Work(scope.EveryHost(ctx), taken.Args.ID); err != nil && ctx.Err() == nil {
		j.process.log.Warn("background work failed; trying again later", "job", job.Name, "id", taken.Args.ID, "error", err)
		// Keeping the job keeps others off its id, so that a lasting fault cannot spin.
		_ = retry.Sleep(ctx, job.Every)
	}
	return nil
}

// end deletes a job. That frees its id at once, where River would mark it done in its next batch and keep it for a day.
func (j *Jobs) end(ctx context.Context, id int64, job *addedJob, looksBefore int64) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), jobEndTimeout)
	defer cancel()
	_ = j.process.db.exec(ctx, `DELETE FROM river_job WHERE id = $1`, id) // if this fails, dropAbandoned does it
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.working, id)
	if job.looks.Load() != looksBefore {
		job.wake("")
	}
}

// dropAbandoned deletes the jobs that nobody will end: those of absent processes, and those that this one lost track of
// along with a connection. A job must seem abandoned twice in a row.
func (j *Jobs) dropAbandoned(ctx context.Context) {
	var suspects []int64
	for ctx.Err() == nil {
		j.mu.Lock()
		working := slices.AppendSeq([]int64{}, maps.Keys(j.working))
		j.mu.Unlock()
		var dropped bool
		err := j.process.db.conn.QueryRow(ctx, `WITH abandoned AS (
				SELECT id FROM river_job WHERE kind = 'background' AND CASE WHEN queue = $1 THEN state <> 'available' AND id <> ALL($2)
					ELSE (args->>'process')::int NOT IN (`+liveProcesses+`) END
			), dropped AS (DELETE FROM river_job WHERE id IN (TABLE abandoned) AND id = ANY($3) RETURNING id)
			SELECT ARRAY(TABLE abandoned), EXISTS (TABLE dropped)`, j.queue, working, suspects).Scan(&suspects, &dropped)
		if dropped {
			err = j.process.db.Notify(ctx, jobChannel, "")
		}
		if err != nil {
			suspects = nil // the listener reports a database that is away
		}
		_ = retry.Sleep(ctx, abandonedAfter)
	}
}
