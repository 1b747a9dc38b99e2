package evidence

import (
	"errors"
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// CheckActivity checks that a learned step has caused the requests, dialogs, tabs and downloads that it did when it was taught.
// CheckPage comes after it.
func (j Judge) CheckActivity(step *observed.Step, seen *Observation) error {
	if seen.Stopped != nil {
		return seen.Stopped
	}
	if err := j.notePassing(step, seen); err != nil {
		return err
	}
	sent, unsent := j.matchWrites(step, seen.Activity)
	if err := j.CheckAnswers(step, seen, sent); err != nil {
		return err
	}
	if err := j.checkAccepted(step, seen, sent); err != nil {
		return err
	}
	if err := j.checkUntaught(step, seen); err != nil {
		return err
	}
	if unsent != nil && (!step.MayGoUnsent() || j.withinExpectedDuration(step, seen)) {
		return j.notSent(step, seen, unsent)
	}
	if err := j.awaitResult(step, seen, sent); err != nil {
		return err
	}
	if err := j.awaitLoads(step, seen); err != nil {
		return err
	}
	if err := j.awaitRedrawing(step, seen); err != nil {
		return err
	}
	if err := j.awaitBrowser(step, seen); err != nil {
		return err
	}
	return awaitTakenIn(step, seen, sent)
}

// awaitTakenIn waits for a page to act on the answer to a write. Many show the change at once, and undo it if the answer is a refusal.
func awaitTakenIn(step *observed.Step, seen *Observation, sent []observed.Request) error {
	if seen.Last || len(sent) == 0 || seen.Activity.Navigated || !step.MustWrite() {
		return nil
	}
	ignoresAnswer := slices.ContainsFunc(step.Learned.Writes, func(w skill.Write) bool { return w.Required() && !w.Ends })
	switch {
	case !ignoresAnswer && slices.ContainsFunc(sent, func(r observed.Request) bool { return !r.Ended }):
	case seen.Drawn == nil:
		return NeedsDrawn
	case *seen.Drawn:
		return nil
	}
	return wait.Briefly("the page to take in the answer")
}

// checkUntaught checks a write by a step that sent none when it was taught, since that write may now be what does the step's work.
func (j Judge) checkUntaught(step *observed.Step, seen *Observation) error {
	if step.Learned.Wrote() || step.Has(skill.Types) {
		return nil
	}
	for _, r := range j.Sorter.Awaited(step, seen.Activity) {
		if failure := refusedByProtocol(r); failure != nil {
			return Unexplained{failure}
		}
		err := checkWrite(r)
		if waiting, unanswered := errors.AsType[*wait.Pending](err); unanswered {
			if seen.Last {
				continue // a long poll
			}
			waiting.OnSite = false
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// matchWrites returns the requests that are the step's learned writes, and a learned write that none of them is.
func (j Judge) matchWrites(step *observed.Step, activity observed.Activity) (sent []observed.Request, unsent *skill.Write) {
	for i, write := range step.Learned.Writes {
		if !write.Required() {
			continue
		}
		count := len(sent)
		for _, r := range activity.Requests {
			if j.Sorter.Matches(step, write, r) {
				sent = append(sent, r)
			}
		}
		if len(sent) == count && unsent == nil {
			unsent = &step.Learned.Writes[i]
		}
	}
	if unsent != nil && step.Corrected { // any write may stand for the learned one
		if own, _ := j.Sorter.Sort(step, activity); len(own) > 0 {
			return own, nil
		}
	}
	return sent, unsent
}

func (j Judge) notSent(step *observed.Step, seen *Observation, write *skill.Write) error {
	waiting := wait.For(say.Textf("%s to be sent", write.Words()), run.WriteNotSent, "The step did not send %s, as it did when it was taught.", write.Words()).Advise(run.TeachAgain)
	// A write that the page sent late in teaching gets its usual time from then on.
	waiting.OnSite = seen.Held == nil && seen.Elapsed < time.Duration(step.Learned.SettlesMS)*time.Millisecond
	if !seen.Last && j.withinExpectedDuration(step, seen) || seen.Activity.Navigated && seen.Loading {
		return waiting
	}
	if seen.Page == nil {
		return NeedsPage
	}
	page := *seen.Page
	switch said := j.NewlySaid(step, page); {
	case seen.Held != nil:
		waiting.Otherwise = seen.Held
	case len(page.Invalid) > 0:
		waiting.Otherwise = invalidField(page)
	case said != "":
		waiting.Otherwise.Addf("The page says: “%s”", said)
	}
	return waiting
}

// awaitLoads waits for the data that the step fetched in teaching, so that the next step does not work on what it replaces.
func (j Judge) awaitLoads(step *observed.Step, seen *Observation) error {
	for _, path := range step.Learned.Loads {
		started := false
		for _, r := range seen.Activity.Requests {
			if !fetchesContent(r) || !path.Matches(j.Blanker.Fold(r.URL), j.Blanker.Fold(step.From)) {
				continue
			}
			if step.NextHas(skill.Outputs) && (r.Status >= 400 || r.Ended && r.Error != "") {
				return run.Fail(run.SiteUnreachable, "The page could not load %s, so what it shows may be out of date.", observed.WithoutQuery(r.URL))
			}
			if !r.Ended && r.Status < 400 && !started { // a page need not read the body of an error, which then never ends
				return wait.ForSite(say.Textf("%s to load", path.Pattern), run.SiteUnreachable, "%s did not answer in time.", observed.WithoutQuery(r.URL)).Advise(run.CheckSiteUp)
			}
			started = true
		}
		if !started && !seen.Last && j.withinExpectedDuration(step, seen) {
			return wait.Briefly("%s to be fetched", path.Pattern)
		}
	}
	return nil
}

func fetchesContent(r observed.Request) bool {
	return r.Kind == observed.Data && r.OnlyReads() || isFrameLoad(r)
}

// awaitRedrawing waits for a POST that a choice or a click sent in teaching, and whose answer the page took in, as a form
// does that is drawn anew for each choice. It is no required write, so the step goes on without it if it does not come at once.
func (j Judge) awaitRedrawing(step *observed.Step, seen *Observation) error {
	const promptly = time.Second
	if seen.Last || step.Has(skill.Types) || step.Final() || seen.Activity.Navigated {
		return nil
	}
	mayYetCome := seen.Activity.Undecided || seen.Elapsed < promptly && j.withinExpectedDuration(step, seen)
	for _, write := range step.Learned.Writes {
		if !write.Ends || write.Class != skill.ClassDraft && write.Class != skill.ClassRead {
			continue
		}
		at := slices.IndexFunc(seen.Activity.Requests, func(r observed.Request) bool { return j.Sorter.WasSentAs(write, r) })
		switch {
		case at < 0 && mayYetCome:
			return wait.Briefly("%s to be sent", write.Words())
		case at >= 0 && !seen.Activity.Requests[at].Ended && seen.Activity.Requests[at].Status < 400:
			return wait.Briefly("the answer to %s", write.Words())
		}
	}
	return nil
}

// awaitBrowser waits for the dialogs, tabs, downloads and page loads that the step caused in teaching.
func (j Judge) awaitBrowser(step *observed.Step, seen *Observation) error {
	e, activity := step.Learned, seen.Activity
	missing := func(format string, args ...any) error {
		what := say.Textf(format, args...)
		return wait.For(what, run.EffectMissing, "The step was done, but Rote waited in vain for %s.", what).Advise(run.TeachAgain)
	}
	for _, dialog := range e.Dialogs {
		// A question that is no longer asked does no harm, as long as the learned write went through.
		if (dialog.Type == "alert" || !e.Wrote()) && !slices.ContainsFunc(activity.Dialogs, func(d observed.Dialog) bool { return d.Type == dialog.Type }) {
			return missing("the dialog “%s”", step.Values.Fill(dialog.Message))
		}
	}
	moved := activity.Navigated || seen.FollowedTab || activity.TabClosed || !skill.SamePlace(step.From, seen.URL)
	switch {
	case e.Downloads && len(activity.Downloads) == 0:
		return missing("a download")
	case e.ClosesTab && !activity.TabClosed:
		return missing("the tab to close")
	case e.OpensTab && !moved:
		return missing("a new tab")
	case e.Navigates && !moved && !step.Has(skill.TakesAddress) && (!e.Wrote() || j.withinExpectedDuration(step, seen) || pageIsOnItsWay(activity)):
		return missing("the next page")
	}
	return nil
}

func pageIsOnItsWay(activity observed.Activity) bool {
	return slices.ContainsFunc(activity.Requests, func(r observed.Request) bool { return r.LoadsPage() && !r.Ended })
}
