package worker

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"rote/db"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/retry"
	"rote/internal/platform/secret"
)

// renewalPoll is how often a run looks whether another has finished renewing.
const renewalPoll = 100 * time.Millisecond

// signInRenewer replaces an expired sign-in. All its other fields are those of the run that found it expired.
type signInRenewer struct {
	worker     *Worker
	expired    host.OpenSignIn
	runID, by  string
	call       run.Call
	secrets    map[string]string
	masker     *secret.Masker
	freeWorker func()
}

// renew returns once the sign-in has been replaced, by this run or by another. Only one renews at a time.
func (r signInRenewer) renew(ctx context.Context) error {
	expired, store := r.expired, r.worker.store
	task, err := r.renewalCall().ParsedTask()
	if err != nil {
		return err
	}
	match, err := r.worker.options.Library.Match(ctx, expired.Host, task, expired.Renewal.URL)
	if miss := run.AsFailure(err); miss != nil {
		return run.Fail(run.SignedOut, "The saved sign-in %q has expired, and its sign-in task cannot be replayed. %s", expired.Name, say.Stored(miss.Message, miss.Quotes))
	}
	credentials := credentialsOf(store, expired.Renewal, match.Script.Steps, r.secrets)
	for ; err == nil; err = retry.Sleep(ctx, renewalPoll) {
		claimed, err := store.SignIns.ClaimRenewal(ctx, expired, r.worker.options.Process.ID, credentials)
		if err != nil {
			return err
		}
		if claimed {
			return r.signIn(ctx, credentials)
		}
		now, err := store.SignIns.Open(ctx, expired.Host, expired.Name)
		if err != nil || now.Version != expired.Version {
			return fault.IgnoreNotFound(err) // one that was cleared is reported by the next attempt
		}
		if !now.Renewing && slices.ContainsFunc(now.Rejected, func(rejected []byte) bool { return bytes.Equal(rejected, credentials) }) {
			return r.rejection()
		}
	}
	return err
}

func (r signInRenewer) rejection() *run.Failure {
	return run.Fail(run.SignInRejected, "The site rejected the credentials of the saved sign-in %q, and Rote will not try them again. Change the host's secret, or run the sign-in task yourself.", r.expired.Name)
}

// signIn replays the sign-in task, and notes how that went.
func (r signInRenewer) signIn(ctx context.Context, credentials []byte) error {
	renewal, err := r.performRun(ctx)
	notRefused, problem := credentials, ""
	if failure := renewal.Failure; failure != nil {
		problem = "The last renewal failed: " + failure.Reason.Words() + "."
		err = run.Fail(run.SignedOut, "The saved sign-in %q has expired, and renewing it failed. %s", r.expired.Name, failure.Fact()).Advise(say.Own(failure.Advice))
		if refusedCredentials(renewal) {
			notRefused, problem, err = nil, "The site rejected the credentials. They will not be tried again.", r.rejection()
		}
	}
	return cmp.Or(r.worker.persist(ctx, r.runID, r.masker, func(ctx context.Context, q *db.Queries) error {
		return q.SignIns.EndRenewal(ctx, r.expired.Host, r.expired.Name, notRefused, problem)
	}), err)
}

func (r signInRenewer) renewalCall() run.Call {
	renewal := r.expired.Renewal
	call := run.Call{SkillCall: run.SkillCall{Inputs: renewal.Inputs}, Request: run.Request{
		Task: renewal.Task, URL: renewal.URL, Host: r.expired.Host, SaveSignIn: r.expired.Name,
		Fallback: run.FallbackNone, StepTimeoutMS: r.call.StepTimeoutMS,
	}}
	if r.expired.Host == r.call.Host {
		call.Secrets = r.call.Secrets
	}
	return call
}

// performRun makes the sign-in task a run of its own. It is performed at once and not queued, since every worker may be waiting for it.
func (r signInRenewer) performRun(ctx context.Context) (run.Run, error) {
	stored, err := r.worker.options.Runner.Prepare(ctx, r.renewalCall(), r.by)
	if err != nil {
		return run.Run{}, err
	}
	stored.Process = r.worker.options.Process.ID
	if _, err := r.worker.store.Runs.Add(ctx, stored); err != nil {
		return run.Run{}, err
	}
	return r.worker.perform(ctx, stored.Run.ID, r.freeWorker)
}

// credentialsOf is a keyed hash of all that a sign-in's steps would type. It changes when a person mends a secret.
func credentialsOf(store *db.DB, renewal host.Renewal, steps []skill.Step, secrets map[string]string) []byte {
	values := skill.Values{Secret: func(r skill.Reference) string { return secrets[r.Name] }}
	parts := []string{renewal.Task}
	for _, in := range renewal.Inputs {
		parts = append(parts, in.Value)
	}
	for _, step := range steps {
		if step.Action.Has(skill.Types) {
			parts = append(parts, values.Fill(step.Value))
		}
	}
	return store.Hash("credentials", parts...)
}
