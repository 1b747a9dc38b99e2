package replay

import (
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Callee is a skill that the agent calls in its own page.
type Callee struct {
	skill.Call
	// Here starts it on the present page, and not at its own start address.
	Here bool
	// SignIn, if set, gives the page the saved sign-in that the skill was taught with.
	SignIn func(context.Context) error
	// Consent, if set, is asked before each write from now on. It binds the agent too, which might otherwise finish by hand.
	Consent func(context.Context, Proposal) error
}

// Called is what became of a call.
type Called struct {
	// Done, Skipped and Left are the skill's steps, with the session's slots.
	Done, Skipped, Left []skill.Step
	// Writes are those that left during the call.
	Writes []run.Write
	// Doubt is as in skill.Hosted.
	Doubt string
	// Named are the parts of the task that went into the skill's inputs, and so are inputs of the task too.
	Named []skill.NamedValue

	taken []*taken
	// leadsThere is set if the skill began on a page that the agent had picked, so that the way there is part of the task.
	leadsThere bool
}

// Call replays a skill from where the session stands. Its steps become the session's own.
// hosts are as for Watch. What it returns is true whether or not there is an error.
func (l *Learner) Call(ctx context.Context, callee Callee, hosts []string) (Called, error) {
	s, c := l.session, caller{l.session}
	if err := l.traceValues(ctx, callee.Call); err != nil {
		return Called{}, err
	}
	hosted := s.Task().Hosting(callee.Call)
	l.rebind(s.binding.after(hosted.Task, s.history.taken))
	steps := hosted.Script.Steps
	called := Called{Left: steps, Doubt: hosted.Doubt, Named: l.namesIn(callee.Call)}
	if err := s.preflight(steps); err != nil {
		return called, err
	}
	l.copier.remember(ctx, skill.Step{Action: skill.Navigate})
	c.askFirst(callee.Consent)
	written := len(s.ledger.allWrites())
	start := hosted.Script.Start
	if callee.Here || start == "" {
		start = s.Template(s.page.URL())
	}
	if skill.OtherRecord(hosted.Script.Start, start) {
		called.Doubt = "the skill that the agent ran was taught from another page"
		called.leadsThere = len(s.history.route()) > 0
	}
	err := c.goToStart(ctx, callee, start)
	if first := len(s.history.taken); err == nil {
		err = c.replayCalled(ctx, hosted.Script, start)
		called.taken = slices.Clone(s.history.taken[first:])
	}
	s.gatekeeper.tell(func(g *gate.Gate) { g.HandToAgent(hosts) })
	called.sortSteps(steps)
	writes := s.ledger.allWrites()
	called.Writes = writes[min(written, len(writes)):]
	return called, err
}

// sortSteps tells the skill's steps apart by what has become of them.
func (c *Called) sortSteps(steps []skill.Step) {
	c.Left = steps[min(len(c.taken), len(steps)):]
	for _, t := range c.taken {
		if !t.skipped {
			c.Done = append(c.Done, t.step)
			continue
		}
		// It was learned in the called skill, and its input stays one that may be left out.
		c.Skipped, t.positional = append(c.Skipped, t.step), say.Text{}
	}
}

// traceValues makes a read and an output of each value of a call that the agent has copied from a page.
// Hosting doubts those that are then still neither a slot nor a part of the task.
func (l *Learner) traceValues(ctx context.Context, call skill.Call) error {
	for slot, in := range call.Script.Inputs {
		if !call.Given[slot] || in.Type == skill.BooleanInput || in.Type == skill.ChoiceInput {
			continue
		}
		typing := skill.Step{Action: skill.Fill, Value: call.Values[slot]}
		if _, err := l.copier.trace(ctx, typing, nil, browser.Surroundings{Name: in.Label}); err != nil {
			return err
		}
	}
	return nil
}

// namesIn returns those of a call's values that the task spells out in one place, under the names of their inputs.
func (l *Learner) namesIn(call skill.Call) (named []skill.NamedValue) {
	for slot, in := range call.Script.Inputs {
		one := skill.NamedValue{Name: in.Name, Value: call.Values[slot]}
		if call.Given[slot] && in.Type != skill.BooleanInput && len(l.naming([]skill.NamedValue{one}).faults) == 0 {
			named = append(named, one)
		}
	}
	return named
}

// caller takes a session through a called skill's steps.
type caller struct{ session *Session }

// askFirst makes each later write wait for consent, unless the run has a rule for its writes already.
func (c caller) askFirst(consent func(context.Context, Proposal) error) {
	s := c.session
	if consent != nil && s.gatekeeper.state().Consent == gate.NotNeeded {
		s.gatekeeper.ask = consent
		s.gatekeeper.tell(func(g *gate.Gate) { g.Consent = gate.AskFirst })
	}
}

// goToStart loads a called skill's first page, as a step. A page on which something was done is loaded again, since a replay begins on a fresh one.
func (c caller) goToStart(ctx context.Context, callee Callee, start string) error {
	s := c.session
	all := s.history.all()
	isFresh := len(all) == 0 || all[len(all)-1].moved() && !all[len(all)-1].slipped && onlyMoves(all[len(all)-1])
	switch {
	case callee.SignIn != nil:
		if err := callee.SignIn(ctx); err != nil {
			return err
		}
		s.signIn.saved, s.verifier.judge.SignedIn = true, true
	case callee.Here, callee.Script.Start == "", isFresh && s.binding.values().FillURL(start) == s.page.URL():
		return nil
	}
	return s.binding.perform(ctx, s.attempt(len(s.history.taken), skill.Step{Action: skill.Navigate, URL: start}, nil))
}

// replayCalled takes a script's steps as a replay from an address does.
func (c caller) replayCalled(ctx context.Context, script skill.Script, start string) (err error) {
	s := c.session
	own, ownIsOther := s.trail.scene.Start, s.trail.scene.OtherStart
	s.trail.scene.Start, s.trail.scene.OtherStart = s.binding.values().FillURL(start), skill.OtherRecord(script.Start, start)
	s.subjects.notes.Opened(start)
	defer func() {
		s.trail.scene.Start, s.trail.scene.OtherStart = own, ownIsOther
		s.subjects.notes.Opened(s.Template(own))
	}()
	s.gatekeeper.tell(func(g *gate.Gate) { g.Call(script.Steps) })
	if err := s.signIn.check(ctx, script.Steps); err != nil {
		return err
	}
	steps := slices.Concat(s.Steps(), script.Steps)
	for err == nil && len(s.history.taken) < len(steps) {
		err = s.Next(ctx, steps)
	}
	s.omitter.passed = nil // a later call has left nothing out
	s.ledger.accountLate()
	if failure := s.gatekeeper.state().Suspected(); err == nil && failure != nil {
		return failure
	}
	return err
}

// IsAllOf reports whether a call that succeeded is all that its session has done, but for moving about and looking.
func (c *Called) IsAllOf(s *Session) bool {
	return !c.leadsThere && !s.ledger.strayWrite && !slices.ContainsFunc(s.history.route(), func(t *taken) bool {
		onlyLooks := onlyMoves(t) || t.step.Effect.Popup || t.step.Action.Has(skill.Asserts)
		return !onlyLooks && !slices.Contains(c.taken, t)
	})
}
