package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/engine/contract"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// onward is what a session has taken over from an earlier run of its call.
type onward struct {
	session *Session
	from    run.Checkpoint
	// state is the browser's, as that run left it.
	state []byte
	// passed counts the steps that are not done again, and records has what that run kept of them.
	passed  int
	records map[*taken]run.StepRecord
	// altered is set if the page has not come back as it was, and forgetful as in gate.Reopened.
	altered, forgetful bool
}

// GoOn takes the place of Open and Begin in a run whose call has written. It passes over the steps up to that write,
// and opens the page that followed it.
func (s *Session) GoOn(ctx context.Context, way run.Onward) error {
	s.onward.from, s.onward.passed = way.From, len(way.Passed)
	// No contract is learned from a part of a task. The next whole run learns what is missing.
	s.trail.thorough = false
	s.history.taken = nil
	if way.WithoutSkill {
		s.gatekeeper.tell(func(g *gate.Gate) { g.Expect(way.Passed) })
	}
	s.gatekeeper.tell(func(g *gate.Gate) { g.PassOver(way.Passed) })
	s.onward.passOver(way)
	s.binding.fillOutputs()
	if way.IsDone() {
		return nil
	}
	if err := s.preflight(way.Rest); err != nil {
		return err
	}
	if err := s.onward.reopen(ctx, way); err != nil {
		return err
	}
	if err := s.onward.restoreFields(ctx, way.From); err != nil {
		return err
	}
	s.onward.compare(ctx)
	return nil
}

// compare tells the gate how the page has come back.
func (o *onward) compare(ctx context.Context) {
	s := o.session
	form, marks := s.pageState.look(ctx, o.from.Marks != nil)
	o.altered = o.from.Unrestorable || form != o.from.Form
	isOld := func(mark string) bool {
		_, found := slices.BinarySearch(o.from.Marks, mark)
		return found || s.log.masker.Mask(mark) != mark // a secret is no record's id, and is not kept
	}
	page := gate.Reopened{Forgetful: o.altered || !o.from.Loaded, NewMarks: slices.DeleteFunc(marks, isOld)}
	o.forgetful = page.Forgetful
	s.gatekeeper.tell(func(g *gate.Gate) { g.HasReopened(page) })
}

// Altered reports whether the page that the run has gone on from plainly lacks something that earlier steps had put there.
func (s *Session) Altered() bool { return s.onward.altered }

// passOver makes the earlier run's steps this session's own.
func (o *onward) passOver(way run.Onward) {
	s := o.session
	o.records = map[*taken]run.StepRecord{}
	for i, step := range way.Passed {
		passed := &taken{step: step, skipped: true}
		if len(way.Passed) == len(way.From.Done) {
			o.records[passed] = way.From.Done[i]
		}
		if step.Effect == nil {
			passed.step.Effect = &skill.Effect{}
		}
		if step.Effect == nil || way.From.Unlearnable {
			passed.positional = say.Textf("an earlier run did some of the steps, and could not learn them")
		}
		s.history.taken = append(s.history.taken, passed)
		s.blanker.Done(step)
		s.log.Add(s.log.passedEvent(i, step, o.records[passed]))
	}
	for _, record := range way.From.Done {
		row := observed.Row{Option: record.Row.Option, Self: record.Row.Self, Own: record.Row.Own, Others: record.Row.Others}
		s.trail.noteEarlier(contract.Note{Step: record.Step, From: record.From, Row: row, Wrote: record.Wrote})
	}
}

func (l eventLog) passedEvent(index int, step skill.Step, earlier run.StepRecord) run.RawEvent {
	event := run.RawEvent{Kind: run.EventPassed, Step: &index, Text: say.Textf("Done by an earlier run: %s", l.stepText(step))}
	switch {
	case earlier.Skipped:
		event.Name, event.Text = run.Skipped, say.Textf("Skipped by an earlier run: %s", l.stepText(step))
	case earlier.Wrote, step.Effect.Wrote():
		event.Name, event.Text = "landed", say.Textf("Not done again, because its write has landed: %s", l.stepText(step))
	}
	return event
}

