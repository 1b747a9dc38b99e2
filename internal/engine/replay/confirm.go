package replay

import (
	"cmp"
	"context"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// judgePage checks what the page shows after a learned step. overdue says that it has had its usual time.
func (s *Session) judgePage(ctx context.Context, a *attempt, activity observed.Activity, overdue bool) error {
	e, action := a.learned, a.step.Action
	submits := action == skill.Click || action == skill.Press
	decisive := !e.Popup && (e.Wrote() && !s.mayGoUnsent(a) || submits && a.final())
	awaitsChange := e.Changes && (submits || a.followedBy(skill.Read)) && action != skill.Navigate
	if _, held := s.verdicts(a); held != nil && (a.healed || a.borrowed || s.withholds(a) && submits && a.final()) && !e.Wrote() {
		return held
	}
	if !decisive && !awaitsChange && e.Address == nil && e.Toggles == "" {
		return nil
	}
	page, err := s.page.Screen.Snapshot(ctx, a.el)
	if err != nil || !page.Ready {
		return cmp.Or(err, error(waitForLoad()))
	}
	v := view{Snapshot: page, fresh: s.freshTexts(a.before, page), navigated: activity.Navigated}
	v.atAddress = e.Address == nil || e.Address.Matches(s.blanker.Fold(page.URL), s.blanker.Fold(a.from)) || a.corrected && s.said(e.Shows, v.fresh)
	if page.Password && !e.GuestAfter && !e.Guest {
		return s.signedOutFailure()
	}
	if e.Toggles != "" {
		if status, err := s.statusOf(ctx, a.el, a.step.Target); err != nil || !status.Gone && status.Toggle != e.Toggles {
			return cmp.Or(err, error(waitFor(say.Textf("%s to switch", s.target(a)), run.EffectMissing, "%s did not end up in the state that it did when it was taught.", s.subject(a))))
		}
	}
	if decisive {
		if err = s.confirm(ctx, a, v, overdue); err == nil {
			s.refresh(a, v)
		}
		return err
	}
	// A page that has moved is still the right one if it shows what it showed.
	if !v.atAddress && (skill.SamePlace(a.from, page.URL) || !s.said(e.Shows, v.fresh)) {
		return s.wrongAddress(a, v)
	}
	textChanged := v.navigated || e.Address != nil || !slices.Equal(a.before.Texts, page.Texts)
	switch {
	case !awaitsChange:
	case a.followedBy(skill.Read) && !overdue && (!textChanged || slices.ContainsFunc(v.fresh, func(t observed.Text) bool { return skill.InProgress(t.Text) })):
		return &pending{what: say.Textf("the page to show the new value")} // it may also be the same as before
	case submits && !textChanged && page.Mutations == a.before.Mutations && len(activity.Requests) == 0:
		return waitFor(say.Textf("the page to change"), run.EffectMissing, "The step changed nothing on the page, as it did when it was taught.").advise(teachAgain)
	}
	return nil
}

// refresh notes a confirmation or an address that has changed harmlessly, for the revision that this run may make.
func (s *Session) refresh(a *attempt, v view) {
	e := *a.learned
	if !v.atAddress {
		e.Address = new(s.blanker.Path(v.URL, a.from))
	}
	if len(e.Notices) > 0 && !s.said(e.Notices, slices.Concat(notices(v.Texts), v.fresh)) {
		e.Notices = s.phrases(slices.DeleteFunc(notices(v.fresh), s.alarming), maxLearned)
	}
	a.refreshed = &e
}

// view is a page after a step, set against how it was before.
type view struct {
	observed.Snapshot
	fresh                []observed.Text
	navigated, atAddress bool
}

func (s *Session) wrongAddress(a *attempt, v view) *pending {
	return waitFor(say.Textf("the address %s", a.learned.Address.Pattern), run.EffectMissing, "The step led to %s, and not to %s as it did when it was taught.",
		withoutQuery(v.URL), a.learned.Address.Pattern).advise(teachAgain)
}

// confirm decides whether a step that matters has worked. A site that answers 200 may still have refused.
func (s *Session) confirm(ctx context.Context, a *attempt, v view, overdue bool) error {
	e := a.learned
	freshNotices := notices(v.fresh)
	// A notice that was there before the step says nothing, unless the page has been loaded anew.
	current := v.fresh
	if v.navigated {
		current = append(notices(v.Texts), current...)
	}
	confirmed := s.said(e.Notices, current)
	for _, alarm := range s.alarms(e, freshNotices) {
		if !confirmed || alarm.Kind == observed.ErrorText {
			return s.refusal(a, alarm)
		}
	}
	if confirmed {
		return nil
	}
	if e.Wrote() && skill.AlarmingAddress(v.URL) && !skill.AlarmingAddress(a.from) {
		return run.Fail(run.WriteRefused, "The site led to an address that reports an error: %s", skill.CleanURL(v.URL))
	}
	if v.Password && e.Guest && !e.GuestAfter && (v.navigated || overdue) {
		return waitFor(say.Textf("the sign-in to be accepted"), run.WriteRefused, "The site still asks to sign in, so it did not accept the credentials.")
	}
	// What has gone unexplained: a notice that teaching did not see, and plain text that reads like a refusal.
	strange := slices.DeleteFunc(freshNotices, func(t observed.Text) bool {
		return s.said(e.Warnings, []observed.Text{t}) || len(e.Notices) == 0 && (t.Kind == observed.NoticeText || skill.Reassuring(t.Text))
	})
	shown := s.said(e.Shows, v.fresh) || len(v.fresh) <= sparse && anyPair(e.Shows, v.fresh, func(phrase, text string) bool {
		return skill.Reassuring(phrase) && s.blanker.Rewords(phrase, text)
	})
	if v.atAddress && anyPair(e.Notices, strange, s.blanker.Rewords) {
		return nil
	}
	worked, err := s.otherEvidence(ctx, a, v, shown, overdue)
	alarms := s.alarms(e, v.fresh)
	// Other people's words on a full page may sound alarming, so they count only if little else is new or the evidence is thin.
	alarmed := len(alarms) > 0 && (!worked || !shown && !e.Removes || len(v.fresh) <= sparse)
	switch {
	case err != nil:
		return err
	case worked && len(strange) == 0 && !alarmed:
		return nil
	case len(v.Invalid) > len(a.before.Invalid) && !e.Wrote():
		return &pending{what: say.Textf("the form to be accepted"), otherwise: invalidField(v.Snapshot)}
	case alarmed:
		return &pending{what: say.Textf("the confirmation"), otherwise: s.refusal(a, alarms[0])}
	case len(strange) > 0:
		return waitFor(say.Textf("the confirmation"), run.EffectMissing, "The page says “%s”, which is not the confirmation that it gave when it was taught.", strange[0].Text).advise(teachAgain)
	case !v.atAddress:
		return s.wrongAddress(a, v)
	}
	expected := say.Textf("the change that it showed when it was taught")
	if phrases := slices.Concat(e.Notices, e.Shows); len(phrases) > 0 {
		expected = say.Textf("“%s”", s.shown().Fill(phrases[0]))
	}
	if len(e.Notices)+len(e.Shows) == 0 && s.breaksSilence(a, v) {
		return waitFor(say.Textf("the confirmation"), run.EffectMissing, "The page says “%s”, where it said nothing when it was taught.", v.fresh[0].Text).advise(teachAgain)
	}
	return waitFor(say.Textf("the confirmation"), run.EffectMissing, "The page did not show %s.", expected).advise(teachAgain)
}

// otherEvidence reports whether a step has worked, going by anything but a notice.
func (s *Session) otherEvidence(ctx context.Context, a *attempt, v view, shown, overdue bool) (bool, error) {
	e := a.learned
	switch {
	case !v.atAddress:
		return shown && len(e.Notices) == 0 && skill.HasSlot(e.Shows[0]) && e.Redirects && !skill.SamePlace(a.from, v.URL), nil
	case len(e.Notices) > 0:
		// The notice may have been dropped from a page that only success leads to, or still stand from an earlier step.
		return overdue && (e.Redirects && (shown || len(e.Shows) == 0 && !s.saysOtherwise(v)) || s.said(e.Notices, notices(v.Texts)) && e.Wrote()), nil
	case shown:
		return true, nil
	case e.Redirects:
		return len(e.Shows) == 0 || overdue && !s.saysOtherwise(v), nil
	case e.Toggles != "" || e.Downloads || e.ClosesTab || len(e.Dialogs) > 0 && e.Dialogs[len(e.Dialogs)-1].Type == "alert":
		return true, nil
	case e.Removes:
		status, err := s.statusOf(ctx, a.el, a.step.Target)
		// Any error page lacks the target too, so on a page with other words to show, those must have had their time.
		return (status.Gone || status.Hidden) && (len(e.Shows) == 0 || overdue && (e.Address == nil || !a.final())), err
	case len(e.Shows) == 0 && s.breaksSilence(a, v):
		return false, nil
	case len(e.Shows) == 0:
		// Teaching saw nothing to look for. The page gets its usual time to complain.
		return !e.Changes && e.Wrote() && s.drawnSince(ctx, a) || e.Changes && !slices.Equal(a.before.Texts, v.Texts) || !e.Changes && !e.Wrote() || overdue && e.Wrote(), nil
	}
	return false, nil
}

// saysOtherwise reports whether a page that lacks the taught words has only a few others, none of them of success. They may be a refusal in any language.
func (s *Session) saysOtherwise(v view) bool {
	return len(v.fresh) <= sparse && !slices.ContainsFunc(v.fresh, s.reassuring) &&
		slices.ContainsFunc(v.fresh, func(t observed.Text) bool { return t.Kind == "" && !s.holdsValue(t.Text) })
}

// breaksSilence reports whether a page that stayed just as it was after the taught write now has new words, none of them of success.
func (s *Session) breaksSilence(a *attempt, v view) bool {
	e := a.learned
	if !e.Wrote() || e.Changes || e.Navigates || e.SettlesMS > 0 || slices.ContainsFunc(v.fresh, s.reassuring) {
		return false
	}
	return slices.ContainsFunc(v.fresh, func(t observed.Text) bool {
		return (t.Kind == "" || t.IsNotice()) && !skill.InProgress(t.Text) && !s.holdsValue(t.Text) &&
			!slices.ContainsFunc(a.before.Texts, func(old observed.Text) bool { return sameWords(old, t) })
	})
}

// drawnSince gives the page one frame to react to an answer, and reports whether it has had it.
func (s *Session) drawnSince(ctx context.Context, a *attempt) bool {
	if a.drawn {
		return true
	}
	a.drawn = s.page.Screen.NextFrame(ctx) == nil
	return false
}

func (s *Session) refusal(a *attempt, alarm observed.Text) *run.Failure {
	if a.learned.Wrote() {
		return run.Fail(run.WriteRefused, "The site says: “%s”", alarm.Text)
	}
	return run.Fail(run.ValueRejected, "The page says: “%s”", alarm.Text)
}
