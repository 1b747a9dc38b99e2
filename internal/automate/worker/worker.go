// Package worker takes a run from the queue to its outcome: demonstrate or replay, fall back, learn, and count.
//
// An execution drives the browser, and a conclusion stores what came of it. The decisions on the way are pure
// functions, in the files whose names begin with decide.
package worker

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"rote/db"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/engine/agent"
	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/platform/llm"
)

const (
	// RunTimeout bounds a whole run, without the time that it waits for people.
	RunTimeout = 15 * time.Minute
	// DefaultWorkers is how many runs one process works on at once.
	DefaultWorkers = 8
	// DefaultCoachTimeout is how long a run waits for a person's next move.
	DefaultCoachTimeout = 10 * time.Minute
)

// Options is what a Worker works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	Library *library.Library
	Packs   *packs.Packs
	Vault   *hosts.Vault
	// Runner makes the runs that renew sign-ins.
	Runner *runner.Runner
	// Browser is needed only by a Worker that is started and takes runs.
	Browser *browser.Browser
	// Model may be a client with no model.
	Model       *llm.Client
	Prices      llm.Prices
	AgentLimits agent.Limits
	// A zero takes the default.
	Workers      int
	CoachTimeout time.Duration
	// NoWorkers leaves every run to other processes.
	NoWorkers bool
}

// Worker performs this process's share of the queued runs.
type Worker struct {
	options Options
	store   *db.DB
	queue   *db.Queue
	active  *activeRuns
	sweeper *sweeper
	// turns bounds the runs under way, since the shared queue and this process's own each have workers.
	turns chan struct{}
	// waitingRuns bounds the runs that have given their turn back to wait for a person.
	waitingRuns chan struct{}
	// performing counts every run under way, and stopping is closed when those that wait must end.
	performing sync.WaitGroup
	stopping   chan struct{}
	// stopSweeper returns once the sweeper that Start began has stopped.
	stopSweeper func()
}

// New returns a Worker that performs nothing until it is started.
func New(options Options) (*Worker, error) {
	options.Workers = cmp.Or(options.Workers, DefaultWorkers)
	options.CoachTimeout = cmp.Or(options.CoachTimeout, DefaultCoachTimeout)
	if options.NoWorkers {
		options.Workers = 0
	}
	w := &Worker{
		options: options, store: options.DB, active: newActiveRuns(),
		turns: make(chan struct{}, options.Workers), waitingRuns: make(chan struct{}, MaxWaiting), stopping: make(chan struct{}),
	}
	var err error
	w.queue, err = w.store.NewQueue(db.QueueOptions{
		Process: options.Process.ID, Workers: options.Workers, Timeout: RunTimeout + 5*time.Minute, Work: w.work, Log: options.Log,
	})
	w.sweeper = &sweeper{log: options.Log, store: w.store, queue: w.queue, packs: options.Packs, process: options.Process.ID, active: w.active}
	return w, err
}

// Start begins taking runs from the queue, and looking after those that a dead process left behind.
// That work sees every host, until a run takes the scope of its holder.
func (w *Worker) Start(ctx context.Context) error {
	ctx = scope.EveryHost(ctx)
	w.options.Process.Listen(db.CancelChannel, "", func(id string) { w.active.interrupt(id, run.ErrCancelled) })
	if err := w.queue.Start(ctx); err != nil {
		return err
	}
	w.options.Process.Offer(w.options.Workers)
	w.stopSweeper = w.sweeper.start(ctx)
	return nil
}

// Stop lets the runs under way finish for a while, and then interrupts them. Queued runs stay queued.
func (w *Worker) Stop(grace time.Duration) error {
	w.stopSweeper()
	close(w.stopping)
	defer time.AfterFunc(grace, func() { w.active.interrupt("", errInterrupted) }).Stop()
	ctx, cancel := context.WithTimeout(context.Background(), grace+15*time.Second)
	defer cancel()
	w.performing.Go(func() { w.options.Process.Offer(0) })
	if err := w.queue.Stop(ctx); err != nil {
		return err
	}
	w.performing.Wait()
	return nil
}

// Ready reports whether this process can perform the runs that it takes.
func (w *Worker) Ready(ctx context.Context) error {
	switch {
	case w.options.NoWorkers:
		return nil
	case w.options.Browser == nil:
		return errors.New("there is no browser")
	}
	return w.options.Browser.Ready(ctx)
}

// Capacity is how many runs all processes together work on at once.
func (w *Worker) Capacity() int { return max(w.options.Workers, int(w.sweeper.allWorkers.Load())) }
