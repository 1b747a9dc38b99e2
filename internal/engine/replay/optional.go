package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// errAbsent ends an optional step whose target is not on a page that is ready.
var errAbsent = errors.New("an optional step has no target")

// mayBeSkipped reports whether a step can do without its target, and the target is not merely out of reach.
func (l *locator) mayBeSkipped(ctx context.Context, a *attempt) bool {
	if !a.Template.Optional {
		return a.Learned != nil && a.Learned.Popup
	}
	mayLieFurther := a.further.swept && !a.further.ended
	return !mayLieFurther && !l.hasItsField(ctx, a)
}

// hasItsField reports whether the page still has a step's field under another label. The form would send that field's default.
func (l *locator) hasItsField(ctx context.Context, a *attempt) bool {
	if !a.Has(skill.SetsField|skill.TakesFile) || !a.Template.Target.Described() {
		return false
	}
	want := l.values.FillTarget(a.Template.Target)
	candidates, _, _ := l.finder.Candidates(ctx, want, false) // a page that cannot tell is not ready, and no step is skipped on it
	return slices.ContainsFunc(candidates, func(have skill.Target) bool {
		return want.Hints.Field != "" && have.Hints.Field == want.Hints.Field && have.Hints.Submits == want.Hints.Submits
	})
}

// skip passes over a step whose target is not there, once the next step's target is.
func (l *locator) skip(ctx context.Context, a *attempt, last bool) error {
	if !last && !l.nextIsThere(ctx, a) {
		return wait.Briefly("%s, or the page without it", a.Target())
	}
	if a.Template.Optional {
		return l.awaitAbsence(ctx, a, last)
	}
	a.outcome.skipped = true
	l.gatekeeper.tell((*gate.Gate).Healed)
	l.log.Add(a.event(run.EventPopup, "skipped", "The popup was not there, so this step was skipped: %s", l.log.stepText(a.Template)))
	return nil
}

// nextIsThere reports whether the page has the target of the next step that cannot be skipped, if that has one.
func (l *locator) nextIsThere(ctx context.Context, a *attempt) bool {
	next := slices.IndexFunc(a.Rest, func(step skill.Step) bool { return !step.Optional })
	if next < 0 || a.Rest[next].Target == nil {
		return true
	}
	_, err := l.finder.Find(ctx, l.values.FillTarget(a.Rest[next].Target))
	return err == nil
}

// awaitAbsence returns errAbsent once an optional step's target has stayed away. Several matches are no absence.
func (l *locator) awaitAbsence(ctx context.Context, a *attempt, last bool) error {
	return l.waiter.awaitAbsence(ctx, a, func(ctx context.Context) error {
		_, err := l.finder.Find(ctx, l.values.FillTarget(a.Template.Target))
		miss, missed := errors.AsType[*browser.Miss](err)
		switch {
		case !missed:
			return cmp.Or(err, browser.ErrStale) // it has come, and the step begins again
		case miss.Loading:
			return wait.ForLoad()
		case miss.Count == 0:
			return nil
		}
		waiting := wait.Briefly("only one match for %s", a.Target())
		if last {
			waiting.Otherwise = l.explainMiss(ctx, a, miss)
		}
		return waiting
	})
}

// awaitAbsence returns errAbsent if absent keeps returning nil while the page is ready and says the same, figures aside.
func (w *waiter) awaitAbsence(ctx context.Context, a *attempt, absent func(context.Context) error) error {
	var first []string
	for began := time.Now(); ; {
		page, err := w.page.Screen.Snapshot(ctx, nil)
		if err = cmp.Or(err, absent(ctx)); err != nil {
			return err
		}
		words := wordsOf(page)
		if first == nil {
			first = words
		}
		if !isReady(page) || w.loading() || w.scriptsComing() || !slices.Equal(words, first) {
			return wait.For(say.Textf("the page to be ready"), run.TargetNotFound, "The page never became ready, so Rote cannot tell whether this optional step is needed.")
		}
		if time.Since(began) >= patienceFor(a) {
			return errAbsent
		}
		if err := w.page.Pause(ctx, longestPause); err != nil {
			return err
		}
	}
}

