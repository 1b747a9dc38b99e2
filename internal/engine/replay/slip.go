package replay

import (
	"context"
	"slices"

	"rote/internal/engine/observed"
)

// keepSlip notes a step that reached the page and failed, since a later step may be its way back.
func (s *Session) keepSlip(ctx context.Context, a *attempt) {
	step, seen := a.Template, a.Seen
	seen.Navigates, step.Effect = a.outcome.activity.Navigated, &seen
	slip := &taken{step: step, by: a, from: a.From, to: s.page.URL()}
	s.history.addSlip(slip)
	s.lookAtEarlierSteps(ctx, slip)
}

// offRoute returns the steps and slips that a skill would leave out.
func (s *Session) offRoute() []*taken {
	if !s.gatekeeper.state().Guided() {
		return nil
	}
	route := s.history.route()
	return slices.DeleteFunc(s.history.all(), func(t *taken) bool { return slices.Contains(route, t) })
}

// lookAtEarlierSteps notes what is left of the steps that were done on a page, once a step has come to that page again.
// A browser gives some forms back filled and others empty, and so does a site that refuses one.
func (s *Session) lookAtEarlierSteps(ctx context.Context, arrival *taken) {
	if !arrival.moved() || !s.gatekeeper.state().Guided() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, s.waiter.stepTimeout)
	defer cancel()
	failed := arrival.slipped || arrival.doubted
	arrival.found = map[*taken]standing{}
	for _, t := range s.history.taken {
		switch onPage := t.from == arrival.to || failed && t.from == arrival.from; {
		case !onPage, t.moved(), t.by == nil, t.skipped:
		case t.field != nil:
			arrival.found[t] = s.fields.standingOf(ctx, t.field)
		default:
			arrival.found[t] = standingByTexts(t, arrival)
		}
	}
	if !failed {
		s.enterAgain(arrival)
	}
}

// enterAgain has the fields that came back filled checked before the next write, as if their page had never been left.
func (s *Session) enterAgain(arrival *taken) {
	for _, t := range straighten(s.history.all()).visit() {
		found, lookedAt := arrival.found[t]
		if lookedAt && found == stands && t.field != nil && !slices.Contains(s.fields.entered, t.field) {
			s.fields.entered = append(s.fields.entered, t.field)
		}
	}
}

// standingOf finds a field again, and says whether it still holds what was entered.
func (f *fields) standingOf(ctx context.Context, e *entry) standing {
	el, err := f.finder.Find(ctx, f.values.FillTarget(e.step.Target))
	if err != nil {
		return unseen
	}
	status, err := el.Inspect(ctx)
	switch {
	case err != nil, status.Gone:
		return unseen
	case !e.holds(status):
		return undone
	}
	e.el = el
	return stands
}

// standingByTexts says whether a page still shows what a step had changed on it. A change without words does not outlast its document.
func standingByTexts(t, arrival *taken) standing {
	before, after, now := t.by.Before.Texts, t.by.After.Texts, arrival.by.After.Texts
	brought, took := observed.FreshTexts(before, after), observed.FreshTexts(after, before)
	holds := !arrival.step.Effect.Navigates
	switch {
	case t.step.Effect.Popup:
		holds = true
	case !t.by.Before.Ready || !t.by.After.Ready || !arrival.by.After.Ready: // a replay does not look at the whole page
	case len(brought) > 0:
		holds = shareText(brought, observed.FreshTexts(before, now))
	case len(took) > 0:
		holds = shareText(took, observed.FreshTexts(now, before))
	}
	if holds {
		return stands
	}
	return undone
}

func shareText(a, b []observed.Text) bool { return len(observed.FreshTexts(a, b)) < len(b) }
