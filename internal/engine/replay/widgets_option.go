package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// offered is an option as it stood before a new step's input.
type offered struct {
	observed.Offer
	label string
	// declared is set if it says that it is an option, and typed if its label is what was just typed.
	declared, typed bool
	// click is the step that would click it, and row has its values.
	click skill.Step
	row   observed.Row
}

// scrolling is the state of one step's search through a long list.
type scrolling struct {
	// ends counts how often it has reached the list's end.
	ends int
}

// optionLabel returns the label of the option that a step picks. Where that is an input among a record's other words, it is the input.
func (w *widgets) optionLabel(step skill.Step) string {
	if step.Action.Has(skill.SetsField) {
		return w.values.Fill(step.Value)
	}
	name := step.Target.Name
	if slots := (skill.Step{Value: name}).Slots(); len(slots) == 1 && skill.HasGap(name) {
		name = skill.SlotTemplate(slots[0])
	}
	return w.values.Fill(name)
}

// openersOf returns the fields whose list a step picks from.
func (w *widgets) openersOf(a *attempt) browser.Openers {
	if a.Has(skill.SetsField) {
		return browser.Openers{a.el}
	}
	return w.openers()
}

// noteOption notes how a field stands to the element that a new step clicks, which may be one of its options.
func (w *widgets) noteOption(ctx context.Context, a *attempt) error {
	label := w.optionLabel(a.Template)
	if label == "" || len(w.openers()) == 0 {
		return nil
	}
	offer, _, err := w.openers().Offer(ctx, label, a.el)
	if !offer.Gone {
		a.widget.offered = &offered{Offer: offer, label: label, declared: a.Template.Target.Role == "option"}
	}
	return err
}

// noteKeyInList notes the options that a new step's Enter may take: those that the task names, and the one that was typed.
func (w *widgets) noteKeyInList(ctx context.Context, a *attempt) error {
	a.widget.candidates = nil
	if a.Template.Key == "ArrowDown" || a.Template.Key == "ArrowUp" {
		a.widget.towards = approach{list: true}
	}
	if a.Template.Key != "Enter" || a.NextHas(skill.Outputs) {
		return nil
	}
	var typed string
	if last := len(w.unsent) - 1; last >= 0 && w.unsent[last].Action.Has(skill.Types) && len(w.unsent[last].References()) == 0 {
		typed = w.values.Fill(w.unsent[last].Value)
	}
	for _, label := range slices.DeleteFunc(append(slices.Clone(w.values.Slots), typed), skill.IsProse) {
		offer, option, err := w.openers().Offer(ctx, label, nil)
		if err != nil {
			return err
		}
		if option == nil {
			continue
		}
		candidate := offered{Offer: offer, label: label, typed: label == typed, click: skill.Step{Action: skill.Click}}
		if candidate.click.Target, err = w.describe(ctx, candidate.click, option); err != nil {
			return err
		}
		if candidate.row, err = option.Row(ctx, []string{label}, ""); err != nil {
			return err
		}
		a.widget.candidates = append(a.widget.candidates, candidate)
	}
	return nil
}

// describe returns the target of a step that would use an element, or nil if only its position tells it from others.
func (w *widgets) describe(ctx context.Context, step skill.Step, el *browser.Element) (*skill.Target, error) {
	blanker := w.locator.blanker
	described, err := el.Describe(ctx, step.Action, browser.Subject{Values: blanker.Pointing(step), Wording: w.locator.task.Wording})
	if err != nil || !described.Unique || blanker.LosesTarget(described.Target) {
		return nil, ignoreStale(err)
	}
	return blanker.Target(step, described.Target, true), nil
}

// learnPick sees whether a field has taken an option. An Enter that made it do so is recorded as a click on that option,
// since with another value Enter would take whichever option comes first.
func (w *widgets) learnPick(ctx context.Context, a *attempt) error {
	if a.Seen.Navigates || a.Seen.OpensTab || a.Seen.Toggles != "" {
		return nil
	}
	if before := a.widget.offered; before != nil {
		after, _, err := w.openersOf(a).Offer(ctx, before.label, nil)
		a.Seen.Pick = widget.LearnPick(before.label, before.Offer, after, before.declared)
		if a.Seen.Pick != nil && a.Seen.Pick.Shown {
			a.Seen.Flip = nil // the field says more than the option's looks
		}
		w.renameOpener(a.Seen.Pick, after)
		return err
	}
	for _, before := range a.widget.candidates {
		after, _, err := w.openers().Offer(ctx, before.label, nil)
		if err != nil {
			return err
		}
		if before.click.Target == nil || !widget.EnterTook(before.label, before.Offer, after, before.typed && !sendsOrSearches(&a.Seen)) {
			continue
		}
		w.recordAs(a, before.click, approach{list: true})
		a.Seen.Pick, a.Seen.InField = widget.LearnPick(before.label, before.Offer, after, true), false
		w.renameOpener(a.Seen.Pick, after)
		w.trail.amend(a, func(note *contract.Note) { note.Step, note.Row, note.Row.Option = a.Template, before.row, true })
		return nil
	}
	return nil
}

