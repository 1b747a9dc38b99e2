package runner

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"rote/db"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// renewalPoll is how often a run looks whether another has finished renewing.
const renewalPoll = 100 * time.Millisecond

// restoreSignIn gives the page the saved sign-in that the run names, or else the one that its skill was taught with.
func (x *execution) restoreSignIn(ctx context.Context, host, taught string) error {
	name := taught
	if host == x.request.Host {
		name = cmp.Or(x.request.SignIn, taught)
	}
	if x.signIn = nil; name == "" || x.request.SaveSignIn != "" {
		return nil
	}
	saved, err := x.store.SignIns.Open(ctx, host, name)
	if fault.Is(err, fault.KindNotFound) {
		return run.Fail(run.SignedOut, "%s has no saved sign-in named %q. Run its sign-in task, and save the sign-in under that name.", host, name)
	}
	if err != nil {
		return err
	}
	x.signIn = &saved
	x.journal.Add(run.RawEvent{Kind: run.EventSignIn, Name: "used", Text: say.Textf("Started from the saved sign-in “%s”.", name)})
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return x.page.RestoreState(ctx, saved.State)
}

// captureSignIn reads the cookies and storage that are to be saved, or that the site has rotated.
func (x *execution) captureSignIn(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if x.request.SaveSignIn != "" {
		x.state, err = x.page.SaveState(ctx, nil)
		return err
	}
	if x.signIn != nil {
		// The task is done, so a failure here only leaves the saved sign-in as it was.
		if state, err := x.page.SaveState(ctx, x.signIn.State); err == nil && !bytes.Equal(state, x.signIn.State) {
			x.state = state
		}
	}
	return nil
}

func (x *execution) storeSignIn(ctx context.Context, q *db.Queries, news []run.RawEvent) ([]run.RawEvent, error) {
	name, hostName := x.request.SaveSignIn, x.request.Host
	if name == "" {
		return news, q.SignIns.Refresh(ctx, *x.signIn, x.state)
	}
	renewal := host.Renewal{Task: x.request.Task, URL: x.request.URL}
	if err := q.SignIns.Save(ctx, hostName, name, x.state, renewal); err != nil {
		return nil, err
	}
	news = append(news, run.RawEvent{Kind: run.EventSignIn, Name: "saved", Text: say.Textf("Saved the sign-in as “%s”.", name)})
	return news, q.SignIns.AcceptCredentials(ctx, hostName, name, x.credentials(renewal, x.session.Steps()))
}

// credentials is a keyed hash of all that a sign-in's steps would type. It changes when a person mends a secret.
func (x *execution) credentials(renewal host.Renewal, steps []skill.Step) []byte {
	parts := []string{renewal.Task}
	for _, step := range steps {
		if step.Action.Has(skill.Types) {
			parts = append(parts, skill.Values{Secret: func(r skill.Reference) string { return x.secrets[r.Name] }}.Fill(step.Value))
		}
	}
	return x.store.Hash("credentials", parts...)
}

// signInAndRetry renews an expired sign-in, and starts the run again unless it has written.
func (x *execution) signInAndRetry(ctx context.Context, failure *run.Failure) error {
	wrote := x.session.Result().Written() != run.NothingSent
	if !wrote {
		x.closePage()
	}
	if err := x.renewSignIn(ctx); err != nil {
		return err
	}
	if wrote {
		failure.Addf("The sign-in has been renewed. A write was sent, so this run is not repeated.")
		return failure
	}
	return x.attempt(ctx)
}