func wordsOf(page observed.Snapshot) []string {
	words := make([]string, len(page.Texts))
	for i, text := range page.Texts {
		words[i] = skill.WithoutFigures(text.Text)
	}
	return words
}

func isReady(page observed.Snapshot) bool { return page.Ready && !page.Busy && !page.Reloads }

// patienceFor is how long a page must stand still without a step's target. It is longer where skipping would leave work undone.
func patienceFor(a *attempt) time.Duration {
	if a.located.describe || a.Learned.Wrote() || a.Has(skill.SetsField|skill.TakesFile|skill.Outputs) {
		return 5 * wait.Idle
	}
	return wait.Idle
}

// allowingAbsence has a performer skip an optional step that has no target, and learn one that has never had one before.
func (act *actor) allowingAbsence(perform performer) performer {
	return func(ctx context.Context, a *attempt) error {
		if !a.Template.Optional {
			return perform(ctx, a)
		}
		learned := a.Learned
		if a.fixes.replayed && a.Template.Unseen() && len(act.locator.heals) == 0 { // after a heal, no new write may leave
			a.Learned = nil
			act.page.Tabs.Learn()
		}
		err := act.awaitOptionalText(ctx, a)
		if err == nil {
			err = perform(ctx, a)
		}
		if errors.Is(err, errAbsent) {
			a.Learned = learned
			return act.passOver(a)
		}
		if err == nil {
			act.allowField(ctx, a)
		}
		return err
	}
}

// awaitOptionalText waits for the text of an optional expect step, which stands in for its target.
func (act *actor) awaitOptionalText(ctx context.Context, a *attempt) error {
	if !a.Has(skill.Asserts) {
		return nil
	}
	errShown := errors.New("the text is there")
	err := act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		return act.waiter.awaitAbsence(ctx, a, func(ctx context.Context) error {
			shown, err := act.page.Screen.ShowsText(ctx, act.values.Fill(a.Template.Text))
			if shown {
				return errShown
			}
			return err
		})
	})
	if errors.Is(err, errShown) {
		return nil
	}
	return err
}

// passOver skips an optional step, unless that would leave a form filled in and never sent.
func (act *actor) passOver(a *attempt) error {
	isForRecord := a.Template.Target != nil && len(a.Template.Target.SlotTexts()) > 0
	if !isForRecord && slices.ContainsFunc(act.fields.entered, func(e *entry) bool { return a.Template.Sends(e.step) }) {
		return run.Fail(run.TargetNotFound, "%s is not on the page. The step is optional, but without it what the run has entered would never be sent.", a.Subject())
	}
	if a.located.describe {
		a.Template.Target = act.blanker.Target(a.Template, a.Template.Target, true)
		a.Template.To = act.blanker.Destination(a.Template, a.Template.To)
	}
	if a.located.describe && !skill.HasSlot(a.Template.Value) {
		act.secrets.hideTyped(a.Template, true) // nothing says that the field is not a password's
	}
	a.outcome.skipped, a.fixes.relearns, a.Seen.Untried, a.el = true, false, true, nil
	if a.Has(skill.SetsField | skill.TakesFile) {
		act.gatekeeper.tell(func(g *gate.Gate) { g.BorrowedTarget(skill.FieldsSetBy(a.Template, a.Rest)...) })
	}
	event := a.event(run.EventAction, run.Skipped, "It was not there, so this optional step was skipped: %s", act.log.stepText(a.Template))
	if a.Learned.Wrote() {
		event.Text = event.Text.Addf(". Its write was not sent.")
	}
	act.log.Add(event)
	return nil
}

// allowField lets the next write have a field that teaching did not find on the page.
func (act *actor) allowField(ctx context.Context, a *attempt) {
	if !a.Has(skill.SetsField|skill.TakesFile) || a.el == nil || a.Template.Target.Described() {
		return
	}
	if step, _, err := act.locator.described(ctx, a.Template, a.el); err == nil {
		act.gatekeeper.tell(func(g *gate.Gate) { g.BorrowedTarget(skill.FieldsSetBy(step, nil)...) })
	}
}
