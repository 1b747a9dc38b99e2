// Package gate decides whether a request may leave the browser, and how a native dialog is answered. It does no I/O:
// its caller tells it what the run is doing, asks it about each request, and carries out the decision.
package gate

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Gate is all that the decisions depend on. A copy is not changed by later calls on the original.
type Gate struct {
	Blanker *skill.Blanker
	Consent Consent

	// step is the one that last sent input, as it was then. It is nil if what the page does is no step's doing.
	step *observed.Step
	// turn counts the steps that have sent input, and so tells two tries of one step apart.
	turn int
	// unapproved is set if the step's writes need a consent that they do not have.
	unapproved bool
	// exact is set after a heal: a write leaves only if it is the learned one.
	exact bool
	// borrowed is set after a borrowed correction: a write needs the learned method and path, and may have other fields.
	borrowed bool
	// dismissing is set from the press on a popup until the next step's input.
	dismissing bool
	// byPerson is set once a person does the steps.
	byPerson bool
	// agentHosts is set while the agent is at work, and lists where a tab may go.
	agentHosts []string
	// sent has each write that left, until it is known to be harmless to repeat.
	sent []SentWrite
}

// Begin says that a step is about to send input. approved is set if a person has allowed its writes.
func (g *Gate) Begin(step observed.Step, approved bool) {
	// A write that comes late, during a step that only looks or scrolls, is no more allowed than it was before.
	stillUnapproved := g.unapproved && step.Learned != nil && !step.Has(skill.MayWrite)
	g.unapproved = stillUnapproved || !approved && g.Consent.Covers(&step)
	g.step, g.dismissing = &step, false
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

// Borrowed says that the run uses a correction that was made in another skill.
func (g *Gate) Borrowed() { g.borrowed = true }

// Dismissing says that Rote is about to press something on a popup. No write leaves until the next Begin.
func (g *Gate) Dismissing() { g.step, g.exact, g.dismissing = nil, true, true }

// HandToAgent keeps tabs on the given hosts, and lets any write leave that has not left before.
func (g *Gate) HandToAgent(hosts []string) {
	g.agentHosts, g.exact, g.borrowed, g.dismissing = hosts, false, false, false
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
	// Write is what to Record, for Send.
	Write SentWrite
}

// Decide says whether a request may leave.
func (g *Gate) Decide(r observed.Request) Decision {
	host := skill.HostOf(r.URL)
	switch {
	case g.WithAgent() && r.LoadsPage() && !slices.Contains(g.agentHosts, host):
		failure := run.Fail(run.HostRefused, "The run may not visit %s. To allow it, add it to the run's allow_hosts.", host)
		return Decision{Verdict: RefuseHost, Failure: failure}
	case r.OnlyReads(), r.Redirected, r.NeedsNoAnswer():
		return Decision{Verdict: Pass}
	case g.dismissing:
		return Decision{Verdict: Drop}
	case g.step == nil || g.step.OpensRun():
		return Decision{Verdict: Pass}
	}
	failure, decisive := g.objection(r)
	switch {
	case failure == nil:
		return Decision{Verdict: Send, Write: g.sentWrite(r)}
	case decisive:
		return Decision{Verdict: HoldAndFail, Failure: failure}
	case traffic.LooksLikeReport(g.step, r):
		return Decision{Verdict: Drop}
	}
	return Decision{Verdict: Hold, Failure: failure}
}
