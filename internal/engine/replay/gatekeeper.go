package replay

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Proposal is a step that is about to write, with its element, which is nil if it has none.
type Proposal struct {
	Step    skill.Step
	Rest    []skill.Step
	Element *browser.Element
}

// errUnapproved leaves a step's wait, whose deadline does not hold for a person.
var errUnapproved = errors.New("the step needs approval")

// gatekeeper puts the page's requests and dialogs to the gate, and carries out what it decides.
// The page's hooks call it on goroutines of their own.
type gatekeeper struct {
	ask     func(context.Context, Proposal) error
	secrets *secrets
	monitor *browser.Monitor
	log     eventLog

	deciding sync.Mutex
	mu       sync.Mutex
	gate     gate.Gate
	// current is the step that the gate was last told of.
	current *attempt
	since   observed.Moment
	// values are those of the scene that it was last shown.
	values skill.Values
}

// gated is what the gatekeeper knows of one step. Its lock guards all but approved.
type gated struct {
	approved, announced bool
	// stopped is why the gate failed the step. held is a write that it held without being sure that it was the step's.
	stopped, held *run.Failure
}

// tell changes the gate.
func (k *gatekeeper) tell(change func(*gate.Gate)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change(&k.gate)
}

// state returns a copy of the gate, to ask without the lock.
func (k *gatekeeper) state() *gate.Gate {
	g, _ := k.stateAndStep()
	return g
}

func (k *gatekeeper) stateAndStep() (*gate.Gate, *attempt) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return new(k.gate), k.current
}

func (k *gatekeeper) began() observed.Moment {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.since
}

// begin marks the moment from which what the page does is a step's doing.
func (k *gatekeeper) begin(a *attempt, page *browser.Page) {
	k.mu.Lock()
	defer k.mu.Unlock()
	a.input, a.From = input{sent: true, at: time.Now(), since: page.Monitor.Now()}, page.URL()
	k.gate.Begin(a.Step, a.gated.approved)
	k.current, k.since = a, a.input.since
}

// see tells the gate what the run has seen.
func (k *gatekeeper) see(scene contract.Scene) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.gate.See(scene)
	k.gate.Blanker, k.values = scene.Blanker, scene.Values
}

// dismissing holds every write until the next step's input.
func (k *gatekeeper) dismissing() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.gate.Dismissing()
	k.current = nil
}

// announce records, once, that a step may write.
func (k *gatekeeper) announce(a *attempt) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !a.gated.announced {
		a.gated.announced = true
		k.log.Add(a.event(run.EventWriting, string(a.Template.Action), "This step may write."))
	}
}

// commitAnnouncement returns once a step's announcement, if it has one, is stored.
func (k *gatekeeper) commitAnnouncement(ctx context.Context, a *attempt) error {
	k.mu.Lock()
	announced := a.gated.announced
	k.mu.Unlock()
	if !announced {
		return nil
	}
	return k.log.Commit(ctx)
}

// allow reports whether a request may leave. A step's write does only once the journal has stored that it does.
func (k *gatekeeper) allow(ctx context.Context, r observed.Request) observed.Permit {
	// Writes are decided in turn, so that two which leave together cannot both be taken for the first.
	if !r.OnlyReads() || k.state().AwaitsLink() {
		k.deciding.Lock()
		defer k.deciding.Unlock()
	}
	g, a := k.stateAndStep()
	if a != nil && (!r.OnlyReads() || g.AwaitsLink()) {
		g.SeeLatest(k.monitor.Since(0, nil).Requests, k.monitor.Since(k.began(), nil).NavigatedAt)
	}
	switch decision := g.Decide(r); decision.Verdict {
	case gate.Pass:
		k.tell(func(g *gate.Gate) { g.Record(decision.Write) })
		return observed.Pass
	case gate.RefuseHost:
		k.fail(a, decision.Failure, true)
	case gate.Hold, gate.HoldAndFail:
		k.fail(a, decision.Failure, decision.Verdict == gate.HoldAndFail)
		k.log.Add(a.event(run.EventWrite, "held", "Held %s, so it never reached the site.", r.Words()))
		if decision.Suspect {
			k.tell(func(g *gate.Gate) { g.Suspect(decision.Failure.At(a.Index)) })
		}
	case gate.Send:
		return k.send(ctx, a, r, decision.Write)
	}
	return observed.Refuse
}

func (k *gatekeeper) send(ctx context.Context, a *attempt, r observed.Request, write gate.SentWrite) observed.Permit {
	k.announce(a)
	sending := a.event(run.EventWriting, run.Sending, "%s", r.Words())
	sending.Write = new(a.write(r))
	k.log.entries.enter(r, a.write(r), write.Identity())
	k.log.Add(sending)
	if k.log.Commit(ctx) != nil {
		return observed.Refuse
	}
	k.tell(func(g *gate.Gate) { g.Record(write) })
	return observed.Write
}

// answer decides a native dialog.
func (k *gatekeeper) answer(dialog observed.Dialog) (accept bool, text string) {
	g, a := k.stateAndStep()
	answer := g.Answer(dialog)
	if failure := k.secrets.checkHost(answer.Text, dialog.URL); failure != nil {
		answer = gate.Answer{Failure: failure}
	}
	if answer.Failure != nil {
		k.fail(a, answer.Failure, true)
	}
	k.mu.Lock()
	values := k.values
	k.mu.Unlock()
	return answer.Accept, values.Fill(answer.Text)
}

func (k *gatekeeper) fail(a *attempt, failure *run.Failure, decisive bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case a == nil:
	case decisive:
		a.gated.stopped = cmp.Or(a.gated.stopped, failure)
	default:
		a.gated.held = cmp.Or(a.gated.held, failure)
	}
}

func (k *gatekeeper) verdicts(a *attempt) (stopped, held *run.Failure) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return a.gated.stopped, a.gated.held
}

func (k *gatekeeper) rehearses() bool { return k.gate.Consent == gate.Rehearsal }

// unapproved reports whether a step's writes have yet to be allowed.
func (k *gatekeeper) unapproved(a *attempt) bool {
	return !a.gated.approved && k.gate.Consent.Covers(&a.Step)
}

// needsApproval reports whether a step must stop before its input.
func (k *gatekeeper) needsApproval(a *attempt) bool {
	return !a.gated.approved && k.gate.Consent.NeededBefore(&a.Step)
}

func (k *gatekeeper) getApproval(ctx context.Context, a *attempt) error {
	if k.rehearses() {
		what := say.Own("its first write")
		if !a.MustWrite() {
			what = "an action that may write"
		}
		return run.Fail(run.Rehearsed, "The rehearsal stopped before %s, which is this step: %s. Nothing was sent.", what, k.log.stepText(a.Template))
	}
	if err := k.ask(ctx, Proposal{Step: a.Template, Rest: a.Rest, Element: a.el}); err != nil {
		return err
	}
	a.gated.approved = true
	k.announce(a)
	return nil
}
