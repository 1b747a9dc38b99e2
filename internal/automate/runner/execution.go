package runner

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"rote/internal/automate/library"
	"rote/internal/engine/browser"
	"rote/internal/engine/coach"
	"rote/internal/engine/replay"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// execution is one run being performed.
type execution struct {
	*Runner
	id, by string
	// number is the attempt that this execution has claimed.
	number  int
	request run.Request
	task    skill.Task
	began   time.Time
	journal *journal
	masker  *secret.Masker

	// clock ends a run that takes too long.
	clock      *time.Timer
	waiter     *moveWaiter
	coach      *coach.Coach
	freeWorker func()

	// host is the session's, which differs from the request's once another host's skill has taken over.
	host    string
	known   []correction.Correction
	page    *browser.Page
	session *replay.Session
	// secrets are the named secrets that the session may type, and secretHosts where.
	secrets     map[string]string
	secretHosts []string
	signIn      *host.OpenSignIn

	// The rest is what the run leaves to be stored.
	via     run.Via
	usage   run.Usage
	match   library.Match
	outcome *library.Outcome
	lesson  *library.Recording
	uses    []correction.Use
	answer  string
	note    say.Text
	state   []byte
}

// work performs one queued run. It returns when the run has ended, or has begun to wait for a person and goes on by itself.
func (r *Runner) work(ctx context.Context, id string) error {
	if r.options.NoWorkers {
		return r.refuse(ctx, id)
	}
	select {
	case r.turns <- struct{}{}:
	case <-r.stopping:
		return r.handBack(ctx, id)
	}
	defer func() { <-r.turns }()
	freed := make(chan struct{})
	free := sync.OnceFunc(func() { close(freed) })
	r.performing.Go(func() {
		defer free()
		if _, err := r.perform(context.WithoutCancel(ctx), id, free); fault.IgnoreNotFound(err) != nil {
			r.options.Log.Error("cannot claim a run or store its outcome", "run", id, "error", err)
		}
	})
	<-freed
	return nil
}

func (r *Runner) perform(ctx context.Context, id string, freeWorker func()) (run.Run, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	x := &execution{Runner: r, id: id, began: time.Now(), via: run.ViaReplay, freeWorker: freeWorker}
	defer r.track(x, cancel)()
	x.waiter, x.clock = &moveWaiter{x: x}, time.AfterFunc(RunTimeout, func() { cancel(errTimedOut) })
	defer x.clock.Stop()
	defer x.waiter.stopCounting()
	claimed, err := r.store.Runs.Claim(ctx, id, r.options.Process.ID)
	if err != nil {
		return run.Run{}, err
	}
	x.request, x.by = claimed.Request, claimed.By
	x.number, x.masker = claimed.Attempt, maskerFor(x.request.Secrets)
	x.journal = &journal{store: r.store, runID: id, attempt: x.number, masker: x.masker, ctx: context.WithoutCancel(ctx), lost: func(error) { cancel(errUnrecorded) }}
	defer x.closePage()
	if x.number == 1 {
		x.journal.Add(run.RawEvent{Kind: run.EventUser})
	}
	scoped, err := x.takeScope(ctx, claimed.Holder)
	if err != nil {
		return x.finish(scope.EveryHost(ctx), err) // a run is ended even if its holder may not see it
	}
	return x.finish(scoped, x.safely(scoped))
}

// worked is how long the run has taken, without its waits for people.
func (x *execution) worked() time.Duration { return time.Since(x.began) - x.waiter.waited }

var errUnrecorded = run.Fail(run.WasInterrupted, "The run's worker lost the database, so it stopped.")

// safely turns a panic into a failure, so that the run still ends.
func (x *execution) safely(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if x.task, err = skill.ParseTask(x.request.Task); err != nil {
		return err
	}
	x.coach = x.newCoach()
	err = x.attempt(ctx)
	if failure := run.AsFailure(err); failure != nil && failure.Reason == run.SignedOut && x.signIn != nil {
		err = x.signInAndRetry(ctx, failure)
	}
	if err == nil {
		err = x.captureSignIn(ctx)
	}
	return err
}

