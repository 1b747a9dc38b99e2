package worker

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/platform/fault"
)

// restoreState gives the page the session in which the call has written, or else its saved sign-in. It returns that state, or nil.
func (x *execution) restoreState(ctx context.Context, host, taughtSignIn string) (state []byte, err error) {
	if err := x.openSignIn(ctx, host, taughtSignIn); err != nil {
		return nil, err
	}
	if x.signIn != nil {
		state = x.signIn.State
	}
	if kept := x.earlier.checkpoints.Session; kept != nil {
		state = kept
	}
	if state == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return state, x.page.RestoreState(ctx, state)
}

// openSignIn finds the saved sign-in that the run names, or else the one that its skill was taught with.
func (x *execution) openSignIn(ctx context.Context, host, taught string) error {
	name := taught
	if host == x.call.Host {
		name = cmp.Or(x.call.SignIn, taught)
	}
	x.signIn = nil
	if name == "" || x.call.SaveSignIn != "" {
		return nil
	}
	saved, err := x.worker.store.SignIns.Open(ctx, host, name)
	if fault.Is(err, fault.KindNotFound) {
		return run.Fail(run.SignedOut, "%s has no saved sign-in named %q. Run its sign-in task, and save the sign-in under that name.", host, name)
	}
	if err != nil {
		return err
	}
	x.signIn = &saved
	x.journal.Add(run.RawEvent{Kind: run.EventSignIn, Name: "used", Text: say.Textf("Started from the saved sign-in “%s”.", name)})
	return nil
}

// captureSignIn reads the cookies and storage that are to be saved, or that the site has rotated.
func (x *execution) captureSignIn(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if x.call.SaveSignIn != "" {
		state, err := x.page.SaveState(ctx, nil)
		if err != nil {
			return err
		}
		renewal := host.Renewal{Task: x.call.Task, Inputs: x.call.Inputs, URL: x.call.URL}
		credentials := credentialsOf(x.worker.store, renewal, x.session.Steps(), x.secrets)
		x.changes.signIn = &signInChange{name: x.call.SaveSignIn, state: state, renewal: renewal, credentials: credentials}
		return nil
	}
	if x.signIn != nil && x.earlier.checkpoints.Session == nil { // an earlier run's session may be older than the saved one
		// The task is done, so a failure here only leaves the saved sign-in as it was.
		if state, err := x.page.SaveState(ctx, x.signIn.State); err == nil && !bytes.Equal(state, x.signIn.State) {
			x.changes.signIn = &signInChange{rotated: x.signIn, state: state}
		}
	}
	return nil
}

// signInAndRetry renews an expired sign-in, and starts the run again unless it has written.
func (x *execution) signInAndRetry(ctx context.Context, failure *run.Failure) error {
	wrote := x.session.Result().Written() != run.NothingSent
	if !wrote {
		x.closePage()
	}
	x.changes.outcome = nil
	x.journal.Add(run.RawEvent{Kind: run.EventSignIn, Name: "expired", Text: say.Textf("The saved sign-in “%s” has expired. Renewing it.", x.signIn.Name)})
	renewer := signInRenewer{
		worker: x.worker, expired: *x.signIn, runID: x.id, by: x.by, call: x.call,
		secrets: x.secrets, masker: x.masker, freeWorker: x.waiter.freeWorker,
	}
	if err := renewer.renew(ctx); err != nil {
		return err
	}
	if wrote {
		failure.Addf("The sign-in has been renewed. A write was sent, so this run is not repeated.")
		return failure
	}
	x.earlier.checkpoints.Session = nil // it has expired with the sign-in
	return x.attempt(ctx)
}
