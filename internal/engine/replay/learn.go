package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const (
	// quiet is how long a page with no request or timer pending must stay the same to count as settled.
	quiet = 120 * time.Millisecond
	// longestUnrest is how long teaching waits for a page that never settles.
	longestUnrest = 2500 * time.Millisecond
	maxLoads      = 10
)

// settled is a page after a step has played out.
type settled struct {
	page observed.Snapshot
	// notices are the last fresh ones that were seen, since a toast may be gone again by the end.
	notices []observed.Text
	// passing are the fresh texts that last stood for a while on an idle page before it changed again, as a toast without a role does.
	passing []observed.Text
	// changedAt is when the page last changed, and restless is set if it never stopped.
	changedAt time.Time
	restless  bool
	// wordy is set if its words never stopped changing, where a clock only changes numbers.
	wordy bool
}

// settle waits for everything that a new step set off: its requests, its timers, and the changes to the page.
func (s *Session) settle(ctx context.Context, a *attempt) (settled, error) {
	end := settled{page: a.before, changedAt: a.actedAt}
	answeredAt, rewordedAt, loadingAt := time.Now(), a.actedAt, a.actedAt
	err := s.until(ctx, a, func(ctx context.Context, _ bool) error {
		s.page.Tabs.Follow(a.since)
		activity := s.page.Monitor.Since(a.since, a.el)
		own, _ := s.sortWrites(a, activity)
		// A write that its page walked away from is not the step's to wait for.
		own = slices.DeleteFunc(own, walkedAway)
		if err := s.judgeTraffic(ctx, a, activity, own); err != nil {
			answeredAt = time.Now()
			return err
		}
		page, err := s.page.Screen.Snapshot(ctx, a.el)
		if err != nil || !page.Ready {
			return cmp.Or(err, error(waitForLoad()))
		}
		if page.Busy || s.loading() {
			loadingAt = time.Now()
		}
		if page.URL != end.page.URL || !slices.Equal(page.Texts, end.page.Texts) {
			if min(time.Since(end.changedAt), time.Since(answeredAt), time.Since(loadingAt)) > 2*quiet {
				end.passing = s.freshTexts(a.before, end.page)
			}
			if end.changedAt = time.Now(); !slices.EqualFunc(page.Texts, end.page.Texts, sameWords) {
				rewordedAt = end.changedAt
			}
			if seen := notices(s.freshTexts(a.before, page)); len(seen) > 0 {
				end.notices = seen
			}
		}
		end.page = page
		busy := page.Busy || s.loading() || s.page.Tabs.PendingTimers(ctx, a.actedAt) > 0 ||
			a.step.Action == skill.Click && a.status.Downloads && len(activity.Downloads) == 0
		// Looking takes time, and a write or a page that came meanwhile has not been judged.
		since := s.page.Monitor.Since(a.since, a.el)
		if ownSince, _ := s.sortWrites(a, since); since.NavigatedAt != activity.NavigatedAt || len(slices.DeleteFunc(ownSince, walkedAway)) != len(own) {
			answeredAt = time.Now()
		}
		end.restless = time.Since(end.changedAt) < 2*lull && time.Since(answeredAt) > longestUnrest
		end.wordy = end.restless && time.Since(rewordedAt) < longestUnrest/2
		if time.Since(answeredAt) > longestUnrest || !busy && min(time.Since(end.changedAt), time.Since(answeredAt)) > quiet {
			return nil
		}
		return waitForSite(say.Textf("the page to settle"), run.SiteUnreachable, "The page never settled.")
	})
	return end, err
}

func walkedAway(r observed.Request) bool { return r.Ended && r.Status == 0 && r.Error == "" }

// judgeTraffic checks what the hooks decided, and then a step's writes, page loads and downloads.
func (s *Session) judgeTraffic(ctx context.Context, a *attempt, activity observed.Activity, writes []observed.Request) error {
	if stopped, _ := s.verdicts(a); stopped != nil {
		return stopped
	}
	for _, r := range writes {
		err := s.judgeWrite(r)
		if err != nil && r.Status >= http.StatusBadRequest {
			return s.withSitesWords(ctx, a, err)
		}
		if err != nil {
			return err
		}
	}
	for _, r := range activity.Requests {
		if r.Kind == observed.Document && r.Top && r.OnlyReads() && !r.Held {
			if err := s.judgeLoad(ctx, a, r); err != nil {
				return err
			}
		}
	}
	return judgeDownloads(activity.Downloads)
}

