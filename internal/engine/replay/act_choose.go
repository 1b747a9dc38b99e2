package replay

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (act *actor) check(ctx context.Context, a *attempt) error {
	ticked := act.values.FillStep(a.Template).WantsChecked()
	want, clicked := strconv.FormatBool(ticked), false
	err := act.use(ctx, a, func(ctx context.Context, aim browser.Aim) error {
		switch {
		case a.Element.Toggle == "":
			return browser.ErrNotAField
		case a.Element.Toggle == want:
			return nil
		case a.Element.Radio && !ticked:
			return run.Fail(run.TargetUnusable, "A radio button cannot be unticked. Tick another one.")
		}
		if clicked = true; a.Learned != nil && a.Learned.Untried {
			return act.clickUntried(ctx, a, aim)
		}
		return act.page.Pointer.Click(ctx, a.el, aim)
	})
	if err != nil || a.outcome.skipped {
		return err
	}
	holds := func(status observed.Status) bool { return status.Toggle == want }
	act.fields.enter(a, holds)
	if !clicked {
		a.input.sent, a.Seen.Untried = false, true // nothing was done, so there is no effect to check
		return nil
	}
	return act.awaitHeld(ctx, a, holds, say.Textf("ticked as asked"))
}

// clickUntried ticks a box that teaching found ticked already. What that does is unknown, so it is watched as in teaching.
func (act *actor) clickUntried(ctx context.Context, a *attempt, aim browser.Aim) error {
	act.page.Tabs.Learn()
	act.gatekeeper.announce(a)
	a.Before, a.outcome.refreshed, a.Learned = act.waiter.glance(ctx, a.el), a.Learned, nil
	act.gatekeeper.tell((*gate.Gate).Untried)
	return act.page.Pointer.Click(ctx, a.el, aim)
}

// awaitHeld waits for a field to show what was chosen. One that has gone made way for whatever the choice led to.
func (act *actor) awaitHeld(ctx context.Context, a *attempt, holds func(observed.Status) bool, state say.Text) error {
	return act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		if stopped, _ := act.gatekeeper.verdicts(a); stopped != nil {
			return stopped
		}
		if act.sentSince(a) { // the write's own checks come first, and say more
			return nil
		}
		status, err := act.fields.statusOf(ctx, a.el, a.Template.Target)
		if err != nil || status.Gone || holds(status) {
			return err
		}
		return wait.For(say.Textf("%s to be %s", a.Target(), state), run.ValueNotHeld, "%s did not stay %s.", a.Subject(), state)
	})
}

func (act *actor) choose(ctx context.Context, a *attempt) error {
	label, custom := act.values.Fill(a.Template.Value), false
	err := act.use(ctx, a, func(ctx context.Context, aim browser.Aim) error {
		if setsGauge(a) {
			return nil
		}
		choice, err := a.el.Choose(ctx, label)
		switch {
		case err != nil:
			return err
		case choice.Outcome == "missing" || choice.Outcome == "ambiguous":
			return optionMissing(a, label, choice.Options)
		case choice.Outcome == "custom":
			custom = true
			return act.openList(ctx, a, label, aim)
		}
		return nil
	})
	switch {
	case err != nil || a.outcome.skipped:
		return err
	case setsGauge(a):
		return act.widgets.setGauge(ctx, a)
	case custom:
		// It is checked before the write only if it showed its choice when it was taught.
		act.fields.enter(a, func(status observed.Status) bool {
			return skill.ContainsWhole(strings.Join(strings.Fields(status.Value), " "), label)
		})
		err = act.chooseFromList(ctx, a, label, optionMissing(a, label, nil))
		a.outcome.onlyOpened = err != nil
		return err
	}
	holds := func(status observed.Status) bool {
		return slices.Contains(status.Chosen, strings.Join(strings.Fields(label), " "))
	}
	act.fields.enter(a, holds)
	return act.awaitHeld(ctx, a, holds, say.Textf("set to “%s”", label))
}

// openList opens a list that the page draws itself. A former try, or a former choice in the same field, may have left it open.
func (act *actor) openList(ctx context.Context, a *attempt, label string, aim browser.Aim) error {
	if former := act.widgets.pressed; a.fixes.borrowed || former != nil && former.Identity() == a.el.Identity() && a.previous.StaysOpen() {
		if option, err := a.el.Option(ctx, label); option != nil || err != nil {
			return err
		}
	}
	return act.page.Pointer.Click(ctx, a.el, aim)
}

// optionMissing blames the task's value if the option comes from one, and otherwise the skill.
func optionMissing(a *attempt, label string, options []string) *wait.Pending {
	label = quoted(label)
	reason, advice := run.OptionNotFound, say.Own(run.TeachAgain)
	if skill.HasSlot(a.Template.Value) {
		reason, advice = run.ValueNotOnPage, "Check the value."
	}
	waiting := wait.For(say.Textf("the option “%s”", label), reason, "%s has no single option that is exactly “%s”.", a.Subject(), label)
	if len(options) > 0 {
		waiting.Otherwise.Addf("It offers: %s.", strings.Join(options, ", "))
	}
	return waiting.Advise(advice)
}

// chooseFromList clicks an option of a list that the page draws itself, and that has just been opened.
func (act *actor) chooseFromList(ctx context.Context, a *attempt, label string, missing *wait.Pending) error {
	began := time.Now()
	return act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		offer, option, err := browser.Openers{a.el}.Offer(ctx, label, nil)
		if err == nil && option == nil {
			option, err = a.el.Option(ctx, label)
		}
		if err != nil {
			return err
		}
		if option == nil {
			return act.widgets.scrollList(ctx, a, began, missing)
		}
		a.widget.offered = &offered{Offer: offer, label: label, declared: true}
		// A select step never takes an option out. Only the open list shows this if the field names several in one text.
		if offer.Several && offer.Selected == "true" && widget.Holds(offer, label) {
			return nil
		}
		aim, err := option.Aim(ctx, skill.Click)
		if err != nil || aim.State != browser.Ready {
			return cmp.Or(err, error(missing))
		}
		if err := cmp.Or(act.trail.noteOption(ctx, a, option), act.options.note(ctx, a, option)); err != nil {
			return err
		}
		return act.page.Pointer.Click(ctx, option, aim)
	})
}
