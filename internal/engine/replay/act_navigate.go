package replay

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func (act *actor) navigate(ctx context.Context, a *attempt) error {
	address := act.values.FillURL(a.Template.URL)
	if failure := act.secrets.checkHost(a.Template.URL, address); failure != nil {
		return failure
	}
	return act.load(ctx, a, address, func(ctx context.Context) error { return act.page.Navigate(ctx, address) })
}

func (act *actor) back(ctx context.Context, a *attempt) error {
	err := act.load(ctx, a, "", act.page.Back)
	if errors.Is(err, browser.ErrNoHistory) {
		return run.Fail(run.EffectMissing, "There is no earlier page to go back to.")
	}
	return err
}

func (act *actor) forward(ctx context.Context, a *attempt) error {
	err := act.load(ctx, a, "", act.page.Forward)
	if errors.Is(err, browser.ErrNoHistory) {
		return run.Fail(run.EffectMissing, "There is no later page to go forward to.")
	}
	return err
}

// load has the tab begin to load another page. address is for messages.
func (act *actor) load(ctx context.Context, a *attempt, address string, start func(context.Context) error) error {
	if !a.OpensRun() {
		a.Before = act.waiter.glance(ctx, nil)
	}
	if act.gatekeeper.needsApproval(a) {
		if err := act.gatekeeper.getApproval(ctx, a); err != nil {
			return err
		}
	}
	if err := act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error { return act.begin(ctx, a) }); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, max(act.waiter.timeout(a), siteTimeout))
	defer cancel()
	err := start(bounded)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return run.Fail(run.SiteUnreachable, "%s did not answer in time.", skill.HostOf(address)).Advise(run.CheckSiteUp)
	case errors.Is(err, browser.ErrStale):
		return run.Fail(run.SiteUnreachable, "The browser cannot open %s.", observed.WithoutQuery(address))
	}
	return err
}
