package db

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// Queue hands runs to workers through River. A job holds only a run's id, and is worked once: the worker decides whether a run gets another.
type Queue struct {
	client *river.Client[pgx.Tx]
}

// QueueOptions says how this process works on runs.
type QueueOptions struct {
	Process int32
	// Workers is 0 for a process that takes nothing from the shared queue.
	Workers int
	// Timeout ends a job that its own deadline somehow did not.
	Timeout time.Duration
	// Work is nil for a queue that is only added to, and never started.
	Work func(ctx context.Context, runID string) error
	Log  *slog.Logger
}

type runJob struct {
	RunID string `json:"run_id"`
}

func (runJob) Kind() string { return "run" }

func queueName(process int32) string {
	if process == 0 {
		return river.QueueDefault
	}
	return fmt.Sprintf("process_%d", process)
}

// NewQueue makes a queue that takes any run, and those meant for this process alone.
func (db *DB) NewQueue(options QueueOptions) (*Queue, error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[runJob]) error { return options.Work(ctx, job.Args.RunID) }))
	queues := map[string]river.QueueConfig{queueName(options.Process): {MaxWorkers: max(options.Workers, 1)}}
	if options.Workers > 0 {
		queues[queueName(0)] = river.QueueConfig{MaxWorkers: options.Workers}
	}
	if options.Work == nil {
		queues, workers = nil, nil
	}
	client, err := river.NewClient(riverpgxv5.New(db.pool), &river.Config{
		Queues:      queues,
		Workers:     workers,
		MaxAttempts: 1,
		JobTimeout:  options.Timeout,
		// River's default of 100 ms between fetches would be a third of a replay.
		FetchCooldown:     river.FetchCooldownMin,
		FetchPollInterval: 500 * time.Millisecond,
		Logger:            slog.New(warningsOnly{options.Log.Handler()}),
	})
	return &Queue{client}, err
}

// Start begins taking runs.
func (queue *Queue) Start(ctx context.Context) error {
	return queue.client.Start(context.WithoutCancel(ctx))
}

// Stop takes no more runs, and waits for those under way until ctx ends.
func (queue *Queue) Stop(ctx context.Context) error { return queue.client.Stop(ctx) }

// Add queues a run, for one process or for any if process is 0, when q's transaction commits.
func (queue *Queue) Add(ctx context.Context, q *Queries, runID string, process int32) error {
	tx, ok := q.conn.unchecked.(pgx.Tx)
	if !ok {
		return errors.New("a run is queued in the transaction that stores it")
	}
	_, err := queue.client.InsertTx(ctx, tx, runJob{runID}, &river.InsertOpts{Queue: queueName(process)})
	return err
}

type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
