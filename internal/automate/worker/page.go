package worker

import (
	"context"
	"maps"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
)

// openPage begins a session for a host, on a fresh page unless there is one. taughtSignIn is the skill's default.
func (x *execution) openPage(ctx context.Context, host, taughtSignIn string) (err error) {
	if x.secrets, x.secretHosts, err = x.worker.options.Vault.For(ctx, host); err != nil {
		return err
	}
	run.MaskSecrets(x.masker, x.secrets)
	if host == x.call.Host {
		maps.Copy(x.secrets, x.call.Secrets)
	}
	if x.page == nil {
		if x.page, err = x.worker.options.Browser.NewPage(ctx); err != nil {
			return err
		}
	}
	state, err := x.restoreState(ctx, host, taughtSignIn)
	if err != nil {
		return err
	}
	x.host, x.hostCorrections = host, nil
	x.journal.setHost(host)
	options := replay.Options{
		Task: x.task, Secrets: x.secrets, SecretHosts: x.secretHosts, Files: x.call.Files, StepTimeout: x.call.StepTimeout(),
		SignedIn: x.signIn != nil, Journal: x.journal, Masker: x.masker, Digest: x.worker.store.Digest,
		Corrections: x.corrections, Rehearse: x.call.Rehearse, Ask: x.coach.Ask,
		Earlier: x.gateLedger(), State: state,
	}
	if x.match.Skill.ApproveWrites {
		options.Consent = x.coach.Consent
	}
	x.session = replay.New(ctx, x.page, options)
	for name, value := range x.call.Secrets { // a caller who knows what would be asked need not wait
		x.session.Answer(name, value)
	}
	x.coach.Attend(x.session)
	return nil
}

// openStart opens the page for the agent or a person to work from: the start address, or the page after the call's last write.
func (x *execution) openStart(ctx context.Context) error {
	hasStart := x.start() != "" && (x.call.URL != "" || x.match.Script.CheckValues(x.task.Slots, "") == nil)
	if !hasStart && !x.earlier.wrote() {
		return errNoAddress
	}
	if err := x.openPage(ctx, x.call.Host, x.match.Script.SignIn); err != nil {
		return err
	}
	var err error
	if x.earlier.wrote() {
		err = x.goOn(ctx, nil)
	} else {
		err = x.session.Open(ctx, x.start(), true)
	}
	if err != nil {
		return err
	}
	if x.signIn != nil && x.session.Glance(ctx, nil).Password {
		return run.Fail(run.SignedOut, "The site asks to sign in, so the saved sign-in has expired.")
	}
	return nil
}

func (x *execution) closePage() {
	if x.page != nil {
		x.page.Close()
		x.page = nil
	}
}
