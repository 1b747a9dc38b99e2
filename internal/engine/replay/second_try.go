package replay

import (
	"context"
	"net/http"
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// SecondTry is a way in which a replay that has stopped can go on with corrections of values, click points and contracts.
type SecondTry struct {
	Steps []skill.Step
	// Afresh is set if it must start over on a new page. Otherwise the step that failed is done again.
	Afresh bool
	// refused are the writes so far, which the site has all turned down.
	refused []run.Write
	// amendments are what corrections have changed in the contracts of Steps, in this try and those before it.
	amendments []run.Amendment
}

// SecondTry lends the corrections that may mend a failure. Each step borrows one of a type at most, so the tries come to an end.
func (s *Session) SecondTry(ctx context.Context, steps []skill.Step, failure *run.Failure) (SecondTry, bool) {
	if failure == nil || failure.Step == nil {
		return SecondTry{}, false
	}
	try, at := SecondTry{Steps: slices.Clone(steps), refused: s.ledger.allWrites(), amendments: s.corrections.amendments}, *failure.Step
	mendable := failure.Reason.BlamesSkill() || failure.Reason == run.ValueRejected || failure.Reason == run.WriteRefused && s.ledger.wrote()
	if !mendable || at >= len(steps) {
		return try, false
	}
	if try.Afresh = s.ledger.changedNothing(try.refused); !try.Afresh {
		// Earlier steps stay done. A step that only enters or looks for a value can take another where it stands.
		untouched := at == len(s.history.taken) && !slices.ContainsFunc(s.ledger.writes, func(w listedWrite) bool { return w.by.Index == at })
		repeatable := steps[at].Action.Has(skill.Repeatable)
		return try, untouched && repeatable && s.corrections.lend(ctx, try.Steps[at:], correction.ParameterChange)
	}
	if len(try.refused) == 0 && try.amend(failure, s.corrections.all(ctx)) {
		return try, true
	}
	otherValue, otherPoint := false, false
	for i := range at + 1 {
		otherValue = s.corrections.lend(ctx, try.Steps[i:], correction.ParameterChange) || otherValue
		otherPoint = s.corrections.lend(ctx, try.Steps[i:], correction.CoordinatesAdjust) || otherPoint
	}
	// A form that the site turned down may go again only with another value.
	return try, otherValue || otherPoint && len(try.refused) == 0
}

// changedNothing reports whether the site has turned down each of the writes as invalid.
func (l *ledger) changedNothing(writes []run.Write) bool {
	return !slices.ContainsFunc(l.writes, func(w listedWrite) bool { return w.request.Redirected }) &&
		!slices.ContainsFunc(writes, func(w run.Write) bool {
			return w.Status != http.StatusBadRequest && w.Status != http.StatusUnprocessableEntity
		})
}

// Accept tells a fresh session what the one before it has sent.
func (s *Session) Accept(try SecondTry) {
	s.ledger.earlier = try.refused
	s.corrections.takeAmendments(try.amendments)
}
