package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// verify waits for a learned step to do what it did when it was taught.
func (s *Session) verify(ctx context.Context, a *attempt) error {
	e := a.learned
	var calmSince time.Time
	return s.until(ctx, a, func(ctx context.Context, last bool) error {
		activity := s.page.Monitor.Since(a.since, a.el)
		// A link may have begun to open in a new tab, or have stopped doing so.
		followed := (e.OpensTab || e.Navigates && !activity.Navigated) && s.page.Tabs.Follow(a.since)
		if followed {
			activity = s.page.Monitor.Since(a.since, a.el)
		}
		sent, unsent := s.matchWrites(a, activity)
		if err := s.judgeTraffic(ctx, a, activity, sent); err != nil {
			return err
		}
		if err := s.judgeUntaught(a, activity, last); err != nil {
			return err
		}
		if unsent != nil && (!s.mayGoUnsent(a) || s.withinHabit(a)) {
			return s.notSent(ctx, a, activity, unsent, last)
		}
		if !last && s.mayTakeBack(ctx, a, sent) {
			return &pending{what: say.Textf("the page to take in the answer")}
		}
		if err := s.awaitLoads(a, activity, last); err != nil {
			return err
		}
		if err := s.awaitBrowser(a, activity, followed); err != nil {
			return err
		}
		if calmSince.IsZero() || s.loading() {
			calmSince = time.Now()
		}
		// What a page only does sometimes is waited for about as long as it took in teaching.
		overdue := last || time.Since(calmSince) > lull && !s.withinHabit(a)
		return s.judgePage(ctx, a, activity, overdue)
	})
}

