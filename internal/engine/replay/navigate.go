package replay

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (s *Session) navigate(ctx context.Context, a *attempt) error {
	address := s.values.FillURL(a.step.URL)
	if failure := s.checkSecretHost(a.step.URL, address); failure != nil {
		return failure
	}
	if a.index >= 0 {
		a.before = s.Glance(ctx, nil)
	}
	s.begin(a)
	bounded, cancel := context.WithTimeout(ctx, max(s.timeout(a), patience))
	defer cancel()
	var err error
	if a.step.Action == skill.Back {
		err = s.page.Back(bounded)
	} else {
		err = s.page.Navigate(bounded, address)
	}
	switch {
	case errors.Is(err, browser.ErrNoHistory):
		return run.Fail(run.EffectMissing, "There is no earlier page to go back to.")
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return run.Fail(run.SiteUnreachable, "%s did not answer in time.", skill.HostOf(address)).Advise(checkSiteUp)
	case errors.Is(err, browser.ErrStale):
		return run.Fail(run.SiteUnreachable, "The browser cannot open %s.", withoutQuery(address))
	}
	return err
}

// unreachable explains a request that got no answer from the site, or returns nil.
func (s *Session) unreachable(r observed.Request) *run.Failure {
	if r.Error == "" && r.Status != http.StatusBadGateway || r.Status >= 200 && r.Status < 300 || r.Error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" && r.Status != http.StatusBadGateway {
		return nil
	}
	if r.RefusedHost != "" {
		return run.Fail(run.AddressRefused, "%s", say.Stored(r.Unreachable, []string{r.RefusedHost}))
	}
	if r.Unreachable == "" && r.Error == "" {
		return nil // the site's own 502
	}
	why := cmp.Or(r.Unreachable, r.Error)
	if !r.OnlyReads() {
		return run.Fail(run.WriteUnanswered, "%s got no answer (%s).", describeRequest(r), why)
	}
	return run.Fail(run.SiteUnreachable, "%s could not be reached (%s).", skill.HostOf(r.Final), why).Advise("Check the address, and that the site is up.")
}

// judgeLoad checks the answer to a request for a page.
func (s *Session) judgeLoad(ctx context.Context, a *attempt, r observed.Request) error {
	if failure := s.unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status < 200 && !r.Ended || r.Status/100 == 3 && !r.Ended:
		return waitForSite(say.Textf("%s to answer", withoutQuery(r.URL)), run.SiteUnreachable, "%s did not answer in time.", withoutQuery(r.URL)).advise(checkSiteUp)
	case r.Status < 400:
		return nil
	case r.Status >= 500 || r.Status == http.StatusTooManyRequests:
		return run.Fail(run.SiteUnreachable, "%s answered %d.", withoutQuery(r.Final), r.Status).Advise("Try again when the site is well.")
	}
	if s.options.SignedIn { // many sites answer 404 for what a guest may not see
		page, err := s.page.Screen.Snapshot(ctx, nil)
		if err != nil || !page.Ready {
			return waitForLoad()
		}
		if page.Guest {
			return s.signedOutFailure()
		}
	}
	switch {
	case r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden:
		return run.Fail(run.SignedOut, "%s answered %d.", withoutQuery(r.Final), r.Status).Advise("Run the task with a saved sign-in that may see it.")
	case a.index < 0 || len(a.step.Slots()) > 0:
		return run.Fail(run.ValueNotOnPage, "%s answered %d.", withoutQuery(r.Final), r.Status).Advise("Check the address and the task's values.")
	}
	return run.Fail(run.PageNotFound, "%s answered %d. The site may have moved the page.", withoutQuery(r.Final), r.Status).Advise("Teach the task again if so.")
}