// withSitesWords adds to a refusal what the page says about it, which takes a moment to be drawn.
func (s *Session) withSitesWords(ctx context.Context, a *attempt, err error) error {
	failure := run.AsFailure(err)
	if failure == nil || failure.Reason != run.WriteRefused && failure.Reason != run.WriteUnanswered {
		return err
	}
	for began := time.Now(); time.Since(began) < lull && s.page.Pause(ctx, longestPause) == nil; {
		page := s.Glance(ctx, a.el)
		fresh := s.freshTexts(a.before, page)
		if words := append(notices(fresh), s.alarms(&skill.Effect{}, fresh)...); len(words) > 0 {
			failure.Addf("It says: “%s”", words[0].Text)
			break
		}
	}
	return failure
}

// learn watches a new step play out and keeps its effect in a.seen.
func (s *Session) learn(ctx context.Context, a *attempt) error {
	end, err := s.settle(ctx, a)
	if err != nil {
		return err
	}
	e, activity := &a.seen, s.page.Monitor.Since(a.since, a.el)
	fresh := s.freshTexts(a.before, end.page)
	e.Guest, e.GuestAfter = a.before.Guest, end.page.Guest
	e.Navigates, e.OpensTab, e.ClosesTab = activity.Navigated, activity.TabOpened && s.page.Tabs.Follow(a.since), activity.TabClosed
	e.Downloads = len(activity.Downloads) > 0
	e.Changes = !end.restless && !slices.Equal(a.before.Texts, end.page.Texts)
	e.SettlesMS = int(end.changedAt.Sub(a.actedAt).Milliseconds())
	e.Notices = s.phrases(slices.DeleteFunc(slices.Clone(end.notices), s.alarming), maxLearned)
	e.Warnings = s.phrases(s.alarms(&skill.Effect{}, slices.Concat(end.notices, notices(end.page.Texts), fresh)), 4*maxLearned)
	e.Shows = s.telling(a.before, fresh, end)
	for _, dialog := range activity.Dialogs {
		e.Dialogs = append(e.Dialogs, skill.Dialog{Type: dialog.Type, Message: s.blanker.Phrase(dialog.Message)})
		a.report = append(a.report, fmt.Sprintf("a %s dialog said “%s”", dialog.Type, dialog.Message))
	}
	// Only now is it known whether a doubtful request was the step's work.
	own, _ := s.sortWrites(a, activity)
	for _, r := range own {
		if r.Status >= 400 {
			return s.judgeWrite(r)
		}
	}
	s.learnRequests(a, activity, end)
	if e.Wrote() && !e.Navigates && !end.restless && len(e.Notices)+len(e.Shows) == 0 && len(end.passing) <= sparse {
		// Words that came and went are then the only sign of how the site took the write.
		e.Shows = s.phrases(slices.DeleteFunc(end.passing, func(t observed.Text) bool { return t.Kind != "" || s.alarming(t) }), maxLearned)
	}
	if err := s.learnElement(ctx, a); err != nil {
		return err
	}
	e.Popup = s.isPopup(a)
	a.inert = end.page.Mutations == a.before.Mutations && len(activity.Requests) == 0 && !e.Changes && !e.Navigates && e.Toggles == "" && len(e.Dialogs) == 0 && !e.Downloads
	if a.index < 0 {
		return nil
	}
	for _, notice := range end.notices {
		a.report = append(a.report, "the page said “"+notice.Text+"”")
	}
	return s.judgeLesson(a, end)
}