func sendsOrSearches(e *skill.Effect) bool { return e.Wrote() || len(e.Loads) > 0 || e.Address != nil }

// locateOption finds a learned pick's option in the list of the field that was just opened, where no other text can be taken for it.
// The step's own description decides only where the label does not.
func (w *widgets) locateOption(ctx context.Context, a *attempt, search *search, last bool) error {
	label := w.optionLabel(a.Template)
	if !last && w.waiter.loading() {
		return wait.Briefly("the list to answer")
	}
	offer, option, err := w.openers().Offer(ctx, label, nil)
	if err != nil {
		return err
	}
	// Many lists leave out what is chosen.
	leftOut := offer.Count == 0 && time.Since(search.began) > wait.Idle && widget.IsDone(a.Learned.Pick, offer, label)
	if a.widget.done = leftOut || isPicked(a, offer, label); a.widget.done {
		a.el = w.openers()[0]
		return nil
	}
	if option != nil && !isInValuesPart(a.Template.Target) && !w.hasFullerOption(ctx, a.Template.Target) {
		a.el = option
		return nil
	}
	// Without a role, the description would also fit the same words elsewhere on the page.
	if offer.Count == 0 && !offer.Gone && isBareInput(a.Template.Target) {
		err = wait.For(say.Textf("the option “%s”", label), run.ValueNotOnPage, "The list has no option that is exactly “%s”.", label).Advise("Check the value.")
	} else {
		err = w.locator.locate(ctx, a, search, last)
	}
	if _, missed := errors.AsType[*wait.Pending](err); missed && offer.Count == 0 {
		return w.scrollList(ctx, a, search.began, err)
	}
	return err
}

// hasFullerOption reports whether the list has the input among a record's other words, as it had in teaching.
// An option that is the input alone then only repeats what was typed.
func (w *widgets) hasFullerOption(ctx context.Context, taught *skill.Target) bool {
	if !skill.HasGap(taught.Name) {
		return false
	}
	_, err := w.locator.finder.Find(ctx, w.values.FillTarget(taught))
	return err == nil
}

// isPicked reports whether a pick has nothing left to do. A single choice is simply made again, unless that is meant to write.
func isPicked(a *attempt, offer observed.Offer, label string) bool {
	pick := a.Learned.Pick
	return (pick.Several || a.Learned.Wrote()) && widget.IsDone(pick, offer, label)
}

// isBareInput reports whether a target has no role, and is named by an input with no words of its record.
func isBareInput(target *skill.Target) bool {
	return target.Role == "generic" && skill.HasSlot(target.Name) && !skill.HasGap(target.Name)
}

// isInValuesPart reports whether an input picks the row or group that a target lies in.
func isInValuesPart(target *skill.Target) bool {
	around := *target
	around.Name = ""
	return len(contract.Pointing(skill.Step{Target: &around})) > 0
}

// scrollList has a long list draw further options, and returns missing once it has drawn them all.
// The list may have opened in its middle, so that is when it has reached its end twice.
func (w *widgets) scrollList(ctx context.Context, a *attempt, began time.Time, missing error) error {
	if time.Since(began) < wait.Idle || a.widget.scrolling.ends >= 2 {
		return missing
	}
	scrolled, atEnd, err := w.openersOf(a).ScrollList(ctx)
	if err != nil {
		return err
	}
	if atEnd {
		a.widget.scrolling.ends++
	}
	if !scrolled {
		return missing
	}
	return wait.ForSite(say.Textf("the list to show the option"), run.ValueNotOnPage, "The list is too long, and the part that Rote went through has no option “%s”.", w.optionLabel(a.Template))
}

// closeList closes the list of a pick that is not made, if making it would have.
func (w *widgets) closeList(ctx context.Context, a *attempt) error {
	if a.Learned.Pick == nil || !a.Learned.Pick.Closes {
		return nil
	}
	offer, _, err := w.openersOf(a).Offer(ctx, w.optionLabel(a.Template), nil)
	if err != nil || !offer.Open {
		return err
	}
	return w.page.Keyboard.Press(ctx, nil, skill.Chord{Key: "Escape"})
}

// checkPick waits for a field to show the option, if it did in teaching.
func (w *widgets) checkPick(ctx context.Context, a *attempt) error {
	if !a.Learned.Pick.Shown {
		return nil
	}
	label := w.optionLabel(a.Template)
	offer, _, err := w.openersOf(a).Offer(ctx, label, nil)
	if err != nil || widget.Took(a.Learned.Pick, offer, label) {
		return err
	}
	return wait.For(say.Textf("the field to show the choice"), run.ValueNotHeld, "“%s” was clicked, and the field did not take that as it did when it was taught.", label)
}
