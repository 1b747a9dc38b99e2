package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// CheckPage checks what the page shows after a learned step. Where the step needed a confirmation and has it, the result is
// its effect with this run's address and notices in place of any that have changed harmlessly.
func (j Judge) CheckPage(step *observed.Step, seen *Observation) (*skill.Effect, error) {
	e, submits := step.Learned, step.Has(skill.Submits)
	decisive := !e.Popup && (step.MustWrite() || step.SubmitsLast())
	awaitsChange := e.Changes && (submits || step.NextHas(skill.Outputs)) && !step.Has(skill.TakesAddress)
	switch {
	case seen.Held != nil && seen.HeldIsSuspect && !e.Wrote():
		return nil, seen.Held
	case !decisive && !awaitsChange && e.Address == nil && e.Toggles == "":
		return nil, nil
	case seen.Page == nil:
		return nil, NeedsPage
	case !seen.Page.Ready:
		return nil, wait.ForLoad()
	}
	page := *seen.Page
	v := view{Snapshot: page, fresh: j.freshTexts(step.Before, page), navigated: seen.Activity.Navigated, overdue: j.overdue(step, seen)}
	v.atAddress = e.Address == nil || e.Address.Matches(j.Blanker.Fold(page.URL), j.Blanker.Fold(step.From)) || step.Corrected && j.said(e.Shows, v.fresh)
	switch {
	case page.Password && !e.GuestAfter && !e.Guest:
		return nil, SignedOut(j.SignedIn)
	case e.Toggles != "" && seen.Element == nil:
		return nil, NeedsElement
	case e.Toggles != "" && !seen.Element.Gone && seen.Element.Toggle != e.Toggles:
		return nil, wait.For(say.Textf("%s to switch", step.Target()), run.EffectMissing, "%s did not end up in the state that it did when it was taught.", step.Subject())
	case !decisive:
		return nil, j.checkChange(step, seen, v, awaitsChange)
	}
	if err := j.confirm(step, seen, v); err != nil {
		return nil, err
	}
	return j.refreshed(step, v), nil
}

// checkChange checks a step whose failure a later one would notice.
func (j Judge) checkChange(step *observed.Step, seen *Observation, v view, awaitsChange bool) error {
	e, page := step.Learned, v.Snapshot
	// A page that has moved is still the right one if it shows what it showed.
	if !v.atAddress && (skill.SamePlace(step.From, page.URL) || !j.said(e.Shows, v.fresh)) {
		return wrongAddress(step, v)
	}
	textChanged := v.navigated || e.Address != nil || !slices.Equal(step.Before.Texts, page.Texts)
	switch {
	case !awaitsChange:
	case step.NextHas(skill.Outputs) && !v.overdue && (!textChanged || slices.ContainsFunc(v.fresh, func(t observed.Text) bool { return skill.InProgress(t.Text) })):
		return wait.Briefly("the page to show the new value") // it may also be the same as before
	case step.Has(skill.Submits) && !textChanged && page.Mutations == step.Before.Mutations && !seen.Activity.Requested():
		return wait.For(say.Textf("the page to change"), run.EffectMissing, "The step changed nothing on the page, as it did when it was taught.").Advise(run.TeachAgain)
	}
	return nil
}

func (j Judge) refreshed(step *observed.Step, v view) *skill.Effect {
	e := *step.Learned
	if !v.atAddress {
		e.Address = new(j.Blanker.Path(v.URL, step.From))
	}
	if len(e.Notices) > 0 && !j.said(e.Notices, slices.Concat(notices(v.Texts), v.fresh)) {
		e.Notices = j.phrases(slices.DeleteFunc(notices(v.fresh), j.alarming), maxLearned)
	}
	return &e
}

// view is a page after a step, set against how it was before.
type view struct {
	observed.Snapshot
	fresh                         []observed.Text
	navigated, atAddress, overdue bool
}

func wrongAddress(step *observed.Step, v view) *wait.Pending {
	return wait.For(say.Textf("the address %s", step.Learned.Address.Pattern), run.EffectMissing, "The step led to %s, and not to %s as it did when it was taught.",
		observed.WithoutQuery(v.URL), step.Learned.Address.Pattern).Advise(run.TeachAgain)
}

