package replay

import (
	"context"
	"errors"
	"net/http"

	"rote/internal/engine/browser"
	"rote/internal/engine/guard"
	"rote/internal/model/run"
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
		return run.Fail(run.SiteUnreachable, "%s did not answer in time. Check that the site is up.", skill.HostOf(address))
	case errors.Is(err, browser.ErrStale):
		return run.Fail(run.SiteUnreachable, "The browser cannot open %s.", withoutQuery(address))
	}
	return err
}

// unreachable explains a request that got no answer from the site, or returns nil.
func (s *Session) unreachable(r browser.Request) *run.Failure {
	if r.Error == "" && r.Status != http.StatusBadGateway || r.Status >= 200 && r.Status < 300 || r.Error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" && r.Status != http.StatusBadGateway {
		return nil
	}
	cause := s.page.Unreachable(r.Final)
	if refusal, refused := errors.AsType[*guard.Refusal](cause); refused {
		return run.Fail(run.AddressRefused, "%s", refusal)
	}
	if cause == nil && r.Error == "" {
		return nil // the site's own 502
	}
	why := r.Error
	if cause != nil {
		why = cause.Error()
	}
	if !r.OnlyReads() {
		return run.Fail(run.WriteUnanswered, "%s got no answer (%s). It may have landed, so check the site before running this again.", describeRequest(r), why)
	}
	return run.Fail(run.SiteUnreachable, "%s could not be reached (%s). Check the address, and that the site is up.", skill.HostOf(r.Final), why)
}

// judgeLoad checks the answer to a request for a page.
func (s *Session) judgeLoad(ctx context.Context, a *attempt, r browser.Request) error {
	if failure := s.unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status < 200 && !r.Ended || r.Status/100 == 3 && !r.Ended:
		return waitForSite(withoutQuery(r.URL)+" to answer", run.SiteUnreachable, "%s did not answer in time. Check that the site is up.", withoutQuery(r.URL))
	case r.Status < 400:
		return nil
	case r.Status >= 500 || r.Status == http.StatusTooManyRequests:
		return run.Fail(run.SiteUnreachable, "%s answered %d. Try again when the site is well.", withoutQuery(r.Final), r.Status)
	}
	if s.options.SignedIn { // many sites answer 404 for what a guest may not see
		page, err := s.page.Snapshot(ctx, nil)
		if err != nil || !page.Ready {
			return waitForLoad()
		}
		if page.Guest {
			return s.signedOutFailure()
		}
	}
	switch {
	case r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden:
		return run.Fail(run.SignedOut, "%s answered %d. Run the task with a saved sign-in that may see it.", withoutQuery(r.Final), r.Status)
	case a.index < 0 || len(a.step.Slots()) > 0:
		return run.Fail(run.ValueNotOnPage, "%s answered %d. Check the address and the task's values.", withoutQuery(r.Final), r.Status)
	}
	return run.Fail(run.PageNotFound, "%s answered %d. The site may have moved the page; teach the task again if so.", withoutQuery(r.Final), r.Status)
}
