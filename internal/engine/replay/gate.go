package replay

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// gate is what decides whether a request may leave.
type gate struct {
	// current is the step that last sent input, with its template and learned effect as they were then.
	current *attempt
	step    skill.Step
	learned *skill.Effect
	// strict is set after a heal: a write leaves only if it is the learned one.
	strict bool
	// borrowed is set after a borrowed correction: a write needs the learned method and path, and may have other fields.
	borrowed bool
	// corrected is set if a person has corrected the step, so that it may send another write.
	corrected bool
	// withheld is set if the step's writes need a consent that it does not have.
	withheld bool
	// led is set once a person does the steps.
	led bool
	// dismissing is set from the press on a popup until the next step's input.
	dismissing bool
	// hosts is set once the agent is at work, and lists where a tab may go.
	hosts []string
	// left has each write that the gate let out, until it is known to be harmless to repeat.
	left []departure
}

func (s *Session) holdWrites() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.strict = true
}

// Watch prepares the session for the agent: tabs stay on these hosts, and a write that was already sent cannot leave again.
func (s *Session) Watch(ctx context.Context, hosts []string) {
	if s.baseline == nil {
		s.baseline = s.allTexts(ctx)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.hosts, s.gate.strict, s.gate.borrowed, s.gate.dismissing = hosts, false, false, false
}

func (s *Session) watched() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.gate.hosts != nil
}

// guided reports whether the agent or a person has chosen steps, which may include detours.
func (s *Session) guided() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.gate.hosts != nil || s.gate.led
}

// announce records, once, that a step may write.
func (s *Session) announce(a *attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !a.announced {
		a.announced = true
		s.options.Journal.Add(a.event(run.EventWriting, string(a.step.Action), "This step may write."))
	}
}

func (s *Session) allow(ctx context.Context, r observed.Request) bool {
	s.mu.Lock()
	g := s.gate
	g.left = slices.Clone(g.left)
	s.mu.Unlock()
	a := g.current
	if host := skill.HostOf(r.URL); g.hosts != nil && r.Kind == observed.Document && r.Top && !slices.Contains(g.hosts, host) {
		s.hold(a, true, run.Fail(run.HostRefused, "The run may not visit %s. To allow it, add it to the run's allow_hosts.", host))
		return false
	}
	switch {
	case r.OnlyReads():
		return true
	case g.dismissing:
		return false
	case a == nil || a.index < 0:
		return true // the page's own doing
	}
	if failure, decisive := s.objection(g, r); failure != nil {
		if !decisive && s.looksLikeReport(r) {
			return false
		}
		s.hold(a, decisive, failure)
		s.options.Journal.Add(a.event(run.EventWrite, "held", "Held %s, so it never reached the site.", describeRequest(r)))
		return false
	}
	s.announce(a)
	sending := a.event(run.EventWriting, run.Sending, "%s", describeRequest(r))
	sending.Write = new(a.write(r))
	s.options.Journal.Add(sending)
	if s.options.Journal.Commit(ctx) != nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.left = append(s.gate.left, departure{request: r, by: a, step: g.step, replayed: g.learned != nil, led: g.led})
	return true
}

// objection says why a write must not leave. It is decisive unless the write may be the page's own background work.
func (s *Session) objection(g gate, r observed.Request) (failure *run.Failure, decisive bool) {
	if g.repeats(r) {
		return run.Fail(run.WriteHeld, "This run has already sent %s with the same values, and a write is never repeated.", describeRequest(r)), !r.Polling
	}
	submits := r.Kind == observed.Document && r.Top
	if g.learned == nil {
		if g.withheld {
			return s.withheld(r), submits || !r.Polling && !s.looksLikeReport(r)
		}
		return nil, false
	}
	calls := slices.DeleteFunc(slices.Clone(g.learned.Writes), func(w skill.Write) bool { return !s.sameCall(w, r, g.step, g.current.from) })
	if g.withheld && !slices.ContainsFunc(calls, func(w skill.Write) bool { return w.Incidental }) {
		return s.withheld(r), submits
	}
	if len(calls) == 0 {
		if g.corrected || !g.strict && !g.borrowed && !submits {
			return nil, false
		}
		return run.Fail(run.WriteHeld, "The step would have sent %s, which is not what it sent when it was taught, so Rote held it back.", describeRequest(r)).Advise(teachIfRight), submits
	}
	alike := slices.DeleteFunc(slices.Clone(calls), func(w skill.Write) bool { return !s.blanker.SameFields(w, r.Request) })
	if len(alike) == 0 && g.strict && !g.corrected {
		return run.Fail(run.WriteHeld, "After a heal, %s has other fields than when it was taught (%s), so Rote held it back.",
			describeRequest(r), strings.Join(s.blanker.FieldNames(r.Request), ", ")).Advise(teachIfRight), slices.ContainsFunc(calls, func(w skill.Write) bool { return !w.Incidental })
	}
	if field := append(alike, calls...)[0].LostValue(r.Request, s.shown()); field != "" {
		return run.Fail(run.ValueNotHeld, "The page would have sent another value in %q than the one that was typed, so Rote held the write back.", field), true
	}
	return nil, false
}

func (s *Session) sameCall(w skill.Write, r observed.Request, step skill.Step, from string) bool {
	r.URL = s.blanker.Fold(r.URL)
	return w.SameCall(r.Request, s.blanker.Fold(from), len(step.Target.SlotTexts()) > 0)
}

func (s *Session) hold(a *attempt, decisive bool, failure *run.Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case a == nil:
	case decisive:
		a.stopped = cmp.Or(a.stopped, failure)
	default:
		a.heldAside = cmp.Or(a.heldAside, failure)
	}
}

// verdicts returns why the hooks stopped a step, and a write that they held without being sure that it was the step's.
func (s *Session) verdicts(a *attempt) (stopped, heldAside *run.Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return a.stopped, a.heldAside
}

func describeRequest(r observed.Request) say.Text {
	return say.Textf("%s %s", say.Own(r.Method), withoutQuery(r.URL))
}

func withoutQuery(address string) string {
	address, _, _ = strings.Cut(skill.CleanURL(address), "?")
	return address
}
