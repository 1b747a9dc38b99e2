package replay

import (
	"context"
	"errors"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
)

// offer is a correction from a pack, with a step as it would have it.
type offer struct {
	correction.Correction
	step skill.Step
}

// offers lists the corrections of one type that would change a step, best first.
func (s *Session) offers(ctx context.Context, step skill.Step, kind correction.Type) (offers []offer) {
	for _, c := range correction.Matching(s.corrections(ctx), step, s.options.Task.Slots) {
		if corrected, changed := c.Apply(step, s.options.Task.Slots); changed && c.Type == kind && s.preflight([]skill.Step{corrected}) == nil {
			offers = append(offers, offer{c, corrected})
		}
	}
	return offers
}

// borrow notes that a step uses a correction that was made elsewhere. From then on, a write must have its learned method and path.
func (s *Session) borrow(a *attempt) {
	s.relearnAfter(a)
	a.borrowed, s.revised = true, true
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.borrowed = true
}

// errRetargeted has a step begin again with a borrowed target, which gets its own time to become usable.
var errRetargeted = errors.New("the step has another target")

// borrowTarget looks for a missed target's correction on the page. It takes one only at the deadline, since the original may yet appear.
func (s *Session) borrowTarget(ctx context.Context, a *attempt, last bool) (found bool, err error) {
	if !a.replayed || a.retargeted {
		return false, nil
	}
	offers := s.offers(ctx, a.step, correction.TargetChange)
	if len(offers) == 0 {
		return false, nil
	}
	if rows, err := s.page.Finder.CountRows(ctx, s.values.FillTarget(a.step.Target)); rows != 1 {
		return false, ignoreMiss(err)
	}
	for _, o := range offers {
		_, err := s.page.Finder.Find(ctx, s.values.FillTarget(o.step.Target))
		if ignoreMiss(err) != nil && !errors.Is(err, browser.ErrBadSelector) {
			return false, err
		}
		if err == nil && last {
			s.apply(a, o.Correction)
			s.borrow(a)
			a.step, a.retargeted, a.redescribed = o.step, true, false
			return true, errRetargeted
		}
		found = found || err == nil
	}
	return found, nil
}

// borrowTime returns how much longer a correction gives a step that has reached its deadline.
func (s *Session) borrowTime(ctx context.Context, a *attempt) time.Duration {
	if !a.replayed {
		return 0
	}
	offers := s.offers(ctx, a.step, correction.TimingAdjust)
	if len(offers) == 0 || a.extended {
		return 0
	}
	more := offers[0].step.WaitMS - a.step.WaitMS
	s.apply(a, offers[0].Correction)
	a.step.WaitMS, a.extended = offers[0].step.WaitMS, true
	return time.Duration(more) * time.Millisecond
}