func (x *execution) attempt(ctx context.Context) error {
	x.outcome, x.uses = nil, nil
	if x.request.Steps != nil {
		maskTyped(x.masker, x.request.Steps, x.task)
		return x.demonstrate(ctx)
	}
	var err error
	x.match, err = x.options.Library.Match(ctx, x.request.Host, x.task, x.request.URL)
	maskTyped(x.masker, x.match.Script.Steps, x.task)
	coached := x.request.Coach || x.request.Fallback == run.FallbackCoach
	switch miss := run.AsFailure(err); {
	case err != nil && miss == nil:
		return err
	case x.request.Teach:
		return x.teach(ctx)
	case miss == nil:
	case miss.Reason == run.SkillQuarantined && coached && x.match.Skill.Obstacle == "" && x.match.Script.CheckValues(x.task.Slots, x.request.URL) == nil:
		x.request.Coach = true // a skill in quarantine takes no step unseen
		x.coach = x.newCoach()
	case x.request.Fallback == run.FallbackAgent:
		return x.learnWithAgent(ctx, miss)
	case coached:
		return x.teach(ctx)
	default:
		return err
	}
	x.started(ctx, run.ViaReplay, "Replaying revision %d, which is %s.", x.match.Skill.Rev, stateWords[x.match.Skill.State])
	if err := x.openPage(ctx, x.request.Host, x.match.Script.SignIn); err != nil {
		return err
	}
	return x.replay(ctx, x.start())
}

var stateWords = map[skill.State]say.Own{skill.Trusted: "trusted", skill.Probation: "on probation", skill.Quarantine: "in quarantine"}

func (x *execution) started(ctx context.Context, via run.Via, format string, args ...any) {
	x.journal.Add(run.RawEvent{Kind: run.EventStarted, Name: string(via), Text: say.Textf(format, args...)})
	x.setVia(ctx, via)
}

// start returns the template of the address where the run begins, or "".
func (x *execution) start() string {
	if x.request.URL != "" {
		return skill.Literal(x.request.URL)
	}
	return x.match.Script.Start
}

func (x *execution) demonstrate(ctx context.Context) error {
	x.via = run.ViaDemonstration
	x.started(ctx, x.via, "Learning from a demonstration.")
	if err := x.openPage(ctx, x.request.Host, ""); err != nil {
		return err
	}
	if x.request.URL != "" {
		if err := x.session.Open(ctx, x.start(), true); err != nil {
			return err
		}
	}
	if err := x.session.Demonstrate(ctx, x.request.Steps); err != nil {
		return err
	}
	x.learn(skill.FromDemonstration, x.request.Host, x.scriptFromStart(x.session.Steps()))
	return nil
}

func (x *execution) scriptFromStart(steps []skill.Step) skill.Script {
	script := skill.Script{Start: x.match.Script.Start, Steps: steps}
	if x.request.URL != "" {
		script.Start = x.session.Template(x.request.URL)
	}
	if x.signIn != nil {
		script.SignIn = x.signIn.Name
	}
	return script
}

var errNoAddress = run.Fail(run.NoAddress, "Neither the run nor its skill says where to start. Give the run a url.")

// learn prepares the steps of a run that has succeeded to be recorded with its outcome.
func (x *execution) learn(origin skill.Origin, host string, script skill.Script) {
	if !x.note.IsEmpty() {
		return
	}
	if why := x.session.Unlearnable(); !why.IsEmpty() {
		x.note = say.Textf("No skill was made, because %s.", why)
		return
	}
	draft, err := skill.Distil(x.task, script)
	if err != nil {
		x.note = say.Textf("No skill was made: %s.", say.Own(err.Error()))
		return
	}
	x.lesson = &library.Recording{Host: host, Task: x.task, Draft: draft, Origin: origin, RunID: x.id, By: cmp.Or(x.coach.By, x.by)}
}