func (s *Session) learnRequests(a *attempt, activity observed.Activity, end settled) {
	e := &a.seen
	typed := []string{}
	for _, entry := range s.entered {
		if entry.step.Action == skill.Fill {
			typed = append(typed, entry.step.Value)
		}
	}
	own, aside := s.sortWrites(a, activity)
	for i, r := range append(own, aside...) {
		write := s.blanker.Write(r.Request, a.from, typed)
		if write.Incidental = i >= len(own) || walkedAway(r); write.Incidental {
			write.Carries = nil
		}
		write.Ends = r.Kind == observed.Data && r.Ended
		// How often a call is repeated depends on the data, so it is learned once.
		if !slices.ContainsFunc(e.Writes, func(w skill.Write) bool {
			return w.String() == write.String() && w.Intent == write.Intent && slices.Equal(w.Fields, write.Fields)
		}) {
			e.Writes = append(e.Writes, write)
		}
	}
	for _, r := range activity.Requests {
		if r.Kind != observed.Data || !r.OnlyReads() || r.Polling || r.IsBeacon() {
			continue
		}
		if !r.Ended { // a long poll or a stream
			s.background[s.signature(r)] = true
		} else if path := s.blanker.Path(r.URL, a.from); r.Status/100 == 2 && sameSite(r.URL, end.page.URL) && len(e.Loads) < maxLoads && !slices.Contains(e.Loads, path) {
			e.Loads = append(e.Loads, path)
			e.SettlesMS = max(e.SettlesMS, int(r.Started.Sub(a.actedAt).Milliseconds()))
		}
	}
	if a.step.Action != skill.Navigate && !skill.SamePlace(a.from, end.page.URL) {
		e.Address = new(s.blanker.Path(end.page.URL, a.from))
		e.Redirects = !slices.ContainsFunc(own, func(r observed.Request) bool { return skill.SamePlace(r.URL, end.page.URL) })
	}
}

func (s *Session) learnElement(ctx context.Context, a *attempt) error {
	if a.el == nil || a.step.Action != skill.Click && a.step.Action != skill.Press {
		return nil
	}
	if a.status.Asks != "" && a.seen.Wrote() {
		a.seen.Asks = s.blanker.Phrase(a.status.Asks)
	}
	status, err := s.statusOf(ctx, a.el, a.step.Target)
	if err != nil && !errors.Is(err, browser.ErrStale) {
		return err
	}
	if a.seen.Removes = status.Gone || status.Hidden; !a.seen.Removes && status.Toggle != a.status.Toggle {
		a.seen.Toggles = status.Toggle
	}
	a.seen.Unfolds = a.step.Action == skill.Click && status.Unfolded && !a.status.Unfolded && !a.seen.Wrote() && !a.seen.Navigates
	return nil
}

// judgeLesson fails a new step that plainly did not work, so that a refusal is never learned as the way things go.
func (s *Session) judgeLesson(a *attempt, end settled) error {
	if a.step.Action != skill.Click && a.step.Action != skill.Press || a.followedBy(skill.Expect) {
		return nil // an expect step is the teacher's own word on what success looks like
	}
	submits := a.step.Target != nil && a.step.Target.Described() && a.step.Target.Hints.Type == "submit" && a.step.Target.Hints.Form != "" || a.step.Key == "Enter"
	if !a.seen.Wrote() && !a.seen.Navigates && submits && len(end.page.Invalid) > 0 {
		return invalidField(end.page)
	}
	refusals := s.alarms(&skill.Effect{}, end.notices)
	if len(refusals) > 0 && len(a.seen.Notices) == 0 && (a.seen.Wrote() || submits && a.final()) {
		return run.Fail(run.WriteRefused, "The site says: “%s” If that is how this task succeeds, follow the step with an expect step.", refusals[0].Text)
	}
	if a.seen.Wrote() && s.options.SignedIn && end.page.Password && !a.before.Guest {
		return s.signedOutFailure()
	}
	return nil
}

func invalidField(page observed.Snapshot) *run.Failure {
	field := page.Invalid[0]
	if field.Empty {
		return run.Fail(run.WriteNotSent, "The form was not sent, because it needs “%s”, which no step fills.", field.Name).Advise("Teach the task again with that field.")
	}
	return run.Fail(run.ValueRejected, "The form was not sent, because it rejects the value in “%s”. %s", field.Name, field.Message)
}