// renewSignIn returns once the expired sign-in has been replaced, by this run or by another. Only one renews at a time.
func (x *execution) renewSignIn(ctx context.Context) error {
	expired := *x.signIn
	x.outcome = nil
	x.journal.Add(run.RawEvent{Kind: run.EventSignIn, Name: "expired", Text: say.Textf("The saved sign-in “%s” has expired. Renewing it.", expired.Name)})
	task, err := skill.ParseTask(expired.Renewal.Task)
	if err != nil {
		return err
	}
	match, err := x.options.Library.Match(ctx, expired.Host, task, expired.Renewal.URL)
	if miss := run.AsFailure(err); miss != nil {
		return run.Fail(run.SignedOut, "The saved sign-in %q has expired, and its sign-in task cannot be replayed. %s", expired.Name, say.Stored(miss.Message, miss.Quotes))
	}
	credentials := x.credentials(expired.Renewal, match.Script.Steps)
	for ; err == nil; err = pause(ctx, renewalPoll) {
		claimed, err := x.store.SignIns.ClaimRenewal(ctx, expired, x.options.Process.ID, credentials)
		if err != nil {
			return err
		}
		if claimed {
			return x.signInAgain(ctx, expired, credentials)
		}
		now, err := x.store.SignIns.Open(ctx, expired.Host, expired.Name)
		if err != nil || now.Version != expired.Version {
			return fault.IgnoreNotFound(err) // one that was cleared is reported by the next attempt
		}
		if !now.Renewing && slices.ContainsFunc(now.Rejected, func(rejected []byte) bool { return bytes.Equal(rejected, credentials) }) {
			return rejected(expired.Name)
		}
	}
	return err
}

func rejected(name string) *run.Failure {
	return run.Fail(run.SignInRejected, "The site rejected the credentials of the saved sign-in %q, and Rote will not try them again. Change the host's secret, or run the sign-in task yourself.", name)
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// signInAgain replays the sign-in task as a run of its own. It does so on this worker, since all the others may be waiting for it.
func (x *execution) signInAgain(ctx context.Context, expired host.OpenSignIn, credentials []byte) error {
	renewal, err := x.performRenewal(ctx, expired)
	notRefused, problem := credentials, ""
	if failure := renewal.Failure; failure != nil {
		problem = "The last renewal failed: " + failure.Reason.Words() + "."
		err = run.Fail(run.SignedOut, "The saved sign-in %q has expired, and renewing it failed. %s", expired.Name, failure.Fact()).Advise(say.Own(failure.Advice))
		if refusedCredentials(renewal) {
			notRefused, problem, err = nil, "The site rejected the credentials. They will not be tried again.", rejected(expired.Name)
		}
	}
	return cmp.Or(x.persist(ctx, func(ctx context.Context, q *db.Queries) error {
		return q.SignIns.EndRenewal(ctx, expired.Host, expired.Name, notRefused, problem)
	}), err)
}

// refusedCredentials reports whether a failed renewal sent them to a site that was well.
func refusedCredentials(renewal run.Run) bool {
	if renewal.Status != run.Failed || slices.Contains([]run.Reason{run.SiteUnreachable, run.WriteUnanswered, run.TimedOut, run.Internal}, renewal.Failure.Reason) {
		return false
	}
	return slices.ContainsFunc(renewal.Writes, func(w run.Write) bool {
		return w.Status > 0 && w.Status < http.StatusInternalServerError && w.Status != http.StatusTooManyRequests && w.Status != http.StatusRequestTimeout
	})
}

func (x *execution) performRenewal(ctx context.Context, expired host.OpenSignIn) (run.Run, error) {
	request := run.Request{
		Task: expired.Renewal.Task, URL: expired.Renewal.URL, Host: expired.Host, SaveSignIn: expired.Name,
		Fallback: run.FallbackNone, StepTimeoutMS: x.request.StepTimeoutMS,
	}
	if expired.Host == x.request.Host {
		request.Secrets = x.request.Secrets
	}
	stored, err := x.newRun(ctx, request, x.by)
	if err != nil {
		return run.Run{}, err
	}
	stored.Process = x.options.Process.ID
	if _, err := x.store.Runs.Add(ctx, stored); err != nil {
		return run.Run{}, err
	}
	return x.perform(ctx, stored.Run.ID, x.freeWorker)
}
