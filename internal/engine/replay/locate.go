package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// search is the state of one step's wait for its target.
type search struct {
	began time.Time
	// lastHeal spaces out the attempts to heal, which cost more than a look.
	lastHeal time.Time
	// tried has the controls that were pressed to uncover the target, and dismissed is when the last one was.
	dismissed time.Time
	tried     map[browser.Identity]bool
	// standIn is the description of the element that a heal chose.
	standIn *skill.Target
}

// locate finds the step's element afresh, into a.el.
func (s *Session) locate(ctx context.Context, a *attempt, search *search, last bool) error {
	el, err := a.pointed, error(nil)
	if el == nil {
		el, err = s.page.Finder.Find(ctx, cmp.Or(search.standIn, s.values.FillTarget(a.step.Target)))
	}
	if miss, missed := errors.AsType[*browser.Miss](err); missed {
		return s.missed(ctx, a, search, miss, last)
	}
	if errors.Is(err, browser.ErrBadSelector) {
		return run.Fail(run.TargetNotFound, "The target %q is not a valid CSS selector.", s.shown().FillTarget(a.step.Target).CSS)
	}
	if a.el = el; err != nil {
		return err
	}
	if !a.describe {
		return s.redescribe(ctx, a)
	}
	err = s.describe(ctx, a)
	if errors.Is(err, browser.ErrStale) && a.pointed != nil {
		return run.Fail(run.TargetNotFound, "That element is no longer on the page.")
	}
	return err
}

// describe replaces a pointer by Rote's own description, which from then on is what finds the element.
func (s *Session) describe(ctx context.Context, a *attempt) error {
	described, err := a.el.Describe(ctx, a.step.Action, browser.Subject{Values: s.blanker.Pointing(a.step), Wording: s.options.Task.Wording})
	if err != nil {
		return err
	}
	a.el, a.floating, a.describe = described.Element, described.Floating, false
	a.step.Target = s.blanker.Target(a.step, described.Target, described.Offered)
	if a.pointed = nil; !described.Unique {
		a.pointed = a.el
		a.positional = say.Textf("nothing but its position tells %s in step %d from others like it", s.target(a), a.index+1)
	}
	if s.blanker.LosesTarget(described.Target) {
		a.pointed = a.el
		a.positional = say.Textf("the element in step %d is known only by a text that gives a secret away", a.index+1)
	}
	return nil
}

func (s *Session) missed(ctx context.Context, a *attempt, search *search, miss *browser.Miss, last bool) error {
	if miss.Loading {
		return waitForLoad()
	}
	calm := time.Since(search.began) >= lull && time.Since(search.lastHeal) >= lull && !s.loading()
	if calm || last {
		search.lastHeal = time.Now()
		if failure := s.signedOut(ctx, a, last); failure != nil {
			return failure
		}
		if a.learned != nil && a.learned.Popup {
			return s.skipPopup(ctx, a, last)
		}
		// A person's correction outranks a heal.
		if found, err := s.borrowTarget(ctx, a, last); err != nil {
			return err
		} else if found {
			return &pending{what: say.Textf("%s to appear", s.target(a))}
		}
		if healed, err := s.heal(ctx, a, search, last); healed || err != nil {
			return err
		}
	}
	waiting := &pending{what: say.Textf("%s to appear", s.target(a))}
	if miss.Count > 1 {
		waiting.what = say.Textf("only one match for %s", s.target(a))
	}
	if last {
		waiting.otherwise = s.explainMiss(ctx, a, miss)
	}
	return waiting
}

// skipPopup passes over a dismissal whose popup is not there, once the next step's target is.
func (s *Session) skipPopup(ctx context.Context, a *attempt, last bool) error {
	if len(a.rest) > 0 && a.rest[0].Target != nil && !last {
		if _, err := s.page.Finder.Find(ctx, s.values.FillTarget(a.rest[0].Target)); err != nil {
			return &pending{what: say.Textf("the popup, or the page behind it")}
		}
	}
	a.skipped = true
	s.holdWrites()
	s.options.Journal.Add(a.event(run.EventPopup, "skipped", "The popup was not there, so this step was skipped: %s", s.StepText(a.step)))
	return nil
}

// heal looks for the one element that is clearly the target under another description.
// Until the deadline it settles only for a certain one, since the original may be about to appear.
func (s *Session) heal(ctx context.Context, a *attempt, search *search, last bool) (bool, error) {
	if a.learned == nil || !a.step.Target.Described() || a.step.Action == skill.Read || search.standIn != nil {
		return false, nil
	}
	candidates, elements, err := s.page.Finder.Candidates(ctx, s.values.FillTarget(a.step.Target), false)
	if err != nil {
		return false, ignoreMiss(err)
	}
	choice, found := skill.ChooseHeal(a.step.Target, s.options.Task, candidates)
	if !found || !choice.Certain && !last {
		return false, nil
	}
	revised, described, err := s.described(ctx, a.step, elements[choice.Index])
	if err != nil || !described.Unique {
		return false, err
	}
	s.holdWrites()
	words := say.Textf("Step %d used %s in place of %s.", a.index+1, s.shown().FillTarget(revised.Target), s.target(a))
	if !choice.CountOnly && keepsSlots(a.step, revised) {
		a.step, s.revised = revised, true
	}
	a.el, a.healed, search.standIn, s.heals = described.Element, true, described.Target, append(s.heals, words)
	s.options.Journal.Add(a.event(run.EventHeal, "", "%s", words))
	return true, nil
}

// described returns a template with an element, in Rote's own description, in place of its target.
func (s *Session) described(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, browser.Description, error) {
	described, err := el.Describe(ctx, step.Action, browser.Subject{Values: s.blanker.Pointing(step), Wording: s.options.Task.Wording})
	if err == nil {
		step.Target = s.blanker.Target(step, described.Target, step.Target != nil && skill.HasSlot(step.Target.Name))
	}
	return step, described, err
}

// keepsSlots reports whether a step still uses every slot. One that lost a slot would pick this run's element for every value.
func keepsSlots(before, after skill.Step) bool {
	return !slices.ContainsFunc(before.Slots(), func(slot int) bool { return !slices.Contains(after.Slots(), slot) })
}

func ignoreMiss(err error) error {
	if _, missed := errors.AsType[*browser.Miss](err); missed {
		return nil
	}
	return err
}