// judgeUntaught checks a write by a step that sent none when it was taught, since that write may now be what does the step's work.
func (s *Session) judgeUntaught(a *attempt, activity observed.Activity, last bool) error {
	if a.learned.Wrote() || a.step.Action == skill.Fill {
		return nil
	}
	own, _ := s.sortWrites(a, activity)
	for _, r := range slices.DeleteFunc(own, walkedAway) {
		err := s.judgeWrite(r)
		if waiting, unanswered := errors.AsType[*pending](err); unanswered {
			if last {
				continue // a long poll
			}
			waiting.onSite = false
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayTakeBack reports whether a page that gives no confirmation has yet to act on the answer to a write.
// Such a page often shows the change at once, and undoes it if the answer's body is a refusal.
func (s *Session) mayTakeBack(ctx context.Context, a *attempt, sent []observed.Request) bool {
	e := a.learned
	if len(sent) == 0 || len(e.Notices) > 0 || e.Navigates || !e.Changes || slices.ContainsFunc(e.Writes, func(w skill.Write) bool { return !w.Incidental && !w.Ends }) {
		return false
	}
	return slices.ContainsFunc(sent, func(r observed.Request) bool { return !r.Ended }) || !s.drawnSince(ctx, a)
}

// withinHabit reports whether the step is still within the time in which, when taught, the page kept changing.
func (s *Session) withinHabit(a *attempt) bool {
	return time.Since(a.actedAt) < min(2*time.Duration(a.learned.SettlesMS)*time.Millisecond+quiet, s.options.StepTimeout)
}

// mayGoUnsent reports whether a step's write was only a by-product of typing, such as a validation, before the real one.
func (s *Session) mayGoUnsent(a *attempt) bool {
	return a.learned.Popup || a.step.Action == skill.Fill && slices.ContainsFunc(a.rest, func(later skill.Step) bool { return later.Effect.Wrote() && later.Action != skill.Fill })
}

// matchWrites returns the requests that are the step's learned writes, and a learned write that none of them is.
func (s *Session) matchWrites(a *attempt, activity observed.Activity) (sent []observed.Request, unsent *skill.Write) {
	for i, write := range a.learned.Writes {
		if write.Incidental {
			continue
		}
		count := len(sent)
		for _, r := range activity.Requests {
			if s.isWriteOf(a, write, r) {
				sent = append(sent, r)
			}
		}
		if len(sent) == count && unsent == nil {
			unsent = &a.learned.Writes[i]
		}
	}
	if unsent != nil && a.corrected { // any write may stand for the learned one
		if own, _ := s.sortWrites(a, activity); len(own) > 0 {
			return own, nil
		}
	}
	return sent, unsent
}

func (s *Session) notSent(ctx context.Context, a *attempt, activity observed.Activity, write *skill.Write, last bool) error {
	waiting := waitFor(say.Textf("%s to be sent", write.Words()), run.WriteNotSent, "The step did not send %s, as it did when it was taught.", write.Words()).advise(teachAgain)
	if !last && s.withinHabit(a) || activity.Navigated && s.loading() {
		return waiting
	}
	if _, held := s.verdicts(a); held != nil {
		waiting.otherwise = held
	}
	page, err := s.page.Screen.Snapshot(ctx, a.el)
	if err != nil {
		return err
	}
	if len(page.Invalid) > 0 {
		waiting.otherwise = invalidField(page)
	} else if refusals := s.alarms(a.learned, notices(s.freshTexts(a.before, page))); len(refusals) > 0 {
		waiting.otherwise.Addf("The page says: “%s”", refusals[0].Text)
	}
	return waiting
}

// awaitLoads waits for the data that the step fetched in teaching, so that the next step does not work on what it replaces.
func (s *Session) awaitLoads(a *attempt, activity observed.Activity, last bool) error {
	for _, path := range a.learned.Loads {
		started := false
		for _, r := range activity.Requests {
			if r.Kind != observed.Data || !r.OnlyReads() || !path.Matches(s.blanker.Fold(r.URL), s.blanker.Fold(a.from)) {
				continue
			}
			if a.followedBy(skill.Read) && r.Ended && (r.Status >= 400 || r.Error != "") {
				return run.Fail(run.SiteUnreachable, "The page could not load %s, so what it shows may be out of date.", withoutQuery(r.URL))
			}
			if !r.Ended && !started {
				return waitForSite(say.Textf("%s to load", path.Pattern), run.SiteUnreachable, "%s did not answer in time.", withoutQuery(r.URL)).advise(checkSiteUp)
			}
			started = true
		}
		if !started && !last && s.withinHabit(a) {
			return &pending{what: say.Textf("%s to be fetched", path.Pattern)}
		}
	}
	return nil
}

// awaitBrowser waits for the dialogs, tabs, downloads and page loads that the step caused in teaching.
func (s *Session) awaitBrowser(a *attempt, activity observed.Activity, followed bool) error {
	e := a.learned
	missing := func(format string, args ...any) error {
		what := say.Textf(format, args...)
		return waitFor(what, run.EffectMissing, "The step was done, but Rote waited in vain for %s.", what).advise(teachAgain)
	}
	for _, dialog := range e.Dialogs {
		// A question that is no longer asked does no harm, as long as the learned write went through.
		if (dialog.Type == "alert" || !e.Wrote()) && !slices.ContainsFunc(activity.Dialogs, func(d observed.Dialog) bool { return d.Type == dialog.Type }) {
			return missing("the dialog “%s”", s.shown().Fill(dialog.Message))
		}
	}
	moved := activity.Navigated || followed || activity.TabClosed || !skill.SamePlace(a.from, s.page.URL())
	switch {
	case e.Downloads && len(activity.Downloads) == 0:
		return missing("a download")
	case e.ClosesTab && !activity.TabClosed:
		return missing("the tab to close")
	case e.OpensTab && !moved:
		return missing("a new tab")
	case e.Navigates && !moved && a.step.Action != skill.Navigate && (!e.Wrote() || s.withinHabit(a) || slices.ContainsFunc(activity.Requests, pageOnItsWay)):
		return missing("the next page")
	}
	return nil
}

func pageOnItsWay(r observed.Request) bool { return r.Kind == observed.Document && r.Top && !r.Ended }
