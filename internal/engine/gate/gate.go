// Package gate decides whether a request may leave the browser, and how a native dialog is answered. It does no I/O:
// its caller tells it what the run is doing, asks it about each request, and carries out the decision.
package gate

import (
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Gate is all that the decisions depend on. A copy is not changed by later calls on the original.
type Gate struct {
	Blanker *skill.Blanker
	Consent Consent
	Earlier Earlier

	// passed are the steps that an earlier run has done.
	passed []skill.Step
	// contracted are the skill's required writes that have a contract.
	contracted []skill.Write
	// others are the requests of all the skill's steps that are no required writes. Any of them may come during any step.
	others []skill.Write
	// knowsAll is set if teaching noted all that the skill's pages send by themselves.
	knowsAll bool
	// scene is what the run has seen, and loadedAt is when the step led to another page, if it has.
	scene    contract.Scene
	loadedAt observed.Moment

	// step is the one that last sent input, as it was then. It is nil if what the page does is no step's doing.
	step *observed.Step
	// turn counts the steps that have sent input, and so tells two tries of one step apart.
	turn int
	// unapproved is set if the step's writes need a consent that they do not have.
	unapproved bool
	// exact is set after a heal: a write leaves only if it is the learned one.
	exact bool
	// reopened is set in a run that goes on after a write, and correctedField is as in CorrectedControl.
	reopened       *Reopened
	correctedField string
	// borrowed is set after a borrowed correction. borrowedFields are the form names of its target and of the one that it replaced.
	borrowed       bool
	borrowedFields []string
	// corrected is set from a step that a person has corrected until the write that it leads to. That write may differ, if it carries the inputs.
	corrected bool
	// dismissing is set from the press on a popup until the next step's input.
	dismissing bool
	// onTheWay is set from the press on an interposed page until the next page or the next step's input, and says where the tab may go.
	onTheWay func(address string) bool
	// byPerson is set once a person does the steps.
	byPerson bool
	// agentHosts is set while the agent is at work, and lists where a tab may go.
	agentHosts []string
	calling    calling
	// sent has each write that left, until it is known to be harmless to repeat.
	sent []SentWrite
	// ruled has each request that left as a learned one.
	ruled []SentWrite
	// suspect is a held request that may have been a step's work, unless a required write has left since.
	suspect *run.Failure
}

// Expect says which steps are to be replayed.
func (g *Gate) Expect(steps []skill.Step) {
	g.others, g.contracted, g.knowsAll = nil, nil, true
	for _, step := range steps {
		g.knowsAll = g.knowsAll && step.Effect != nil && step.Effect.Edition > 0
		for _, request := range step.Requests() {
			if !request.Required() {
				g.others = append(g.others, request)
			} else if request.Contract != nil {
				g.contracted = append(g.contracted, request)
			}
		}
	}
}

// See says what the run has seen by now.
func (g *Gate) See(scene contract.Scene) { g.scene = scene }

// SeeLatest adds the run's requests with their answers, and when the present step led to another page.
func (g *Gate) SeeLatest(requests []observed.Request, loadedAt observed.Moment) {
	g.scene.Requests, g.loadedAt = requests, loadedAt
}

// Suspect notes a held request whose decision says so.
func (g *Gate) Suspect(failure *run.Failure) { g.suspect = failure }

// Suspected returns why the run cannot be called done although each step has passed, or nil.
func (g *Gate) Suspected() *run.Failure { return g.suspect }

func (g *Gate) from() string {
	if g.step == nil || g.step.OpensRun() {
		return ""
	}
	return g.step.From
}

// Begin says that a step is about to send input. approved is set if a person has allowed its writes.
func (g *Gate) Begin(step observed.Step, approved bool) {
	// A write that comes late, during a step that only looks or scrolls, is no more allowed than it was before.
	stillUnapproved := g.unapproved && step.Learned != nil && !step.Has(skill.MayWrite)
	g.unapproved = stillUnapproved || !approved && g.Consent.Covers(&step)
	wrote := slices.ContainsFunc(g.sent, func(w SentWrite) bool { return w.turn == g.turn && g.step != nil && g.step.Has(skill.Submits) })
	g.corrected = step.Corrected || g.corrected && !wrote
	g.step, g.dismissing, g.onTheWay = &step, false, nil
	g.turn++
}

// Untried says that the step does what teaching never saw, so that its learned effect does not bind it. After a heal it still does.
func (g *Gate) Untried() {
	if !g.exact {
		step := *g.step
		step.Learned, g.step = nil, &step
	}
}

// Healed says that the run has departed from what was taught.
func (g *Gate) Healed() { g.exact = true }

// Lenient reports whether a correction may let the next write differ from its contract.
func (g *Gate) Lenient() bool { return g.corrected || len(g.borrowedFields) > 0 }

// Borrowed says that the run uses a correction that was made in another skill.
func (g *Gate) Borrowed() { g.borrowed = true }

// BorrowedTarget says which fields of a write a borrowed target may add or take away.
func (g *Gate) BorrowedTarget(fields ...string) {
	g.borrowedFields = append(slices.Clip(g.borrowedFields), fields...)
}

// Dismissing says that Rote is about to press something on a popup. No write leaves until the next Begin.
func (g *Gate) Dismissing() { g.step, g.exact, g.dismissing = nil, true, true }

// Leaving says that Rote is about to press something on a page that stands in the way. It is Dismissing, and since a script
// may write by sending the tab to an address, the tab may go only where the run was going anyway.
func (g *Gate) Leaving(onTheWay func(address string) bool) {
	g.Dismissing()
	g.onTheWay = onTheWay
}

// HandToAgent keeps tabs on the given hosts, and lets any write leave that has not left before.
func (g *Gate) HandToAgent(hosts []string) {
	g.agentHosts, g.exact, g.borrowed, g.dismissing = hosts, false, false, false
	g.suspect, g.onTheWay, g.calling.underWay = nil, nil, false
}

// HandToPerson lets any write leave, except one that a replay or the agent has sent.
func (g *Gate) HandToPerson() {
	g.HandToAgent(nil)
	g.byPerson = true
}

// WithAgent reports whether the agent is at work.
func (g *Gate) WithAgent() bool { return g.agentHosts != nil }

// Guided reports whether the agent or a person has chosen steps.
func (g *Gate) Guided() bool { return g.WithAgent() || g.byPerson }

// Verdict is what becomes of a request.
type Verdict int

// The verdicts. Only Pass and Send let the request leave.
const (
	// Drop stops a request that nobody needs to hear of.
	Drop Verdict = iota
	// Pass lets a read go, or a write that is no step's doing.
	Pass
	// Send lets a step's write go, once the caller has stored that it does and called Record.
	Send
	// Hold stops a write that may be the page's background work, so that the step may yet succeed.
	Hold
	// HoldAndFail stops a write, and fails the step.
	HoldAndFail
	// RefuseHost keeps a tab from a host, and fails the step.
	RefuseHost
)

// Decision is a verdict with what the caller needs to carry it out.
type Decision struct {
	Verdict Verdict
	// Failure says why, for Hold, HoldAndFail and RefuseHost.
	Failure *run.Failure
	// Suspect is set, for Hold, if the request may be the step's work. See Gate.Suspect.
	Suspect bool
	// Write is what to Record, for Send and Pass.
	Write SentWrite
}

// Decide says whether a request may leave.
func (g *Gate) Decide(r observed.Request) Decision {
	host := skill.HostOf(r.URL)
	switch {
	case g.WithAgent() && r.LoadsPage() && !slices.Contains(g.agentHosts, host):
		failure := run.Fail(run.HostRefused, "The run may not visit %s. To allow it, add it to the run's allow_hosts.", host)
		return Decision{Verdict: RefuseHost, Failure: failure}
	case r.Redirected: // it goes on with a request that was allowed
		return Decision{Verdict: Pass}
	case g.onTheWay != nil && r.LoadsPage():
		return g.decideLeaving(r)
	case r.OnlyReads():
		return g.decideRead(r)
	case g.step == nil || g.step.OpensRun():
		return g.decideWithoutStep(r)
	case g.step.Learned != nil:
		return g.decideLearned(r)
	}
	return g.decideNew(r)
}

// decideLeaving decides where the tab goes from a page that stood in the way.
func (g *Gate) decideLeaving(r observed.Request) Decision {
	if r.OnlyReads() && g.onTheWay(r.URL) {
		return Decision{Verdict: Pass, Write: SentWrite{leavesNotice: true}}
	}
	return Decision{Verdict: Drop}
}

// decideWithoutStep decides what the start page sends by itself, or what a popup sends as it is closed.
func (g *Gate) decideWithoutStep(r observed.Request) Decision {
	other, known := g.otherLike(r, nil)
	switch {
	case g.repeatsOnLoad(r):
		return Decision{Verdict: Drop}
	case known && !other.Class.Changes(), r.Kind == observed.Socket && g.scene.Carries(r) == contract.Nothing:
		return Decision{Verdict: Pass}
	case g.dismissing, g.Consent == Rehearsal && g.knowsAll:
		return Decision{Verdict: Drop}
	}
	return Decision{Verdict: Pass}
}

// decideNew decides a request of a step that is being learned. Which of them were its writes is found out afterwards.
func (g *Gate) decideNew(r observed.Request) Decision {
	isChatter := (r.Kind == observed.Beacon || r.Kind == observed.Socket) && g.scene.Carries(r) == contract.Nothing
	switch {
	case isChatter && g.unapproved && r.Kind == observed.Beacon:
		return Decision{Verdict: Drop}
	case isChatter:
		return Decision{Verdict: Pass}
	case g.unapproved:
		return g.holdUnapproved(r, r.LoadsPage() || !r.Polling && (traffic.AtSite(g.step, r) || g.scene.Carries(r) == contract.Entered))
	case g.isUnseenStep() && !r.Polling:
		return hold(untaught(r), traffic.AtSite(g.step, r))
	}
	return g.send(r, nil)
}

// isUnseenStep reports whether a replay is at an optional step that teaching skipped. Nobody has seen what its write would do.
func (g *Gate) isUnseenStep() bool {
	taught := g.step.Template
	return taught.Optional && taught.Effect != nil && taught.Effect.Untried && (!g.Guided() || g.InCall()) && !g.corrected
}
