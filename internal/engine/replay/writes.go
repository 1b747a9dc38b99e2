package replay

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// signature is what a request has in common with its repeats.
func (s *Session) signature(r observed.Request) string {
	return fmt.Sprint(r.Method, skill.Loose(withoutQuery(r.URL)), r.Operation(), slices.Sorted(maps.Keys(r.Fields)))
}

func isWrite(r observed.Request) bool { return !r.Held && !r.OnlyReads() }

// sortWrites separates the writes that are a step's work from those that merely came with it.
func (s *Session) sortWrites(a *attempt, activity observed.Activity) (own, aside []observed.Request) {
	var doubtful []observed.Request
	repeats := map[string]int{}
	for _, r := range activity.Requests {
		if isWrite(r) {
			repeats[s.signature(r)]++
		}
	}
	for _, r := range activity.Requests {
		switch {
		case !isWrite(r):
		case a.index < 0 || !a.step.Action.Productive():
			aside = append(aside, r)
		case r.Kind == observed.Document || s.isLearned(a, r):
			own = append(own, r)
		case s.background[s.signature(r)] || s.isLearnedAside(a, r) || activity.NavigatedAt != 0 && r.At > activity.NavigatedAt:
			aside = append(aside, r)
		case r.Polling && repeats[s.signature(r)] > 1:
			aside = append(aside, r)
		case r.Polling || s.looksLikeReport(r) || !sameSite(r.URL, a.from) && !sameSite(r.URL, a.status.Origin):
			doubtful = append(doubtful, r)
		default:
			own = append(own, r)
		}
	}
	// What looks like polling or a report is the step's work after all if it sent nothing else, and has something to show for it.
	submits := len(own) == 0 && (a.step.Action == skill.Click || a.step.Action == skill.Press) && !activity.Navigated
	for _, r := range doubtful {
		if submits && s.mayBeWork(a, r) {
			own = append(own, r)
		} else {
			aside = append(aside, r)
		}
	}
	return own, aside
}

// mayBeWork reports whether a doubtful request has something to show for it. A page that hung had no chance to show anything.
func (s *Session) mayBeWork(a *attempt, r observed.Request) bool {
	switch {
	case len(a.seen.Notices) > 0:
		return true
	case r.Polling:
		return a.final() || s.holdsValue(fmt.Sprint(r.Fields))
	}
	return a.hung && !s.looksLikeReport(r)
}

// looksLikeReport goes by the path, unless the task's own value put the word there.
func (s *Session) looksLikeReport(r observed.Request) bool {
	return (r.IsBeacon() || r.MayBeBeacon()) && !s.holdsValue(r.Path())
}

// isLearned reports whether a request is one that the step must send. Where background work shares the endpoint, the fields tell the two apart.
func (s *Session) isLearned(a *attempt, r observed.Request) bool {
	return a.learned != nil && slices.ContainsFunc(a.learned.Writes, func(w skill.Write) bool { return s.isWriteOf(a, w, r) })
}

func (s *Session) isWriteOf(a *attempt, w skill.Write, r observed.Request) bool {
	return isWrite(r) && !w.Incidental && s.sameCall(w, r, a.step, a.from) && (s.blanker.SameFields(w, r.Request) || !s.isLearnedAside(a, r))
}

func (s *Session) isLearnedAside(a *attempt, r observed.Request) bool {
	return slices.ContainsFunc(s.asides, func(w skill.Write) bool {
		return s.sameCall(w, r, a.step, a.from) && s.blanker.SameFields(w, r.Request)
	})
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
func (s *Session) judgeWrite(r observed.Request) error {
	if failure := s.unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status >= 400 && r.Redirected:
		return run.Fail(run.WriteUnanswered, "%s led on to a page that answered %d.", describeRequest(r), r.Status)
	case r.Status == http.StatusUnauthorized:
		return run.Fail(run.SignedOut, "The site answered %s with 401, so the run was not signed in.", describeRequest(r))
	case r.Status >= 400 && run.Write{Status: r.Status}.Written() == run.Unknown:
		return run.Fail(run.WriteUnanswered, "The site answered %s with %d.", describeRequest(r), r.Status)
	case r.Status >= 400:
		return run.Fail(run.WriteRefused, "The site answered %s with %d.", describeRequest(r), r.Status)
	case r.Status/100 == 2, r.Status/100 == 3 && r.Ended: // a request whose body the page never reads does not end
		return nil
	case r.Ended:
		return run.Fail(run.WriteUnanswered, "The page moved on before %s was answered.", describeRequest(r))
	}
	return waitForSite(say.Textf("the site to answer %s", describeRequest(r)), run.WriteUnanswered,
		"The site did not answer %s in time.", describeRequest(r))
}
