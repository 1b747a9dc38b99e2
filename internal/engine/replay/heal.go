package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// healing is what the heals of one step have done.
type healing struct {
	// bold is set if the step's element is one that only its write can show to be right.
	bold bool
	// exits counts the presses on pages that stood in the way, and leftAt is the time of the last.
	exits  int
	leftAt time.Time
}

// heal looks for the one element that is clearly the target under another description.
// Until the deadline it settles only for a certain one, since the original may be about to appear.
func (l *locator) heal(ctx context.Context, a *attempt, search *search, last bool) (bool, error) {
	if a.Learned == nil || !a.Template.Target.Described() || a.Has(skill.Outputs) || search.standIn != nil {
		return false, nil
	}
	lineup, elements, err := l.finder.Lineup(ctx, l.values.FillTarget(a.Template.Target))
	if err != nil {
		return false, ignoreMiss(err)
	}
	choice, found := skill.ChooseHeal(a.Template.Target, l.task, l.backingOf(a), lineup)
	if !found || !choice.Certain && !last {
		return false, nil
	}
	revised, described, err := l.described(ctx, a.Template, elements[choice.Index])
	if err != nil || !described.Unique {
		return false, err
	}
	l.gatekeeper.tell((*gate.Gate).Healed)
	a.healing.bold = choice.Bold
	words := say.Textf("Step %d used %s in place of %s.", a.Index+1, a.Values.FillTarget(revised.Target), a.Target())
	if !choice.CountOnly && keepsSlots(a.Template, revised) {
		a.Template, l.revised = revised, true
	}
	a.el, a.located.healed, search.standIn, l.heals = described.Element, true, described.Target, append(l.heals, words)
	l.log.Add(a.event(run.EventHeal, "", "%s", words))
	return true, nil
}

// backingOf returns what would catch a wrong heal of a step. Nothing would while a correction lets a write differ.
func (l *locator) backingOf(a *attempt) skill.Backing {
	if a.Corrected || a.fixes.borrowed || l.gatekeeper.state().Lenient() {
		return skill.Backing{}
	}
	step := a.Template
	step.Effect = a.Learned
	return skill.BackingOf(step, a.Rest, l.interposed.history.filledSinceWrite())
}

// filledSinceWrite reports whether a step has set a field since the last one that wrote.
func (h *history) filledSinceWrite() bool {
	for _, t := range slices.Backward(h.taken) {
		if t.step.Action.Has(skill.SetsField | skill.TakesFile) {
			return true
		}
		if t.step.Effect.Wrote() {
			return false
		}
	}
	return false
}

// errRetargeted has a step begin again with a borrowed target, which gets its own time to become usable.
var errRetargeted = errors.New("the step has another target")

// borrowTarget looks for a missed target's correction on the page. It takes one only at the deadline, since the original may yet appear.
func (l *locator) borrowTarget(ctx context.Context, a *attempt, miss *browser.Miss, last bool) (found bool, err error) {
	if !a.fixes.replayed || a.fixes.retargeted {
		return false, nil
	}
	offers := l.corrections.offers(ctx, a.Template, correction.TargetChange)
	if len(offers) == 0 {
		return false, nil
	}
	if rows, err := l.finder.CountRows(ctx, l.values.FillTarget(a.Template.Target)); rows != 1 {
		return false, ignoreMiss(err)
	}
	place := l.placeOfMiss(ctx, a, miss)
	for _, o := range offers {
		if place.Allows(o.step) != nil {
			continue
		}
		_, err := l.finder.Find(ctx, l.values.FillTarget(o.step.Target))
		if ignoreMiss(err) != nil && !errors.Is(err, browser.ErrBadSelector) {
			return false, err
		}
		if err == nil && last {
			l.corrections.apply(a, o.Correction)
			l.corrections.borrow(a)
			l.gatekeeper.tell((*gate.Gate).Borrowed)
			l.tabs.Learn()
			a.fixes.formerField = cmp.Or(a.Template.Target.Hints, &skill.Hints{}).Field
			a.Template, a.fixes.retargeted, a.located.redescribed = o.step, true, false
			return true, errRetargeted
		}
		found = found || err == nil
	}
	return found, nil
}

// placeOfMiss is what the rule for corrections must know of a step that has missed its target.
func (l *locator) placeOfMiss(ctx context.Context, a *attempt, miss *browser.Miss) correction.Place {
	want := l.values.FillTarget(a.Template.Target)
	absent, byValue := l.absentValue(ctx, a, want)
	place := correction.Place{Step: a.Template, ValueAtFault: absent != "" || byValue && miss.Count > 1}
	if place.ValueAtFault {
		candidates, _, _ := l.finder.Candidates(ctx, want, true) // without them, the rule refuses
		for _, candidate := range candidates {
			place.Nearest = append(place.Nearest, candidate.Name)
		}
	}
	return place
}