// confirm decides whether a step that matters has worked. A site that answers 200 may still have refused.
func (j Judge) confirm(step *observed.Step, seen *Observation, v view) error {
	e := step.Learned
	freshNotices := notices(v.fresh)
	// A notice that was there before the step says nothing, unless the page has been loaded anew.
	current := v.fresh
	if v.navigated {
		current = append(notices(v.Texts), current...)
	}
	confirmed := j.said(e.Notices, current)
	for _, alarm := range j.alarms(e, freshNotices) {
		if !confirmed || alarm.Kind == observed.ErrorText {
			return refusal(step, alarm)
		}
	}
	if confirmed {
		return nil
	}
	if e.Wrote() && skill.AlarmingAddress(v.URL) && !skill.AlarmingAddress(step.From) {
		return run.Fail(run.WriteRefused, "The site led to an address that reports an error: %s", skill.CleanURL(v.URL))
	}
	if v.Password && e.Guest && !e.GuestAfter && (v.navigated || v.overdue) {
		return wait.For(say.Textf("the sign-in to be accepted"), run.WriteRefused, "The site still asks to sign in, so it did not accept the credentials.")
	}
	// What has gone unexplained: a notice that teaching did not see, and plain text that reads like a refusal.
	strange := slices.DeleteFunc(freshNotices, func(t observed.Text) bool {
		return j.said(e.Warnings, []observed.Text{t}) || len(e.Notices) == 0 && (t.Kind == observed.NoticeText || skill.Reassuring(t.Text))
	})
	shown := j.said(e.Shows, v.fresh) || len(v.fresh) <= fewTexts && anyPair(e.Shows, v.fresh, func(phrase, text string) bool {
		return skill.Reassuring(phrase) && j.Blanker.Rewords(phrase, text)
	})
	if v.atAddress && anyPair(e.Notices, strange, j.Blanker.Rewords) {
		return nil
	}
	worked, err := j.otherEvidence(step, seen, v, shown)
	alarms := j.alarms(e, v.fresh)
	// Other people's words on a full page may sound alarming, so they count only if little else is new or the evidence is thin.
	alarmed := len(alarms) > 0 && (!worked || !shown && !e.Removes || len(v.fresh) <= fewTexts)
	switch {
	case err != nil:
		return err
	case worked && len(strange) == 0 && !alarmed:
		return nil
	case len(v.Invalid) > len(step.Before.Invalid) && !e.Wrote():
		return &wait.Pending{What: say.Textf("the form to be accepted"), Otherwise: invalidField(v.Snapshot)}
	case alarmed:
		return &wait.Pending{What: say.Textf("the confirmation"), Otherwise: refusal(step, alarms[0])}
	case len(strange) > 0:
		return wait.For(say.Textf("the confirmation"), run.EffectMissing, "The page says “%s”, which is not the confirmation that it gave when it was taught.", strange[0].Text).Advise(run.TeachAgain)
	case !v.atAddress:
		return wrongAddress(step, v)
	}
	expected := say.Textf("the change that it showed when it was taught")
	if phrases := slices.Concat(e.Notices, e.Shows); len(phrases) > 0 {
		expected = say.Textf("“%s”", step.Values.Fill(phrases[0]))
	}
	if len(e.Notices)+len(e.Shows) == 0 && j.showsUntaughtWords(step, v) {
		return wait.For(say.Textf("the confirmation"), run.EffectMissing, "The page says “%s”, where it said nothing when it was taught.", v.fresh[0].Text).Advise(run.TeachAgain)
	}
	return wait.For(say.Textf("the confirmation"), run.EffectMissing, "The page did not show %s.", expected).Advise(run.TeachAgain)
}

// otherEvidence reports whether a step has worked, going by anything but a notice.
func (j Judge) otherEvidence(step *observed.Step, seen *Observation, v view, shown bool) (bool, error) {
	e := step.Learned
	switch {
	case !v.atAddress:
		return shown && len(e.Notices) == 0 && skill.HasSlot(e.Shows[0]) && e.Redirects && !skill.SamePlace(step.From, v.URL), nil
	case len(e.Notices) > 0:
		// The notice may have been dropped from a page that only success leads to, or still stand from an earlier step.
		return v.overdue && (e.Redirects && (shown || len(e.Shows) == 0 && !j.saysOtherwise(v)) || j.said(e.Notices, notices(v.Texts)) && e.Wrote()), nil
	case shown:
		return true, nil
	case e.Redirects:
		return len(e.Shows) == 0 || v.overdue && !j.saysOtherwise(v), nil
	case e.Toggles != "" || e.Downloads || e.ClosesTab || len(e.Dialogs) > 0 && e.Dialogs[len(e.Dialogs)-1].Type == "alert":
		return true, nil
	case e.Removes && seen.Element == nil:
		return false, NeedsElement
	case e.Removes:
		// Any error page lacks the target too, so on a page with other words to show, those must have had their time.
		return (seen.Element.Gone || seen.Element.Hidden) && (len(e.Shows) == 0 || v.overdue && (e.Address == nil || !step.Final())), nil
	case len(e.Shows) == 0 && j.showsUntaughtWords(step, v):
		return false, nil
	case len(e.Shows) == 0 && !e.Changes && e.Wrote() && seen.Drawn == nil:
		return false, NeedsDrawn
	case len(e.Shows) == 0:
		// Teaching saw nothing to look for. The page gets its usual time to complain.
		return !e.Changes && e.Wrote() && *seen.Drawn || e.Changes && !slices.Equal(step.Before.Texts, v.Texts) || !e.Changes && !e.Wrote() || v.overdue && e.Wrote(), nil
	}
	return false, nil
}

// saysOtherwise reports whether a page that lacks the taught words has only a few others, none of them of success. They may be a refusal in any language.
func (j Judge) saysOtherwise(v view) bool {
	return len(v.fresh) <= fewTexts && !slices.ContainsFunc(v.fresh, j.reassuring) &&
		slices.ContainsFunc(v.fresh, func(t observed.Text) bool { return t.Kind == "" && !j.Values.AppearIn(t.Text) })
}

// showsUntaughtWords reports whether a page that stayed just as it was after the taught write now has new words, none of them of success.
func (j Judge) showsUntaughtWords(step *observed.Step, v view) bool {
	e := step.Learned
	if !e.Wrote() || e.Changes || e.Navigates || e.SettlesMS > 0 || slices.ContainsFunc(v.fresh, j.reassuring) {
		return false
	}
	return slices.ContainsFunc(v.fresh, func(t observed.Text) bool {
		return (t.Kind == "" || t.IsNotice()) && !skill.InProgress(t.Text) && !j.Values.AppearIn(t.Text) &&
			!slices.ContainsFunc(step.Before.Texts, func(old observed.Text) bool { return sameWords(old, t) })
	})
}

func refusal(step *observed.Step, alarm observed.Text) *run.Failure {
	if step.Learned.Wrote() {
		return run.Fail(run.WriteRefused, "The site says: “%s”", alarm.Text)
	}
	return run.Fail(run.ValueRejected, "The page says: “%s”", alarm.Text)
}
