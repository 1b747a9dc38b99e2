package replay

import (
	"context"
	"net/url"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// maxExits bounds the presses that one step spends on pages in its way.
const maxExits = 3

// interposed leaves a page that stands in the way of a step, such as one that announces what is new.
type interposed struct {
	page       *browser.Page
	history    *history
	gatekeeper *gatekeeper
	log        eventLog
}

func newInterposed(s *Session) *interposed {
	p := &interposed{page: s.page, history: &s.history, gatekeeper: s.gatekeeper, log: s.log}
	s.verifier.interposed = p
	return p
}

// leave is for a step whose target is missing. Once it has pressed something, it returns a wait that gives the step its time anew.
func (p *interposed) leave(ctx context.Context, a *attempt, _ bool) error {
	target := a.Template.Target
	answersWrite := a.previous.Wrote() && !a.previous.Navigates // the page may be what the site has to say about that write
	if a.Learned == nil || a.input.sent || !target.Described() || target.Frame != nil || answersWrite {
		return nil
	}
	if pressed, err := p.pressExit(ctx, a, a.Values.FillTarget(target)); !pressed {
		return err
	}
	return wait.ForSite(say.Textf("the page behind the one in the way"), run.TargetNotFound, "%s is not on the page.", a.Subject())
}

// leftAfter is for a step that has led to another address than it was taught to, and failed for that. It reports whether it has pressed something.
// After a write the page is the site's answer, and stays. A sign-in is the exception, since the next page shows whether that has worked.
func (p *interposed) leftAfter(ctx context.Context, a *attempt, err error) bool {
	failure, e := run.AsFailure(err), a.Learned
	if failure == nil || failure.Reason != run.EffectMissing || e.Address == nil || a.Final() {
		return false
	}
	if signsIn := e.Guest && !e.GuestAfter; e.Wrote() && !signsIn {
		return false
	}
	pressed, _ := p.pressExit(ctx, a, nil) // the step's own failure stands
	return pressed
}

// pressExit presses the control that leaves the page, if the page is only a notice. No write can leave meanwhile.
func (p *interposed) pressExit(ctx context.Context, a *attempt, want *skill.Target) (bool, error) {
	// The agent or a person sees the page and decides. A page that was just left needs time to go.
	if g := p.gatekeeper.state(); g.Guided() && !g.InCall() || a.healing.exits >= maxExits || time.Since(a.healing.leftAt) < 2*wait.Idle {
		return false, nil
	}
	notice, elements, err := p.page.Finder.Notice(ctx)
	if err != nil {
		return false, err
	}
	onTheWay := p.wayOf(a)
	at, found := skill.ChooseExit(notice, want, a.Values, onTheWay)
	if !found {
		return false, nil
	}
	aim, err := elements[at].Aim(ctx, skill.Click)
	if err != nil || aim.State != browser.Ready {
		return false, err
	}
	p.gatekeeper.dismissing()
	p.gatekeeper.tell(func(g *gate.Gate) { g.Leaving(onTheWay) })
	if err := p.page.Pointer.Click(ctx, elements[at], aim); err != nil {
		return false, err
	}
	a.healing.exits, a.healing.leftAt = a.healing.exits+1, time.Now()
	p.log.Add(a.event(run.EventPopup, "dismissed", "Pressed “%s” on a page that stood in the way.", notice.Exits[at].Name))
	return true, nil
}

// wayOf returns a test for the addresses that the run was going to: the tab's own, the one that this names to return to,
// those that the last step asked for, and the one that it was taught to reach.
func (p *interposed) wayOf(a *attempt) func(address string) bool {
	here := p.page.URL()
	places := append(returnAddresses(here), here)
	for _, r := range p.page.Monitor.Since(p.gatekeeper.began(), nil).Requests {
		if r.LoadsPage() && r.OnlyReads() && r.Permit == observed.Pass && !r.Held {
			places = append(places, r.URL)
		}
	}
	var taught *skill.Path
	if a.input.sent {
		taught = a.Learned.Address
	}
	return func(address string) bool {
		isTaught := taught != nil && skill.HostOf(address) == skill.HostOf(here) && taught.Matches(address, a.From)
		return isTaught && skill.OnlyNotesVisit(address, here) || slices.ContainsFunc(places, func(place string) bool {
			return skill.SamePlace(place, address) && skill.OnlyNotesVisit(address, place)
		})
	}
}

// returnAddresses returns the pages of its own site that an address names in its query, as in /news?next=/orders.
func returnAddresses(address string) (found []string) {
	here, err := url.Parse(address)
	if err != nil {
		return nil
	}
	for _, values := range here.Query() {
		named, err := url.Parse(values[0])
		if err == nil && len(named.Path) > 0 && named.Path[0] == '/' && here.ResolveReference(named).Host == here.Host {
			found = append(found, here.ResolveReference(named).String())
		}
	}
	return found
}
