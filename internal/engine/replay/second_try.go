package replay

import (
	"context"
	"net/http"
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// SecondTry is a way in which a replay that has stopped can go on with corrections of values and click points.
type SecondTry struct {
	Steps []skill.Step
	// Afresh is set if it must start over on a new page. Otherwise the step that failed is done again.
	Afresh bool
	// refused are the writes so far, which the site has all turned down.
	refused []run.Write
}

// SecondTry lends the corrections that may mend a failure. Each step borrows one of a type at most, so the tries come to an end.
func (s *Session) SecondTry(ctx context.Context, steps []skill.Step, failure *run.Failure) (SecondTry, bool) {
	if failure == nil || failure.Step == nil {
		return SecondTry{}, false
	}
	try, at := SecondTry{Steps: slices.Clone(steps), refused: slices.Concat(s.earlier, s.sentWrites())}, *failure.Step
	mendable := failure.Reason.BlamesSkill() || failure.Reason == run.ValueRejected || failure.Reason == run.WriteRefused && len(s.writes) > 0
	if !mendable || at >= len(steps) {
		return try, false
	}
	if try.Afresh = s.changedNothing(try.refused); !try.Afresh {
		// Earlier steps stay done. A step that only enters or looks for a value can take another where it stands.
		untouched := at == len(s.taken) && !slices.ContainsFunc(s.writes, func(d departure) bool { return d.by.index == at })
		repeatable := slices.Contains([]skill.Action{skill.Fill, skill.Select, skill.Navigate, skill.Expect}, steps[at].Action)
		return try, untouched && repeatable && s.lend(ctx, try.Steps[at:], correction.ParameterChange)
	}
	otherValue, otherPoint := false, false
	for i := range at + 1 {
		otherValue = s.lend(ctx, try.Steps[i:], correction.ParameterChange) || otherValue
		otherPoint = s.lend(ctx, try.Steps[i:], correction.CoordinatesAdjust) || otherPoint
	}
	// A form that the site turned down may go again only with another value.
	return try, otherValue || otherPoint && len(try.refused) == 0
}

// changedNothing reports whether the site has turned down each of the writes as invalid.
func (s *Session) changedNothing(writes []run.Write) bool {
	return !slices.ContainsFunc(s.writes, func(d departure) bool { return d.request.Redirected }) &&
		!slices.ContainsFunc(writes, func(w run.Write) bool {
			return w.Status != http.StatusBadRequest && w.Status != http.StatusUnprocessableEntity
		})
}

// lend gives the first of some steps its best correction of a type, and reports whether there was one.
func (s *Session) lend(ctx context.Context, steps []skill.Step, kind correction.Type) bool {
	step, values := steps[0], s.options.Task.Slots
	offers := s.offers(ctx, step, kind)
	if len(offers) == 0 || slices.ContainsFunc(s.corrections(ctx), func(c correction.Correction) bool {
		return c.Type == kind && slices.Contains(slices.Concat(step.Lent, step.Corrected), c.ID)
	}) {
		return false
	}
	steps[0], _ = offers[0].Lend(step, values)
	copy(steps, offers[0].At(step, nil).Reword(steps)) // the step says what a fix that names no old value replaces
	return true
}

// Accept tells a fresh session what the one before it has sent.
func (s *Session) Accept(try SecondTry) { s.earlier = try.refused }
