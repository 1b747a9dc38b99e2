package replay

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Proposal is a step that is about to write, with its element, which is nil if it has none.
type Proposal struct {
	Step    skill.Step
	Rest    []skill.Step
	Element *browser.Element
}

// errUnconsented leaves a step's wait, whose deadline does not hold for a person.
var errUnconsented = errors.New("the step needs consent")

// withholds reports whether a step's writes have yet to be allowed.
func (s *Session) withholds(a *attempt) bool {
	return (s.options.Rehearse || s.options.Consent != nil) && !a.consented && a.step.Action.Productive()
}

// needsConsent reports whether a step must stop before its input. In a rehearsal, one that is not known to write goes on until the gate sees a write.
func (s *Session) needsConsent(a *attempt) bool {
	if a.learned == nil {
		return s.withholds(a) && !s.options.Rehearse
	}
	return s.withholds(a) && (a.learned.Wrote() && !s.mayGoUnsent(a) || a.corrected && !a.learned.Wrote() && !s.options.Rehearse)
}

func (s *Session) getConsent(ctx context.Context, a *attempt) error {
	if s.options.Rehearse {
		return run.Fail(run.Rehearsed, "The rehearsal stopped before its first write, which is this step: %s. Nothing was sent.", s.StepText(a.step))
	}
	if err := s.options.Consent(ctx, Proposal{Step: a.step, Rest: a.rest, Element: a.el}); err != nil {
		return err
	}
	a.consented = true
	s.announce(a)
	return nil
}

// withheld is the failure for a write that nobody has allowed.
func (s *Session) withheld(r observed.Request) *run.Failure {
	if s.options.Rehearse {
		return run.Fail(run.Rehearsed, "The rehearsal held back its first write, %s. Nothing was sent.", describeRequest(r))
	}
	return run.Fail(run.WriteHeld, "The step would have sent %s, which nobody has approved, so Rote held it back.", describeRequest(r)).Advise(teachIfRight)
}
