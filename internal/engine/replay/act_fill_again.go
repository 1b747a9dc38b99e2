package replay

import (
	"context"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// orFillAgain returns a replayed step's error, unless the step stopped because a late script had emptied or reset a field.
// It then takes the run back to the step that filled the field, once, and returns nil.
//
// The stopped step may have been a press of a button that had no behaviour yet. It is done again only if the page has
// sent nothing and shown nothing for it, so that no write is repeated.
func (s *Session) orFillAgain(ctx context.Context, a *attempt, err error) error {
	failure := run.AsFailure(err)
	if failure == nil || !formWasNotSent(failure.Reason) || !s.fields.mayFillAgain(a) {
		return err
	}
	lost := s.fields.firstLost(ctx)
	if lost == nil {
		return err
	}
	from := slices.IndexFunc(s.history.taken, func(t *taken) bool { return t.by == lost.by })
	if from < 0 || slices.ContainsFunc(s.history.taken[from:], cannotBeSetAgain) || s.pageHasActed(ctx, lost.by, a) {
		return err
	}
	s.fields.filledAgain, s.fields.caret = true, nil
	s.history.taken = s.history.taken[:from]
	s.log.Add(lost.by.event(run.EventAction, string(skill.Fill), "The field lost its text before anything was sent, so it is filled again."))
	return nil
}

// formWasNotSent reports whether a reason is one that a field's value may have caused, before any write.
func formWasNotSent(reason run.Reason) bool {
	return reason == run.ValueNotHeld || reason == run.WriteNotSent || reason == run.TargetDisabled
}

func (f *fields) mayFillAgain(a *attempt) bool { return !f.filledAgain && !a.learning() }

// firstLost returns the first typed field that has lost the text which it kept in teaching, or nil.
func (f *fields) firstLost(ctx context.Context) *entry {
	ctx, cancel := context.WithTimeout(ctx, lastLook)
	defer cancel()
	for _, e := range f.entered {
		if status, err := f.statusOf(ctx, e.el, e.step.Target); err == nil && e.hasLostText(status) {
			return e
		}
	}
	return nil
}

func (e *entry) hasLostText(status observed.Status) bool {
	keptInTeaching := e.step.Action.Has(skill.Types) && e.effect.Kept && !e.learning
	return keptInTeaching && !status.Gone && !e.holds(status)
}

// cannotBeSetAgain reports whether doing a step twice could differ from doing it once. A field that takes tags would get two.
func cannotBeSetAgain(t *taken) bool {
	if t.by == nil || t.by.learning() || !t.step.Action.Has(skill.SetsField) {
		return true
	}
	return t.step.Effect.Wrote() || t.step.Effect.Holds == skill.Cleared
}

// pageHasActed reports whether the page has tried to send anything since a fill, or has shown any answer to the step that stopped.
func (s *Session) pageHasActed(ctx context.Context, fill, stopped *attempt) bool {
	activity := s.page.Monitor.Since(fill.input.since, nil)
	if activity.Navigated || slices.ContainsFunc(activity.Requests, func(r observed.Request) bool { return !r.OnlyReads() }) {
		return true
	}
	if !stopped.input.sent {
		return false
	}
	answer := s.page.Monitor.Since(stopped.input.since, nil)
	if len(answer.Dialogs) > 0 || slices.ContainsFunc(answer.Requests, func(r observed.Request) bool { return r.Permit == observed.Write || r.Held }) {
		return true
	}
	page := s.waiter.glance(ctx, stopped.el)
	return !page.Ready || len(observed.FreshTexts(stopped.Before.Texts, page.Texts)) > 0
}
