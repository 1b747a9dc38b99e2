package evidence

import (
	"cmp"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const (
	statusOK              = 200
	statusAccepted        = 202
	statusUnauthorized    = 401
	statusForbidden       = 403
	statusTooManyRequests = 429
	statusBadGateway      = 502
)

// CheckAnswers checks what the gate decided, and then the answers to the given writes and to a step's page loads and downloads.
func (j Judge) CheckAnswers(step *observed.Step, seen *Observation, writes []observed.Request) error {
	if seen.Stopped != nil {
		return seen.Stopped
	}
	for _, r := range writes {
		err := checkWrite(r)
		if failure := run.AsFailure(err); failure != nil && r.Status >= 400 && (failure.Reason == run.WriteRefused || failure.Reason == run.WriteUnanswered) {
			return Unexplained{failure}
		}
		if err != nil {
			return err
		}
	}
	for _, r := range seen.Activity.Requests {
		if r.LoadsPage() && r.OnlyReads() && !r.Held {
			if err := j.checkLoad(step, seen, r); err != nil {
				return err
			}
		}
	}
	return j.checkDownloads(step, seen.Activity.Downloads)
}

// checkWrite checks that a write has ended in a 2xx.
func checkWrite(r observed.Request) error {
	if failure := unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status >= 400 && r.Redirected:
		return run.Fail(run.WriteUnanswered, "%s led on to a page that answered %d.", r.Words(), r.Status)
	case r.Status == statusUnauthorized:
		return run.Fail(run.SignedOut, "The site answered %s with 401, so the run was not signed in.", r.Words())
	case r.Status >= 400 && run.Write{Status: r.Status}.Written() == run.Unknown:
		return run.Fail(run.WriteUnanswered, "The site answered %s with %d.", r.Words(), r.Status)
	case r.Status >= 400:
		return run.Fail(run.WriteRefused, "The site answered %s with %d.", r.Words(), r.Status)
	case r.Kind == observed.Socket: // a message need not be answered, unless it was in teaching
		return nil
	case r.Status/100 == 2, r.Status/100 == 3 && r.Ended: // a request whose body the page never reads does not end
		return nil
	case r.Ended:
		return run.Fail(run.WriteUnanswered, "The page moved on before %s was answered.", r.Words())
	}
	return wait.ForSite(say.Textf("the site to answer %s", r.Words()), run.WriteUnanswered,
		"The site did not answer %s in time.", r.Words())
}

// unreachable explains a request that got no answer from the site, or returns nil.
func unreachable(r observed.Request) *run.Failure {
	if r.Error == "" && r.Status != statusBadGateway || r.Status >= 200 && r.Status < 300 || r.Error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE" && r.Status != statusBadGateway {
		return nil
	}
	if r.RefusedHost != "" {
		return run.Fail(run.AddressRefused, "%s", say.Stored(r.Unreachable, []string{r.RefusedHost}))
	}
	if r.Unreachable == "" && r.Error == "" {
		return nil // the site's own 502
	}
	why := cmp.Or(r.Unreachable, r.Error)
	if r.Permit == observed.Write || !r.OnlyReads() {
		return run.Fail(run.WriteUnanswered, "%s got no answer (%s).", r.Words(), why)
	}
	return run.Fail(run.SiteUnreachable, "%s could not be reached (%s).", skill.HostOf(r.Final), why).Advise("Check the address, and that the site is up.")
}

// checkLoad checks the answer to a request for a page.
func (j Judge) checkLoad(step *observed.Step, seen *Observation, r observed.Request) error {
	if failure := unreachable(r); failure != nil {
		return failure
	}
	switch {
	case r.Status < 200 && !r.Ended || r.Status/100 == 3 && !r.Ended:
		return wait.ForSite(say.Textf("%s to answer", observed.WithoutQuery(r.URL)), run.SiteUnreachable, "%s did not answer in time.", observed.WithoutQuery(r.URL)).Advise(run.CheckSiteUp)
	case r.Status < 400:
		return nil
	case r.Status >= 500 || r.Status == statusTooManyRequests:
		return run.Fail(run.SiteUnreachable, "%s answered %d.", observed.WithoutQuery(r.Final), r.Status).Advise("Try again when the site is well.")
	}
	if j.SignedIn { // many sites answer 404 for what a guest may not see
		switch {
		case seen.TopPage == nil:
			return NeedsTopPage
		case !seen.TopPage.Ready:
			return wait.ForLoad()
		case seen.TopPage.Guest:
			return SignedOut(j.SignedIn)
		}
	}
	switch {
	case r.Status == statusUnauthorized || r.Status == statusForbidden:
		return run.Fail(run.SignedOut, "%s answered %d.", observed.WithoutQuery(r.Final), r.Status).Advise("Run the task with a saved sign-in that may see it.")
	case step.OpensRun() || len(step.Template.Slots()) > 0:
		return run.Fail(run.ValueNotOnPage, "%s answered %d.", observed.WithoutQuery(r.Final), r.Status).Advise("Check the address and the task's values.")
	}
	return run.Fail(run.PageNotFound, "%s answered %d. The site may have moved the page.", observed.WithoutQuery(r.Final), r.Status).Advise("Teach the task again if so.")
}
