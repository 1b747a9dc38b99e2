package replay

import (
	"context"
	"slices"

	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func isTab(step skill.Step) bool { return step.Target != nil && step.Target.Role == "tab" }

// leavesState reports whether a learned step has a state to look at first. A tab or a radio button can simply be chosen again, unless that is meant to write.
func leavesState(a *attempt) bool {
	e := a.Learned
	if e == nil || a.Template.Target == nil || a.Has(skill.Ticks) || a.Has(skill.Clicks) && !a.Template.ClicksPlainly() {
		return false
	}
	chosenAgain := isTab(a.Template) || a.Template.Target.Role == "radio" && !e.Wrote()
	return e.Flip != nil || e.Toggles != "" && !chosenAgain
}

// skipIfDone passes over a learned step whose control is already as the step should leave it, since doing it again would undo it.
func (w *widgets) skipIfDone(ctx context.Context, a *attempt, last bool) error {
	if a.Learned == nil || a.input.sent {
		return nil
	}
	done, err := w.isDone(ctx, a)
	mayBeDone := done || leavesState(a) && a.Learned.Wrote() && a.Learned.Flip.MayBeDone(a.Element.Looks)
	switch {
	case err != nil:
		return err
	case (done || leavesState(a) && a.Learned.Wrote()) && !last && w.waiter.loading():
		return wait.Briefly("the page to load the state of %s", a.Target())
	case !mayBeDone:
		return nil
	case !done:
		return wait.For(say.Textf("%s to stand as it did before", a.Target()), run.EffectMissing,
			"%s looks partly as this step should leave it, so Rote did not risk switching it back.", a.Subject()).Advise("Check it on the site.")
	case a.Learned.Wrote() && w.hasUnsentWork(a):
		return wait.For(say.Textf("%s to stand as it did before", a.Target()), run.EffectMissing,
			"%s is already as this step should leave it, so nothing would send what the steps before it entered.", a.Subject()).Advise("Check it on the site.")
	}
	a.outcome.skipped = true
	w.log.Add(a.event(run.EventAction, string(a.Template.Action), "It was so already, so this step was skipped: %s", w.log.stepText(a.Template)))
	return w.closeList(ctx, a)
}

func (w *widgets) isDone(ctx context.Context, a *attempt) (bool, error) {
	e := a.Learned
	switch {
	case setsGauge(a) && e.Wrote():
		gauge, err := a.el.Gauge(ctx)
		goal, isNumber := widget.Number(w.values.Fill(a.Template.Value))
		return isNumber && gauge.Value != nil && widget.Same(*gauge.Value, goal), err
	case a.Has(skill.SetsField) && e.Pick != nil:
		label := w.optionLabel(a.Template)
		offer, _, err := w.openersOf(a).Offer(ctx, label, nil)
		return isPicked(a, offer, label), err
	case leavesState(a):
		return e.Toggles != "" && a.Element.Toggle == e.Toggles || e.Flip.IsDone(a.Element.Looks), nil
	}
	return a.widget.done, nil
}

// hasUnsentWork reports whether an earlier step has set something that only this step's write would send.
// Typing the input by which this step finds its target is only a search.
func (w *widgets) hasUnsentWork(a *attempt) bool {
	own := a.Template.Slots()
	return slices.ContainsFunc(w.unsent, func(step skill.Step) bool {
		slots := skill.Step{Value: step.Value}.Slots()
		onlySearches := step.Action.Has(skill.Types) && len(slots) == 1 && slices.Contains(own, slots[0])
		return !onlySearches
	})
}
