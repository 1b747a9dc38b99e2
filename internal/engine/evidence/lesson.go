package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// vouch is the way out for a teacher whose site succeeds in a way that looks like a refusal.
const vouch say.Own = "If that is how this task succeeds, follow the step with an expect step."

// CheckLesson fails a new step that did not work, so that a refusal is never learned as the way things go.
// With nothing to compare, it goes by what holds on any site: a status, a protocol's errors, a field marked as wrong, a form sent back.
func (j Judge) CheckLesson(step *observed.Step, lesson Lesson) error {
	c := j.changeOf(step, lesson.End.page, lesson.Activity)
	if lesson.cameToNothing(step) && !c.marksInvalid() {
		return run.Fail(run.EffectMissing, "The last action did nothing: it sent no write, and the page shows nothing new.").Advise("Check its target, and that the form is complete.")
	}
	if step.NextHas(skill.Asserts) {
		return nil // an expect step is the teacher's own word on what success looks like
	}
	if !step.Seen.Wrote() {
		return checkUnsent(step, lesson, c)
	}
	own := j.Sorter.Awaited(step, lesson.Activity)
	polls := j.polls(lesson.Activity, own)
	if lesson.End.outOfTime && slices.ContainsFunc(own, isQueued) && slices.ContainsFunc(c.fresh, isWorking) {
		return run.Fail(run.WriteUnanswered, "The site took the write, and had not shown its result in time.")
	}
	if j.SignedIn && c.after.Password && !step.Before.Guest && step.Has(skill.Submits) {
		return SignedOut(j.SignedIn)
	}
	var failure *run.Failure
	for _, r := range slices.Concat(own, polls[max(0, len(polls)-1):]) {
		if failure == nil && (step.Has(skill.Submits) || step.Final()) {
			failure = refusedByProtocol(r)
		}
	}
	if failure == nil && step.Has(skill.Submits) && c.sendsFormBack(step, own) {
		failure = run.Fail(run.WriteRefused, "The site sent the form back.")
	}
	if failure == nil {
		return nil
	}
	if said := c.newlySaid(); len(said) > 0 {
		failure.Addf("It says: “%s”", quotation(said))
	}
	failure.Addf("%s", vouch)
	return failure
}

// checkUnsent fails a step that was to send a form, and that the page stopped.
func checkUnsent(step *observed.Step, lesson Lesson, c change) error {
	target := step.Template.Target
	sendsForm := target != nil && target.Described() && target.Hints.Type == "submit" && target.Hints.Form != "" || step.Template.Key == "Enter"
	if !step.Has(skill.Submits) || step.Seen.Navigates || step.Seen.Downloads {
		return nil
	}
	if sendsForm && len(c.after.Invalid) > 0 || step.Final() && c.marksInvalid() {
		return invalidField(c.after)
	}
	alerts := where(lesson.End.Notices(), ofKind(observed.AlertText))
	for _, dialog := range lesson.Activity.Dialogs {
		if dialog.Type == "alert" {
			alerts = append(alerts, observed.Text{Text: dialog.Message})
		}
	}
	if len(alerts) > 0 && step.Final() && len(filled(c.after.Fields)) > 0 && c.formStands() {
		return run.Fail(run.WriteNotSent, "The form was not sent, and the page says: “%s” %s", quotation(alerts), vouch)
	}
	return nil
}

// sendsFormBack reports whether the site has answered a form with the same form and new words.
// A form of settings comes back when it is saved too, and so does one that lists what it has added, or says so in a status.
func (c change) sendsFormBack(step *observed.Step, own []observed.Request) bool {
	if !c.formStands() {
		return false
	}
	if c.marksInvalid() {
		return true
	}
	edited := slices.DeleteFunc(slices.Clone(c.before.Fields), func(f observed.ShownField) bool { return !f.Edited })
	keeps := len(edited) > 0 && !slices.ContainsFunc(edited, func(f observed.ShownField) bool {
		return !hasField(observed.Snapshot{Fields: filled(c.after.Fields)}, f)
	})
	isSettings := keeps && slices.ContainsFunc(c.before.Fields, func(f observed.ShownField) bool { return f.Preset })
	if !c.navigated || len(edited) == 0 || isSettings || c.listsSomething() || slices.ContainsFunc(c.fresh, ofKind(observed.NoticeText)) {
		return false
	}
	alerts := slices.ContainsFunc(c.fresh, ofKind(observed.AlertText))
	if slices.ContainsFunc(own, func(r observed.Request) bool { return r.Redirected || r.Kind != observed.Document }) {
		return alerts && keeps
	}
	return alerts || step.Final() && len(c.newlySaid()) > 0
}

// listsSomething reports whether the page shows an input back on its own, or has a new row of several cells.
func (c change) listsSomething() bool {
	cells := map[int]int{}
	for _, text := range c.fresh {
		if cells[text.Row]++; c.isInput(text.Text) || text.Row > 0 && cells[text.Row] > 1 {
			return true
		}
	}
	return false
}

// Inert reports whether a step that has been learned did nothing at all to the page.
func (l Lesson) Inert(step *observed.Step) bool {
	return l.showedNothing(step) && l.End.page.Mutations == step.Before.Mutations && !l.Activity.Requested()
}

// cameToNothing reports whether a demonstration's last action did nothing, or only restyled a form that it was to send.
// Any key but Enter may only move the focus, and a later read may show what a click did.
func (l Lesson) cameToNothing(step *observed.Step) bool {
	isAction := step.Has(skill.Clicks) || step.Template.Key == "Enter"
	isLast := !slices.ContainsFunc(step.Rest, func(later skill.Step) bool { return later.Action.Has(skill.Outputs | skill.MayWrite) })
	if !l.End.Demonstrated || !isAction || !isLast || !slices.Equal(step.Before.Fields, l.End.page.Fields) {
		return false
	}
	leftUnsent := l.showedNothing(step) && len(l.Typed) > 0 && !l.Activity.Requested() && step.Final()
	return l.Inert(step) || leftUnsent
}

// showedNothing reports whether a step that has been learned sent no write, and left the page's words as they were.
func (l Lesson) showedNothing(step *observed.Step) bool {
	e := step.Seen
	showed := e.Changes || e.Navigates || e.Address != nil || e.Toggles != "" || len(e.Dialogs) > 0 || e.Downloads || e.OpensTab || e.ClosesTab
	return !showed && !e.Wrote() && len(l.End.Notices()) == 0
}
