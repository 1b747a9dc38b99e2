package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func (s *Session) attempt(index int, step skill.Step, rest []skill.Step) *attempt {
	return &attempt{Step: observed.Step{Index: index, Template: step, Rest: rest, Values: s.binding.values()}, previous: s.history.lastEffect(), drawing: s.drawingSoFar()}
}

// preflight finds an unknown action, or a missing secret or file, before the first step, when nothing has been written.
func (s *Session) preflight(steps []skill.Step) error {
	for i, step := range steps {
		if _, err := s.performers.of(step.Action); err != nil {
			return err
		}
		if failure := s.checkInputs(step); failure != nil {
			failure.Step = new(len(s.history.taken) + i)
			return failure
		}
	}
	return nil
}

// checkInputs fails a step whose secret or file is missing. Otherwise it masks any password that the step will type.
func (s *Session) checkInputs(step skill.Step) *run.Failure {
	if failure := cmp.Or(s.secrets.missing(step), missingFile(step, s.Task(), s.actor.files)); failure != nil {
		return failure
	}
	s.secrets.hideTyped(step, false)
	return nil
}

// perform takes a step from its input to its place in the history.
func (s *Session) perform(ctx context.Context, a *attempt) error {
	if err := s.secrets.askFor(ctx, a.Template); err != nil {
		return s.stop(ctx, a, err, false)
	}
	if err := s.leaver.before(ctx, a); err != nil {
		return err
	}
	began := time.Now()
	err := s.act(ctx, a)
	if err == nil {
		err = s.leaver.asTaught(ctx, a)
	}
	if err == nil && a.input.sent {
		err = s.check(ctx, a)
	}
	err = s.onward.check(a, err)
	accepted := s.ledger.account(a)
	defer s.ledger.flush(a)
	if err != nil {
		err = s.stop(ctx, a, s.fields.blameValue(ctx, a, err), accepted)
		if failure := run.AsFailure(err); failure != nil {
			s.marker.mark(ctx, a, failure)
		}
		return err
	}
	s.ledger.confirm(a)
	s.verifier.learnFiltering(ctx, a)
	s.keep(a)
	if !a.OpensRun() && !a.outcome.skipped {
		s.lookAtEarlierSteps(ctx, s.history.last())
		event := a.event(run.EventAction, string(a.Template.Action), "%s", s.StepText(a.Template))
		event.Details = s.history.last().step.CheckWords(a.Values)
		event.DurationMS = int(time.Since(began).Milliseconds())
		s.log.Add(event)
	}
	s.marker.mark(ctx, a, nil)
	return nil
}

// check learns or checks all that a step's input has brought about.
func (s *Session) check(ctx context.Context, a *attempt) error {
	if err := s.verifier.check(ctx, a); err != nil {
		return err
	}
	if err := s.actor.widgets.conclude(ctx, a); err != nil || a.outcome.confirm == nil || a.Seen.Gauge {
		return err
	}
	return a.outcome.confirm(ctx)
}

func (s *Session) act(ctx context.Context, a *attempt) error {
	perform, err := s.performers.of(a.Template.Action)
	if err != nil || s.reader.skipsPage(ctx, a) {
		return err
	}
	if a.learning() {
		s.page.Tabs.Learn()
	}
	mayWrite := a.Has(skill.MayWrite) && (a.Learned == nil || a.Learned.Wrote() || a.Has(skill.Submits))
	if mayWrite && !s.gatekeeper.unapproved(a) {
		s.gatekeeper.announce(a) // stored while the target is being found
	}
	if err := perform(ctx, a); !errors.Is(err, errRetargeted) {
		return err
	}
	if err := s.secrets.askFor(ctx, a.Template); err != nil {
		return err
	}
	return perform(ctx, a)
}

// keep adds a finished step to those taken.
func (s *Session) keep(a *attempt) {
	if a.OpensRun() {
		return
	}
	step := a.Template
	a.outcome.kept, step.Effect = true, cmp.Or(a.outcome.refreshed, a.Learned, &a.Seen)
	step.Effect = s.subjects.stepDone(a, step)
	s.blanker.Done(step)
	s.history.add(&taken{step: step, by: a, from: a.From, to: s.page.URL(), inert: a.outcome.inert, positional: a.located.positional})
	s.history.last().skipped, s.history.last().read, s.history.last().field = a.outcome.skipped, a.outcome.read, s.fields.enteredBy(a)
	s.fields.stepDone(a, step.Effect)
	s.leaver.stepDone(a)
	s.actor.options.stepDone(a, step)
	s.actor.widgets.stepDone(a, s.history.last())
}

// stop turns a step's error into its failure. A step whose write was accepted counts as done, so that nobody does it again.
func (s *Session) stop(ctx context.Context, a *attempt, err error, accepted bool) error {
	failure := run.AsFailure(err)
	if failure == nil {
		return err
	}
	if !a.OpensRun() {
		failure.Step = new(a.Index)
	}
	failure.SetAwaited(a.outcome.awaited)
	if !accepted && failure.Reason.BlamesSkill() {
		s.corrections.blame(a)
	}
	if accepted && !a.OpensRun() {
		superseded := a.Learned != nil && failure.Reason.BlamesSkill()
		if superseded {
			s.learnConfirmation(ctx, a)
		}
		s.keep(a)
		kept := s.history.last()
		kept.wrote, kept.superseded, kept.doubted = true, superseded, failure.Reason == run.WriteRefused
		s.lookAtEarlierSteps(ctx, kept)
	}
	if a.outcome.onlyOpened && !accepted && s.gatekeeper.state().WithAgent() && !s.gatekeeper.state().InCall() {
		// The agent goes on with the list open, so a replay must open it too.
		a.Template.Action, a.Template.Value = skill.Click, ""
		s.keep(a)
		a.outcome.report = append(a.outcome.report, "the list is now open")
	}
	if a.input.sent && !a.outcome.kept && !a.OpensRun() {
		s.keepSlip(ctx, a)
	}
	if failure.Reason != run.Rehearsed {
		s.log.Add(a.event(run.EventMiss, string(failure.Reason), "%s", failure.Fact()))
	}
	return failure
}

// learnConfirmation replaces the effect of a step that has written and then failed its checks.
// What the page does now is what the next revision must expect.
func (s *Session) learnConfirmation(ctx context.Context, a *attempt) {
	former := a.Learned
	a.Seen, a.Learned = skill.Effect{Holds: former.Holds, Entry: former.Entry, Asks: former.Asks, Pick: former.Pick, Gauge: former.Gauge}, nil
	_ = s.verifier.learn(ctx, a) // the step has failed already
	if !s.corrections.revised {  // after a correction, the write may have left without meeting its contract
		a.Seen = a.Seen.WithContractsOf(*former)
	}
}
