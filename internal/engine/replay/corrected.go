package replay

import (
	"cmp"
	"context"
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Applied is a correction that a step has used.
type Applied struct {
	ID   string
	Step int
	// Failed is set if its step failed with it, and was not done with it again.
	Failed bool
}

// Applied lists the corrections that the session has used.
func (s *Session) Applied() []Applied { return s.applied }

func (s *Session) corrections(ctx context.Context) []correction.Correction {
	if s.options.Corrections == nil {
		return nil
	}
	return s.options.Corrections(ctx)
}

// apply notes that a step uses a correction, and so that the skill gets the step as it now is if the run succeeds.
func (s *Session) apply(a *attempt, c correction.Correction) {
	s.revised = true
	if i := slices.IndexFunc(s.applied, func(earlier Applied) bool { return earlier.ID == c.ID }); i >= 0 {
		s.applied[i].Failed = false
		return
	}
	s.applied = append(s.applied, Applied{ID: c.ID, Step: a.index})
	s.options.Journal.Add(a.event(run.EventCorrection, c.ID, "Used a correction: %s.", c.Filled(a.step, s.options.Task.Slots).Words()))
}

// blame notes that a step has failed with its corrections.
func (s *Session) blame(a *attempt) {
	for i := range s.applied {
		s.applied[i].Failed = s.applied[i].Failed || s.applied[i].Step == a.index
	}
}

// takeCorrections prepares a step that was corrected before it began. Its marks count even if the corrections have since been switched off.
func (s *Session) takeCorrections(ctx context.Context, a *attempt) {
	own, lent := a.step.Corrected, a.step.Lent
	if len(own)+len(lent) == 0 {
		return
	}
	a.step.Corrected, a.step.Lent = nil, nil
	for _, c := range s.corrections(ctx) {
		if slices.Contains(own, c.ID) || slices.Contains(lent, c.ID) {
			s.apply(a, c)
			copy(a.rest, c.Reword(a.rest))
		}
	}
	if len(lent) > 0 {
		s.borrow(a)
	}
	if len(own) > 0 {
		s.takeOwn(a)
	}
}

// takeOwn prepares a step that a person corrected in this very skill. It may send another write than it learned.
func (s *Session) takeOwn(a *attempt) {
	a.corrected, s.revised = true, true
	submits := a.step.Action == skill.Click || a.step.Action == skill.Press
	if a.learned.Wrote() || a.learned != nil && submits && a.final() {
		s.relearnAfter(a)
	} else if a.learned != nil { // the later steps show whether it did right
		a.seen, a.learned = skill.Effect{Kept: a.learned.Kept}, nil
	}
}

func (s *Session) relearnAfter(a *attempt) {
	a.relearns = a.learned != nil
	s.page.Tabs.Learn()
}

// relearn replaces the effect of a corrected step that has passed its former checks. The new one never checks less.
func (s *Session) relearn(ctx context.Context, a *attempt) {
	former := a.learned
	a.seen = skill.Effect{Holds: former.Holds, Kept: former.Kept, InField: former.InField, Asks: former.Asks}
	a.learned = nil
	err := s.learn(ctx, a)
	if a.learned = former; err != nil || former.Wrote() && !a.seen.Wrote() {
		return
	}
	if len(a.seen.Notices) == 0 {
		a.seen.Notices = cmp.Or(a.refreshed, former).Notices
	}
	a.refreshed = &a.seen
}

// redescribe gives a corrected target, which is only a role and a name or a selector, Rote's own description.
func (s *Session) redescribe(ctx context.Context, a *attempt) error {
	if !a.corrected && !a.borrowed || a.step.Target.Described() || a.redescribed {
		return nil
	}
	step, described, err := s.described(ctx, a.step, a.el)
	if err != nil {
		return err
	}
	if a.el, a.redescribed = described.Element, true; described.Unique && keepsSlots(a.step, step) {
		a.step = step
	}
	return nil
}
