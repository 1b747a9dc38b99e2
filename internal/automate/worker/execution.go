package worker

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"rote/internal/automate/library"
	"rote/internal/engine/browser"
	"rote/internal/engine/coach"
	"rote/internal/engine/replay"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// execution is one attempt at a run, from its claim until its page has done all that it will.
type execution struct {
	worker *Worker
	id, by string
	// position is the attempt that this execution has claimed, and earlier what its call had done before.
	position run.Position
	earlier  earlier
	call     run.Call
	task     skill.Task
	clock    *clock
	journal  *journal
	masker   *secret.Masker

	waiter *moveWaiter
	coach  *coach.Coach
	// stepwise is set while a person reviews each step.
	stepwise bool

	match library.Match
	// host is the session's, which differs from the call's once another host's skill has taken over.
	host            string
	hostCorrections []correction.Correction
	page            *browser.Page
	session         *replay.Session
	// secrets are the named secrets that the session may type, and secretHosts where.
	secrets     map[string]string
	secretHosts []string
	signIn      *host.OpenSignIn

	// called are the skills that the agent has run, and doneBy is the one that did the whole task, or nil.
	called []calledSkill
	doneBy *library.Match

	via    run.Via
	usage  run.Usage
	answer string
	// downloads are those of the steps that an earlier run did.
	downloads []run.File
	// unconfirmed is as in run.Result.
	unconfirmed bool
	note        say.Text
	changes     changes
}

// execute does the run's task, and renews its sign-in if that has expired. A panic becomes an error, so that the run still ends.
func (x *execution) execute(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if x.task, err = x.call.ParsedTask(); err != nil {
		return err
	}
	x.coach = x.newCoach()
	if err := x.readTaughtTask(ctx); err != nil {
		return err
	}
	if err := x.recall(ctx); err != nil {
		return err
	}
	err = x.attempt(ctx)
	if failure := run.AsFailure(err); failure != nil && failure.Reason == run.SignedOut && x.signIn != nil {
		err = x.signInAndRetry(ctx, failure)
	}
	if failure := run.AsFailure(err); x.needsHand(failure) {
		err = x.finishByHand(ctx, failure)
	}
	if err != nil {
		return err
	}
	return x.captureSignIn(ctx)
}

func (x *execution) attempt(ctx context.Context) error {
	x.changes.outcome, x.changes.uses, x.called, x.doneBy = nil, nil, nil, nil
	if x.call.Steps != nil {
		run.MaskPasswords(x.masker, run.TypedPasswords(x.call.Steps, x.task))
		return x.demonstrate(ctx)
	}
	var err error
	x.match, err = x.matchTask(ctx)
	miss := run.AsFailure(err)
	if err != nil && miss == nil {
		return err
	}
	if foundOtherSkill(x.call, x.match) {
		x.match = library.Match{}
		return errTaskMoved
	}
	if x.call.Teach && x.match.Refused != nil { // the person teaches it with other inputs, so the skill's slots do not apply
		x.match.Script = skill.Script{SignIn: x.match.Script.SignIn}
	} else {
		x.setTask(x.match.Task)
	}
	switch chooseWay(x.call.Request, x.task.Slots, x.match, miss) {
	case byReplay:
		return x.startReplay(ctx)
	case byStepwiseReplay:
		x.stepwise = true
		x.coach = x.newCoach()
		return x.startReplay(ctx)
	case byAgent:
		if err := x.checkUnanswered(ctx, miss); err != nil {
			return err
		}
		return x.learnWithAgent(ctx, miss)
	case byTeaching:
		return x.teach(ctx)
	default:
		return miss
	}
}

// setTask makes the run go on with its task as a skill has bound it.
func (x *execution) setTask(task skill.Task) {
	x.task = task
	x.coach.SetTask(task)
}

var stateWords = map[skill.State]say.Own{skill.Trusted: "trusted", skill.Probation: "on probation", skill.Quarantine: "in quarantine"}

func (x *execution) started(ctx context.Context, via run.Via, format string, args ...any) {
	x.journal.Add(run.RawEvent{Kind: run.EventStarted, Name: string(via), Text: say.Textf(format, args...)})
	x.setVia(ctx, via)
}

func (x *execution) setVia(ctx context.Context, via run.Via) {
	if x.via != via {
		x.via = via
		x.showProgress(ctx)
	}
}

func (x *execution) showProgress(ctx context.Context) {
	_ = x.worker.store.Runs.SetProgress(ctx, x.id, x.via, x.usage) // the run's end stores the same
}

// start returns the template of the address where the run begins, or "".
func (x *execution) start() string {
	if x.call.URL != "" {
		return skill.Literal(x.call.URL)
	}
	return x.match.Script.Start
}

func (x *execution) demonstrate(ctx context.Context) error {
	x.via = run.ViaDemonstration
	x.started(ctx, x.via, "Learning from a demonstration.")
	if err := x.openPage(ctx, x.call.Host, ""); err != nil {
		return err
	}
	if x.call.URL != "" {
		if err := x.session.Open(ctx, x.start(), true); err != nil {
			return err
		}
	}
	if err := x.session.Demonstrate(ctx, x.call.Steps); err != nil {
		return err
	}
	x.learn(skill.FromDemonstration, x.call.Host, x.scriptFromStart(x.session.Steps()))
	return nil
}

func (x *execution) scriptFromStart(steps []skill.Step) skill.Script {
	script := skill.Script{Start: x.match.Script.Start, Steps: steps}
	if x.call.URL != "" {
		script.Start = x.session.Template(x.call.URL)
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
	task := x.session.Task()
	draft, err := skill.Distil(task, script)
	if err == nil {
		task, draft, err = x.coach.Decided(task, draft)
	}
	if err != nil {
		x.note = say.Textf("No skill was made: %s.", say.Own(err.Error()))
		return
	}
	x.changes.recording = &library.Recording{Host: host, Task: task, Draft: draft, Origin: origin, RunID: x.id, By: cmp.Or(x.coach.By, x.by)}
}
