package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/widget"
	"rote/internal/model/skill"
)

// optionLearner notes the options among which a step chooses an input, and gives them to that input.
type optionLearner struct{ session *Session }

// note looks at a list just before a step chooses in it. el is a <select>, a radio button or an option.
func (l optionLearner) note(ctx context.Context, a *attempt, el *browser.Element) (err error) {
	if el == nil || !l.wantsOptions(a) {
		return nil
	}
	a.widget.choices, err = el.Choices(ctx, widget.MostListed)
	return err
}

// noteTarget is note for the step's own element. A list that the page draws itself is noted once it is open.
func (l optionLearner) noteTarget(ctx context.Context, a *attempt) error {
	if a.input.sent || setsGauge(a) || isDay(a.Template) {
		return nil
	}
	return l.note(ctx, a, a.el)
}

// wantsOptions reports whether a step may choose an input that is being taught, or one that an earlier release left without options.
func (l optionLearner) wantsOptions(a *attempt) bool {
	slot, chooses := chosenSlot(a.Template)
	if !chooses || a.learning() {
		return chooses
	}
	inputs := l.session.Task().Inputs
	return slot < len(inputs) && inputs[slot].LacksOptions()
}

// chosenSlot returns the slot that is the whole of a step's option, or the whole name of what it clicks or ticks.
func chosenSlot(step skill.Step) (slot int, chooses bool) {
	switch {
	case step.Target == nil, step.Action.Has(skill.Types):
		return 0, false
	case step.Action.Has(skill.Ticks), step.ClicksPlainly():
		return skill.Slot(step.Target.Name)
	case step.Action.Has(skill.SetsField):
		return skill.Slot(step.Value)
	}
	return 0, false
}

// stepDone gives an input the options of the list in which a step has chosen it. It comes before the widgets hear of the step.
func (l optionLearner) stepDone(a *attempt, done skill.Step) {
	s := l.session
	slot, chooses := chosenSlot(done)
	choices := a.widget.choices
	isChoice := choices.Radio || done.Effect.Pick != nil || a.Has(skill.SetsField) && !a.Has(skill.Ticks)
	if !chooses || !isChoice || a.outcome.skipped || len(choices.Options) == 0 || !l.showsAll(a, choices) {
		return
	}
	task := s.Task()
	mayStore := func(label string) bool {
		return s.blanker.MayStore(skill.Inert(label)) && !strings.Contains(label, "{{")
	}
	if options := widget.Options(choices.Options, task.Slots[slot], mayStore); options != nil {
		s.binding.set(task.WithOptions(slot, options))
	}
}

// showsAll reports whether a list has the same options whatever the inputs are. Typing narrows one, and another choice may refill it.
func (l optionLearner) showsAll(a *attempt, choices observed.Choices) bool {
	done := l.session.history.taken
	earlier := done[:len(done)-1]
	if a.Has(skill.Clicks) && !choices.Radio && l.session.actor.widgets.typedIn != nil {
		return false
	}
	refills := func(t *taken) bool {
		return len(t.step.Slots()) > 0 && slices.Contains(t.step.Effect.Refills, choices.Key)
	}
	return !slices.ContainsFunc(earlier, refills)
}
