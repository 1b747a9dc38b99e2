package replay

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"rote/internal/browser"
	"rote/internal/run"
	"rote/internal/skill"
	"rote/internal/tracker"
)

// signature is what a request has in common with its repeats.
func (s *Session) signature(r browser.Request) string {
	return fmt.Sprint(r.Method, skill.Loose(withoutQuery(r.URL)), r.Operation(), slices.Sorted(maps.Keys(r.Fields)))
}

// noteBackground remembers what the page has sent while no step was acting.
func (s *Session) noteBackground() {
	for _, r := range s.page.Since(s.observed, nil).Requests {
		if r.Kind == browser.Data {
			s.background[s.signature(r)] = true
		}
	}
}

func isWrite(r browser.Request) bool {
	return !r.Held && !r.OnlyReads() && (r.Kind == browser.Document || !r.IsBeacon())
}

// sortWrites separates the writes that are a new step's work from those that merely came with it.
func (s *Session) sortWrites(a *attempt, activity browser.Activity) (own, aside []browser.Request) {
	var doubtful []browser.Request
	for _, r := range activity.Requests {
		switch {
		case !isWrite(r):
		case a.index < 0 || !a.step.Action.Productive():
			aside = append(aside, r)
		case r.Kind == browser.Document:
			own = append(own, r)
		case r.Polling || s.background[s.signature(r)] || activity.NavigatedAt != 0 && r.At > activity.NavigatedAt:
			aside = append(aside, r)
		case r.MayBeBeacon() || !sameSite(r.URL, a.from) && !sameSite(r.URL, a.status.Origin):
			doubtful = append(doubtful, r)
		default:
			own = append(own, r)
		}
	}
	// What looks like a report is the step's work after all if it sent nothing else, and the page has something to show for it.
	if len(own) == 0 && (a.step.Action == skill.Click || a.step.Action == skill.Press) && !activity.Navigated && len(a.seen.Notices) > 0 {
		return doubtful, aside
	}
	return own, append(aside, doubtful...)
}

func sameSite(a, b string) bool {
	site := func(address string) string {
		name, _, _ := strings.Cut(skill.HostOf(address), ":")
		if domain, err := publicsuffix.EffectiveTLDPlusOne(name); err == nil {
			return domain
		}
		return name
	}
	return site(a) == site(b)
}

// judgeWrite checks that a write has ended in a 2xx.
func (s *Session) judgeWrite(r browser.Request) error {
	if failure := s.unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status == http.StatusUnauthorized:
		return run.Fail(run.SignedOut, "The site answered %s with 401, so the run was not signed in.", describeRequest(r))
	case r.Status >= 400:
		return run.Fail(run.WriteRefused, "The site answered %s with %d.", describeRequest(r), r.Status)
	case r.Status/100 == 2, r.Status/100 == 3 && r.Ended: // a request whose body the page never reads does not end
		return nil
	case r.Ended:
		return run.Fail(run.WriteUnanswered, "The page moved on before %s was answered. It may have landed, so check the site before running this again.", describeRequest(r))
	}
	return waitForSite("the site to answer "+describeRequest(r), run.WriteUnanswered,
		"The site did not answer %s in time. It may have landed, so check the site before running this again.", describeRequest(r))
}

// account records a step's writes and downloads, and reports whether the site accepted a write.
func (s *Session) account(a *attempt, failed bool) (accepted bool) {
	if !a.acted {
		return false
	}
	activity := s.page.Since(a.since, a.el)
	s.observed = s.page.Now()
	writes, _ := s.sortWrites(a, activity)
	if a.learned != nil {
		writes = slices.DeleteFunc(slices.Clone(activity.Requests), func(r browser.Request) bool {
			known := slices.IndexFunc(a.learned.Writes, func(w skill.Write) bool { return !w.Aside && s.sameCall(w, r, a.step, a.from) })
			// After a failure, an unknown write may be the one that mattered.
			return !isWrite(r) || known < 0 && (!failed || slices.ContainsFunc(a.learned.Writes, func(w skill.Write) bool { return s.sameCall(w, r, a.step, a.from) }) ||
				!slices.ContainsFunc(writes, func(own browser.Request) bool { return own.At == r.At }))
		})
	}
	for i, r := range writes {
		write := run.Write{Step: a.index, Method: r.Method, URL: withoutQuery(r.URL), Status: r.Status}
		name, answer := "unanswered", "got no answer"
		if r.Status != 0 {
			name, answer = "refused", fmt.Sprintf("was answered %d", r.Status)
		}
		if r.Status/100 == 2 || r.Status/100 == 3 {
			name, accepted = "accepted", true
		}
		s.writes, a.report = append(s.writes, write), append(a.report, describeRequest(r)+" "+answer)
		a.traffic = append(a.traffic, a.event(tracker.Write, name, describeRequest(r)+" "+answer+"."))
		if i == 0 && r.Status/100 != 4 && a.step.Action != skill.Fill {
			s.mu.Lock()
			s.gate.sent = append(s.gate.sent, r.Request)
			s.mu.Unlock()
		}
	}
	s.collect(a, activity.Downloads)
	return accepted
}

func (s *Session) collect(a *attempt, downloads []browser.Download) {
	for _, download := range downloads {
		if data, err := s.page.Collect(download); err == nil && download.Ended && !download.Failed {
			s.downloads = append(s.downloads, run.File{Kind: run.Download, Name: s.options.Masker.Mask(download.Name), Size: len(data), Data: data})
			a.report = append(a.report, "downloaded "+download.Name)
			a.traffic = append(a.traffic, a.event(tracker.Download, "", fmt.Sprintf("Kept “%s” (%d bytes).", download.Name, len(data))))
		}
	}
}

func judgeDownloads(downloads []browser.Download) error {
	for _, download := range downloads {
		switch {
		case download.TooLarge:
			return run.Fail(run.TooLarge, "“%s” is over the limit of %d downloads of %d MB each.", download.Name, browser.MaxDownloads, browser.MaxDownloadBytes>>20)
		case download.Failed:
			return run.Fail(run.SiteUnreachable, "The download of “%s” broke off.", download.Name)
		case !download.Ended:
			return waitForSite("the download to finish", run.SiteUnreachable, "The download of “%s” did not finish in time.", download.Name)
		}
	}
	return nil
}
