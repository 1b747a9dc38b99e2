package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// attempt is one step under way.
type attempt struct {
	// index is -1 for opening the start address.
	index int
	// step is a template. Its target is a pointer until it has been described.
	step skill.Step
	rest []skill.Step
	// learned is the effect to check. If it is nil, the effect is learned into seen.
	learned *skill.Effect
	seen    skill.Effect
	// describe is set if the step only points, and Rote must describe the element for itself.
	describe bool
	pointed  *browser.Element
	// replayed is set for a skill's own step.
	replayed bool
	// corrected is set if a person corrected the step in this skill, and borrowed if it uses a correction from elsewhere.
	corrected, borrowed bool
	// relearns is set if its effect is learned afresh once it has passed the checks of the former one.
	relearns bool
	// These happen once at most.
	retargeted, redescribed, extended, consented bool

	el *browser.Element
	// floating is the text of the dialog or banner around the element.
	floating string
	healed   bool
	skipped  bool
	inert    bool
	// onlyOpened is set if a select step opened its list and then found no option.
	onlyOpened bool
	// positional says why the step cannot be learned, if only its position or a secret identifies its element.
	positional say.Text
	// hung is set if the page stopped responding during the step.
	hung bool
	// drawn is set once the page has drawn a frame after the answer to the step.
	drawn bool
	// acted is set once input has been sent. The fields after it are as they stood just before that.
	acted   bool
	actedAt time.Time
	since   observed.Moment
	from    string
	before  observed.Snapshot
	status  observed.Status
	// intact are the entered fields that still held their values.
	intact []*entry

	awaited []say.Text
	// report says what the step did, for the agent.
	report []string
	// traffic has the events of its writes and downloads, which follow its own.
	traffic []run.RawEvent
	// wrote is set once it has a write of its own, and kept once it counts as done.
	wrote, kept bool
	// refreshed is the learned effect with what this run saw in its place, where that differed harmlessly.
	refreshed *skill.Effect

	// The page's hooks use the rest, under the session's lock.
	announced bool
	stopped   *run.Failure
	heldAside *run.Failure
}

func (a *attempt) event(kind run.EventKind, name, format string, args ...any) run.RawEvent {
	event := run.RawEvent{Kind: kind, Name: name, Text: say.Textf(format, args...)}
	if a.index >= 0 {
		event.Step = new(a.index)
	}
	return event
}

// final reports whether no later step would notice that this one had no effect.
func (a *attempt) final() bool {
	return !slices.ContainsFunc(a.rest, func(s skill.Step) bool {
		return s.Action.Productive() || s.Action == skill.Read || s.Action == skill.Expect
	})
}

func (a *attempt) followedBy(action skill.Action) bool {
	return len(a.rest) > 0 && a.rest[0].Action == action
}

func (s *Session) perform(ctx context.Context, a *attempt) error {
	if err := s.askFor(ctx, a.step); err != nil {
		return s.stop(ctx, a, err, false)
	}
	began := time.Now()
	if a.learned == nil {
		s.page.Tabs.Learn()
	}
	if a.step.Action.Productive() && !s.withholds(a) && (a.learned == nil || a.learned.Wrote() || a.step.Action == skill.Click || a.step.Action == skill.Press) {
		s.announce(a) // stored while the target is being found
	}
	err := s.act(ctx, a)
	if errors.Is(err, errRetargeted) {
		if err = s.askFor(ctx, a.step); err == nil {
			err = s.act(ctx, a)
		}
	}
	if err == nil && a.acted {
		if a.learned == nil {
			err = s.learn(ctx, a)
		} else if err = s.verify(ctx, a); err == nil && a.relearns {
			s.relearn(ctx, a)
		}
	}
	accepted := s.account(a)
	defer s.flush(a)
	if err != nil {
		return s.stop(ctx, a, s.blameValue(ctx, err), accepted)
	}
	s.keep(a)
	if a.index >= 0 && !a.skipped {
		event := a.event(run.EventAction, string(a.step.Action), "%s", s.StepText(a.step))
		event.Details = s.taken[len(s.taken)-1].step.CheckWords(s.shown())
		event.DurationMS = int(time.Since(began).Milliseconds())
		s.options.Journal.Add(event)
	}
	return nil
}

