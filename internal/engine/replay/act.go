package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// actor gives the page a step's input, once the target is usable and the last checks hold.
type actor struct {
	page       *browser.Page
	values     *skill.Values
	blanker    *skill.Blanker
	files      map[string][]byte
	log        eventLog
	waiter     *waiter
	locator    *locator
	popups     *popups
	fields     *fields
	secrets    *secrets
	gatekeeper *gatekeeper
	ledger     *ledger
	subjects   *subjects
	twins      *twins
	trail      *trail
	widgets    *widgets
	omitter    *omitter
	options    optionLearner

	// baseline is the page's text before the last step that may write, and acted is set once there has been one.
	baseline []observed.Text
	acted    bool
}

// use waits until the step's target is usable, and then gives it input. input is tried again only if it returns
// browser.ErrStale or *wait.Pending, which it does only when nothing reached the page.
func (act *actor) use(ctx context.Context, a *attempt, input func(context.Context, browser.Aim) error) error {
	search, dismissed := &search{began: time.Now()}, &dismissals{}
	try := func(ctx context.Context, last bool) error {
		aim, err := act.aim(ctx, a, search, dismissed, last)
		if err != nil || a.outcome.skipped || a.widget.done && a.input.sent {
			return err
		}
		if !last && act.waiter.scriptsComing() {
			return wait.Briefly("the page's scripts to load")
		}
		if !last && leadsOn(a) && act.waiter.mayBeLocked(search) {
			return wait.Briefly("the page to finish loading")
		}
		if err := act.prepare(ctx, a, last); err != nil || a.outcome.skipped {
			return err
		}
		return input(ctx, aim)
	}
	err := act.waiter.until(ctx, a, try)
	if errors.Is(err, errUnapproved) {
		if err = act.gatekeeper.getApproval(ctx, a); err == nil {
			err = act.waiter.until(ctx, a, try)
		}
	}
	if errors.Is(err, browser.ErrNotAField) {
		return run.Fail(run.TargetUnusable, "%s cannot take this step (%s). Point at the field itself.", a.Subject(), say.Own(a.Template.Action))
	}
	return err
}

// leadsOn reports whether a learned step is a click that writes or opens a page. Neither can be tried twice.
func leadsOn(a *attempt) bool {
	return a.Learned != nil && a.Has(skill.Clicks) && (a.Learned.Wrote() || a.Learned.Navigates)
}

// aim finds the step's target, if it has one, and returns where to press it.
func (act *actor) aim(ctx context.Context, a *attempt, search *search, dismissed *dismissals, last bool) (aim browser.Aim, err error) {
	if a.Template.Target == nil && a.located.pointed == nil {
		return aim, nil
	}
	if err := act.widgets.locate(ctx, a, search, last); err != nil || a.outcome.skipped || a.widget.done {
		return aim, err
	}
	if err := act.twins.check(ctx, a, last); err != nil {
		return aim, err
	}
	action := a.Template.Action
	if setsGauge(a) { // its input may lie under its handle
		action = skill.Press
	}
	if aim, err = a.el.AimAt(ctx, action, a.Template.Offset); err != nil || aim.State == browser.Ready {
		return aim, err
	}
	return aim, act.notReady(ctx, a, dismissed, aim)
}

func (act *actor) notReady(ctx context.Context, a *attempt, dismissed *dismissals, aim browser.Aim) error {
	target, subject := a.Target(), a.Subject()
	switch aim.State {
	case browser.Disabled:
		return stayedDisabled(a)
	case browser.Moving:
		return wait.For(say.Textf("%s to stand still", target), run.TargetUnstable, "%s never stood still.", subject)
	case browser.Hidden:
		return wait.For(say.Textf("%s to be visible", target), run.TargetNotFound, "%s is on the page but cannot be brought into view.", subject)
	case browser.Covered:
		if err := act.popups.dismiss(ctx, a, dismissed, aim); err != nil {
			return err
		}
		cover := say.Textf("something without text")
		if aim.Cover != "" {
			cover = say.Textf("“%s”", aim.Cover)
		}
		return wait.For(say.Textf("%s to be uncovered", target), run.TargetCovered, "%s stayed covered by %s, which has no harmless way to close it.", subject, cover).Advise("Teach the task again with the step that deals with it.")
	}
	return browser.ErrStale
}

// prepare makes the last checks before input, and notes how the page stands.
func (act *actor) prepare(ctx context.Context, a *attempt, last bool) (err error) {
	if err := act.inspect(ctx, a); err != nil || a.outcome.skipped {
		return err
	}
	if err := act.widgets.lookBefore(ctx, a); err != nil {
		return err
	}
	if err := act.options.noteTarget(ctx, a); err != nil {
		return err
	}
	if err := act.subjects.await(ctx, a, last); err != nil {
		return err
	}
	if err := act.widgets.skipIfDone(ctx, a, last); err != nil || a.outcome.skipped {
		return err
	}
	return act.prepareInput(ctx, a)
}

