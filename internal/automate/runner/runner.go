// Package runner takes a run from the queue to its outcome: demonstrate or replay, fall back, learn, and count.
package runner

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"rote/db"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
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
	// DefaultMaxQueued is how many runs may wait for a worker.
	DefaultMaxQueued = 1000
	// DefaultCoachTimeout is how long a run waits for a person's next move.
	DefaultCoachTimeout = 10 * time.Minute
)

// Why a run's context ends.
var (
	errCancelled   = run.Fail(run.WasCancelled, "The run was cancelled.")
	errInterrupted = run.Fail(run.WasInterrupted, "Rote stopped while the run was under way.")
	errTimedOut    = run.Fail(run.TimedOut, "The run took longer than %d minutes.", int(RunTimeout.Minutes()))
)

// Options is what a Runner works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Process *db.Process
	Library *library.Library
	Packs   *packs.Packs
	Vault   *hosts.Vault
	// Browser is needed only by a Runner that is started and has workers.
	Browser *browser.Browser
	// Model may be a client with no model.
	Model       *llm.Client
	Prices      llm.Prices
	AgentLimits agent.Limits
	// A zero takes the default.
	Workers, MaxQueued int
	CoachTimeout       time.Duration
	// NoWorkers leaves every run to other processes.
	NoWorkers bool
}

// Runner accepts runs, reports on them and, once started, performs them.
type Runner struct {
	options Options
	store   *db.DB
	queue   *db.Queue
	// turns bounds the runs under way, since the shared queue and this process's own each have workers.
	turns chan struct{}
	// waitingRuns bounds the runs that have given their turn back to wait for a person.
	waitingRuns chan struct{}
	// performing counts every run under way, and stopping is closed when those that wait must end.
	performing sync.WaitGroup
	stopping   chan struct{}
	// stopSweeping ends the housekeeping that Start began, and swept is closed once it has.
	stopSweeping context.CancelFunc
	swept        chan struct{}
	// allWorkers is the sum of every process's workers, as the last sweep found it.
	allWorkers atomic.Int64

	mu     sync.Mutex
	active map[*execution]context.CancelCauseFunc
}

// New returns a Runner that performs nothing until it is started.
func New(options Options) (*Runner, error) {
	options.Workers, options.MaxQueued = cmp.Or(options.Workers, DefaultWorkers), cmp.Or(options.MaxQueued, DefaultMaxQueued)
	options.CoachTimeout = cmp.Or(options.CoachTimeout, DefaultCoachTimeout)
	if options.NoWorkers {
		options.Workers = 0
	}
	r := &Runner{
		options: options, store: options.DB, active: map[*execution]context.CancelCauseFunc{},
		turns: make(chan struct{}, options.Workers), waitingRuns: make(chan struct{}, MaxWaiting), stopping: make(chan struct{}),
	}
	var err error
	r.queue, err = r.store.NewQueue(db.QueueOptions{
		Process: options.Process.ID, Workers: options.Workers, Timeout: RunTimeout + 5*time.Minute, Work: r.work, Log: options.Log,
	})
	return r, err
}

// Start begins taking runs from the queue, and looking after those that a dead process left behind.
// That work sees every host, until a run takes the scope of its holder.
func (r *Runner) Start(ctx context.Context) error {
	ctx = scope.EveryHost(ctx)
	r.options.Process.Listen(db.CancelChannel, "", func(id string) { r.interrupt(id, errCancelled) })
	if err := r.queue.Start(ctx); err != nil {
		return err
	}
	r.options.Process.Offer(r.options.Workers)
	ctx, r.stopSweeping = context.WithCancel(context.WithoutCancel(ctx))
	r.swept = make(chan struct{})
	go func() {
		defer close(r.swept)
		r.keepSweeping(ctx)
	}()
	return nil
}

// Stop lets the runs under way finish for a while, and then interrupts them. Queued runs stay queued.
func (r *Runner) Stop(grace time.Duration) error {
	r.stopSweeping()
	<-r.swept
	close(r.stopping)
	defer time.AfterFunc(grace, func() { r.interrupt("", errInterrupted) }).Stop()
	ctx, cancel := context.WithTimeout(context.Background(), grace+15*time.Second)
	defer cancel()
	r.performing.Go(func() { r.options.Process.Offer(0) })
	if err := r.queue.Stop(ctx); err != nil {
		return err
	}
	r.performing.Wait()
	return nil
}

// Ready reports whether this process can perform the runs that it takes.
func (r *Runner) Ready(ctx context.Context) error {
	switch {
	case r.options.NoWorkers:
		return nil
	case r.options.Browser == nil:
		return errors.New("there is no browser")
	}
	return r.options.Browser.Ready(ctx)
}

// Stalled reports whether runs are queued while no process takes any. It says no if it cannot tell.
func (r *Runner) Stalled(ctx context.Context) bool {
	if workers, err := r.store.Workers(ctx); err != nil || workers > 0 {
		return false
	}
	queued, _ := r.store.Runs.QueueHolds(ctx, 1)
	return queued
}

// interrupt stops a run, or all of them if id is empty.
func (r *Runner) interrupt(id string, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for x, cancel := range r.active {
		if id == "" || x.id == id {
			cancel(cause)
		}
	}
}

func (r *Runner) worksOn(id string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for x := range r.active {
		if x.id == id {
			return true
		}
	}
	return false
}

// track makes an execution cancellable until done is called. A run's next attempt may begin before its last has wound up.
func (r *Runner) track(x *execution, cancel context.CancelCauseFunc) (done func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active[x] = cancel
	return func() {
		cancel(nil)
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.active, x)
	}
}
