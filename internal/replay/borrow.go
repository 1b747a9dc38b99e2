package replay

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"rote/internal/browser"
	"rote/internal/correction"
	"rote/internal/run"
	"rote/internal/skill"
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
func (s *Session) borrow(a *attempt, c correction.Correction) {
	s.apply(a, c)
	s.relearnAfter(a)
	a.borrowed = true
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.borrowed = true
}

// borrowTarget looks for a missed target's correction on the page. It takes one only at the deadline, since the original may yet appear.
func (s *Session) borrowTarget(ctx context.Context, a *attempt, last bool) (found bool, err error) {
	if !a.replayed || a.borrowed {
		return false, nil
	}
	offers := s.offers(ctx, a.step, correction.TargetChange)
	if len(offers) == 0 {
		return false, nil
	}
	if rows, err := s.page.CountRows(ctx, s.values.FillTarget(a.step.Target)); rows != 1 {
		return false, ignoreMiss(err)
	}
	for _, o := range offers {
		el, err := s.page.Find(ctx, s.values.FillTarget(o.step.Target))
		if ignoreMiss(err) != nil && !errors.Is(err, browser.ErrBadSelector) {
			return false, err
		}
		if err == nil && last {
			s.borrow(a, o.Correction)
			a.step, a.el = o.step, el
			return true, s.redescribe(ctx, a)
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

// Loan is a skill's steps with corrections that only a fresh start can try.
type Loan struct {
	Steps []skill.Step
	lent  map[int][]correction.Correction
	// refused are the writes of the first try.
	refused []run.Write
}

// SecondTry finds the corrections of values and click points that may mend a replay that has stopped.
// There are none once anything has been written. A form that the site turned down as invalid may go again only with another value.
func (s *Session) SecondTry(ctx context.Context, steps []skill.Step, failure *run.Failure) (Loan, bool) {
	loan := Loan{Steps: slices.Clone(steps), lent: map[int][]correction.Correction{}, refused: s.sentWrites()}
	mendable := failure.Reason.BlamesSkill() || failure.Reason == run.ValueRejected || failure.Reason == run.WriteRefused && len(loan.refused) > 0
	if !mendable || failure.Step == nil || slices.ContainsFunc(s.writes, func(d departure) bool { return d.request.Redirected }) ||
		slices.ContainsFunc(loan.refused, func(w run.Write) bool {
			return w.Status != http.StatusBadRequest && w.Status != http.StatusUnprocessableEntity
		}) {
		return loan, false
	}
	otherValue := false
	for i := range min(*failure.Step+1, len(steps)) {
		for _, kind := range []correction.Type{correction.ParameterChange, correction.CoordinatesAdjust} {
			if offers := s.offers(ctx, loan.Steps[i], kind); len(offers) > 0 {
				old, o := loan.Steps[i].Value, offers[0]
				loan.Steps[i], loan.lent[i], otherValue = o.step, append(loan.lent[i], o.Correction), otherValue || old != o.step.Value
				copy(loan.Steps[i:], correction.Reword(loan.Steps[i:], old, o.step.Value))
			}
		}
	}
	return loan, len(loan.lent) > 0 && (otherValue || len(loan.refused) == 0)
}

// Accept has a fresh session replay a loan's steps as borrowed.
func (s *Session) Accept(loan Loan) { s.lent, s.earlier = loan.lent, loan.refused }