// prepareInput is the part of prepare that is only for a step with something to do.
func (act *actor) prepareInput(ctx context.Context, a *attempt) error {
	if a.Learned == nil || a.Learned.Wrote() {
		if err := act.fields.recheck(ctx, a); err != nil {
			return err
		}
	}
	if act.gatekeeper.needsApproval(a) {
		return errUnapproved
	}
	if needsPageBefore(a) {
		if err := act.lookBefore(ctx, a); err != nil {
			return err
		}
	}
	if err := act.gatekeeper.commitAnnouncement(ctx, a); err != nil {
		return err
	}
	if a.Has(skill.MayWrite) && !a.input.sent {
		act.acted, act.baseline = true, a.Before.Texts
		if act.gatekeeper.state().WithAgent() {
			act.baseline = act.waiter.allTexts(ctx)
		}
	}
	return act.begin(ctx, a)
}

// lookBefore notes the page before a step. One that is learned from a script has had no person or model to wait for the page.
func (act *actor) lookBefore(ctx context.Context, a *attempt) (err error) {
	if a.Before, err = act.page.Screen.Snapshot(ctx, a.el); err != nil {
		return err
	}
	if !a.learning() || a.input.sent || a.drawing.texts == 0 || act.gatekeeper.state().Guided() {
		return nil
	}
	return a.drawing.await(a.Before, act.waiter.loading(), time.Now())
}

// inspect looks at the step's element, and checks that it stands as it did in teaching. It skips a step that would only fold an open part away.
func (act *actor) inspect(ctx context.Context, a *attempt) (err error) {
	if a.el != nil && needsElementBefore(a) {
		if a.Element, err = a.el.Inspect(ctx); err != nil || a.Element.Gone {
			return cmp.Or(err, browser.ErrStale)
		}
		if failure := act.secrets.checkHost(a.Template.Value, a.Element.Origin); failure != nil {
			return failure
		}
	}
	switch e := a.Learned; {
	case e == nil:
	case e.Asks != "" && a.Element.Around != "" && !act.blanker.Says(e.Asks, a.Element.Around):
		return wait.For(say.Textf("the dialog to ask what it did before"), run.DialogChanged, "The dialog now says “%s”, where it said “%s”. Nothing was confirmed.",
			a.Element.Around, a.Values.Fill(e.Asks)).Advise("Teach the task again if the new question is right.")
	case e.Unfolds && a.Element.Unfolded && !a.input.sent && !a.Final(): // the later steps show whether it really is open
		a.outcome.skipped = true
		act.log.Add(a.event(run.EventAction, string(a.Template.Action), "It was open already, so this step was skipped: %s", act.log.stepText(a.Template)))
	}
	return nil
}

// needsElementBefore and needsPageBefore spare a replay the looks that none of a step's checks would use.
func needsElementBefore(a *attempt) bool {
	e := a.Learned
	return a.learning() || a.Has(skill.Ticks) || e.Asks != "" || e.Unfolds || leavesState(a) || len(a.Template.References()) > 0
}

func needsPageBefore(a *attempt) bool {
	e := a.Learned
	return a.learning() || a.Has(skill.Submits) || e.Wrote() || e.Changes && a.NextHas(skill.Outputs) || len(e.Refills) > 0
}

// questionOf returns what a learned step is about to answer: a dialog, or a page that only asks.
func questionOf(a *attempt) (question string, asked bool) {
	switch {
	case a.Learned == nil || a.Learned.AsksNumbers == nil:
		return "", false
	case a.Learned.Asks != "":
		return a.Element.Asks, a.Element.Around != ""
	}
	question = contract.PageQuestion(a.Before)
	return question, question != ""
}

// begin says that a step's input is about to be sent. A second try is part of the same step.
func (act *actor) begin(ctx context.Context, a *attempt) error {
	if a.input.sent {
		return nil
	}
	act.ledger.accountLate()
	if err := act.omitter.look(ctx, a); err != nil {
		return err
	}
	if err := act.trail.note(ctx, a); err != nil {
		return err
	}
	if question, asked := questionOf(a); asked && !contract.SameNumbers(act.trail.scene, a.Learned.AsksNumbers, question) {
		return run.Fail(run.DialogChanged, "The page now asks “%s”, with another number than when it was taught. Nothing was confirmed.", question).Advise(run.TeachIfRight)
	}
	if a.fixes.borrowed && a.Template.Target != nil && a.Template.Target.Described() {
		act.gatekeeper.tell(func(g *gate.Gate) { g.BorrowedTarget(a.Template.Target.Hints.Field, a.fixes.formerField) })
	}
	if a.Corrected && a.el != nil && act.ledger.wroteEarlier {
		act.noteCorrectedControl(ctx, a)
	}
	act.gatekeeper.see(act.trail.scene)
	act.gatekeeper.begin(a, act.page)
	return nil
}