func (o *onward) reopen(ctx context.Context, way run.Onward) error {
	s := o.session
	s.subjects.opened(s.Template(s.trail.scene.Start))
	for _, step := range way.Passed {
		s.subjects.notes.Did(step)
	}
	s.subjects.unsurveyed = true
	s.gatekeeper.tell((*gate.Gate).Reopening)
	a := s.attempt(-1, skill.Step{Action: skill.Navigate, URL: skill.Literal(way.From.Address)}, nil)
	if err := s.perform(ctx, a); err != nil || way.WithoutSkill {
		return err
	}
	return s.signIn.check(ctx, way.Rest)
}

// restoreFields enters again what earlier steps had left in the page's fields, for a later write to send.
func (o *onward) restoreFields(ctx context.Context, from run.Checkpoint) error {
	s := o.session
	for i, record := range from.Done {
		step := record.Step
		if record.Held == "" || s.pageState.heldBy(ctx, step) == record.Held {
			continue
		}
		writes := record.Wrote || slices.ContainsFunc(step.Requests(), func(w skill.Write) bool { return w.Class.Changes() })
		if writes || s.Locate(ctx, step) == nil || s.checkInputs(step) != nil {
			continue // the page's form then differs, and only an exact write can leave
		}
		if err := o.restoreField(ctx, i, step); err != nil {
			return err
		}
	}
	return nil
}

// restoreField replays a step that only sets a field. The history has that step already.
func (o *onward) restoreField(ctx context.Context, index int, step skill.Step) error {
	s := o.session
	taken := s.history.taken
	step.Corrected, step.Lent = nil, nil
	a := s.attempt(index, step, []skill.Step{step}) // it is no run's last step
	a.Learned = step.Effect
	err := s.perform(ctx, a)
	s.history.taken, s.fields.caret = taken, nil
	if failure := run.AsFailure(err); failure != nil && !failure.Reason.EndsRun() {
		return run.CannotGoOnBecause(run.PageAltered)
	}
	return err
}

// check judges a step of a run that goes on, where the page may lack what the earlier run saw.
func (o *onward) check(a *attempt, err error) error {
	failure := run.AsFailure(err)
	switch {
	case o.passed == 0:
		return err
	case failure != nil && failure.HeldFields() && o.forgetful: // accepting the difference would teach the skill the loss
		return run.CannotGoOnBecause(run.PageAltered)
	case err == nil && a.fixes.replayed && a.outcome.read != nil && !o.readsWhatFollowed(a):
		return run.CannotGoOnBecause(run.PageAltered)
	}
	return err
}

// readsWhatFollowed reports whether all that was read from the reopened page was on it just after the write.
// A message about the write is shown once, and something else may stand in its place now.
func (o *onward) readsWhatFollowed(a *attempt) bool {
	s := o.session
	since := stepsOf(s.history.taken[min(o.passed, len(s.history.taken)):])
	if slices.ContainsFunc(since, func(step skill.Step) bool { return step.Action.Has(skill.MayWrite | skill.Navigates) }) {
		return true
	}
	squash := func(text string) string { return strings.Join(strings.Fields(text), "") }
	output, page := a.outcome.read.list.Output(), squash(o.from.Text)
	texts := slices.Concat([]string{output.Text}, output.Items, slices.Concat(output.Rows...))
	isNew := func(text string) bool { return !strings.Contains(page, squash(s.log.masker.Mask(text))) }
	return strings.Join(texts, "") != "" && !slices.ContainsFunc(texts, isNew)
}

// noteCorrectedControl tells the gate the form's name for the control that a corrected step presses, which its target need not say.
func (act *actor) noteCorrectedControl(ctx context.Context, a *attempt) {
	if step, _, err := act.locator.described(ctx, a.Template, a.el); err == nil && step.Target.Described() {
		act.gatekeeper.tell(func(g *gate.Gate) { g.CorrectedControl(step.Target.Hints.Field) })
	}
}