func (s *Session) act(ctx context.Context, a *attempt) error {
	switch a.step.Action {
	case skill.Navigate, skill.Back:
		return s.navigate(ctx, a)
	case skill.Expect:
		return s.expect(ctx, a)
	case skill.Read:
		return s.read(ctx, a)
	case skill.Fill:
		return s.fill(ctx, a)
	case skill.Select:
		return s.choose(ctx, a)
	case skill.Check:
		return s.check(ctx, a)
	case skill.Upload:
		return s.upload(ctx, a)
	case skill.Press:
		return s.press(ctx, a)
	case skill.Scroll:
		return s.use(ctx, a, func(ctx context.Context, _ browser.Aim) error { return s.scroll(ctx, a) })
	case skill.Hover:
		return s.use(ctx, a, func(ctx context.Context, aim browser.Aim) error { return s.page.Pointer.Hover(ctx, a.el, aim) })
	}
	return s.use(ctx, a, func(ctx context.Context, aim browser.Aim) error { return s.page.Pointer.Click(ctx, a.el, aim) })
}

// keep adds a finished step to those taken.
func (s *Session) keep(a *attempt) {
	if a.index < 0 {
		return
	}
	step := a.step
	a.kept, step.Effect = true, cmp.Or(a.refreshed, a.learned, &a.seen)
	s.blanker.Done(step)
	s.taken = append(s.taken, &taken{step: step, from: a.from, to: s.page.URL(), inert: a.inert, positional: a.positional})
	if step.Effect.Wrote() {
		for _, e := range a.intact {
			if a.learned == nil && e.learning {
				e.effect.Kept = true
			}
		}
	}
	if step.Effect.Wrote() || step.Effect.Navigates {
		s.entered = nil
	}
}

// stop turns a step's error into its failure. A step whose write was accepted counts as done, so that nobody does it again.
func (s *Session) stop(ctx context.Context, a *attempt, err error, accepted bool) error {
	failure := run.AsFailure(err)
	if failure == nil {
		return err
	}
	if a.index >= 0 {
		failure.Step = new(a.index)
	}
	failure.SetAwaited(a.awaited)
	if !accepted && failure.Reason.BlamesSkill() {
		s.blame(a)
	}
	if accepted && a.index >= 0 {
		if a.learned != nil && failure.Reason.BlamesSkill() {
			// What the page does now is what the next revision must expect.
			a.seen, a.learned = skill.Effect{Holds: a.learned.Holds, Asks: a.learned.Asks}, nil
			_ = s.learn(ctx, a)
		}
		s.keep(a)
		s.taken[len(s.taken)-1].doubted = failure.Reason == run.WriteRefused
	}
	if a.onlyOpened && !accepted && s.watched() {
		// The agent goes on with the list open, so a replay must open it too.
		a.step.Action, a.step.Value = skill.Click, ""
		s.keep(a)
		a.report = append(a.report, "the list is now open")
	}
	if failure.Reason != run.Rehearsed {
		s.options.Journal.Add(a.event(run.EventMiss, string(failure.Reason), "%s", failure.Fact()))
	}
	return failure
}

func (s *Session) scroll(ctx context.Context, a *attempt) error {
	const defaultAmount = 600
	amount := a.step.Amount
	if amount == 0 {
		amount = defaultAmount
	}
	switch a.step.Direction {
	case "up":
		return s.page.Pointer.Scroll(ctx, a.el, 0, -amount)
	case "left":
		return s.page.Pointer.Scroll(ctx, a.el, -amount, 0)
	case "right":
		return s.page.Pointer.Scroll(ctx, a.el, amount, 0)
	}
	return s.page.Pointer.Scroll(ctx, a.el, 0, amount)
}
