// Package wait has the answer "not yet": what a check is waiting for, and the failure if it never comes.
package wait

import (
	"time"

	"rote/internal/model/run"
	"rote/internal/model/say"
)

// Idle is how long a page must have done nothing before Rote concludes that it will do nothing.
const Idle = 250 * time.Millisecond

// Pending is the error of a check that does not hold yet.
type Pending struct {
	// What completes "waited for …".
	What say.Text
	// Otherwise is the failure if the deadline passes. A check leaves it out only before the deadline.
	Otherwise *run.Failure
	// OnSite is set if the wait is for the site's answer, which holds the deadline back.
	OnSite bool
}

func (p *Pending) Error() string { return "waiting for " + p.What.String() }

// For waits for something, and fails for the given reason at the deadline.
func For(what say.Text, reason run.Reason, format string, args ...any) *Pending {
	return &Pending{What: what, Otherwise: run.Fail(reason, format, args...)}
}

// ForSite is For, where the site has yet to answer.
func ForSite(what say.Text, reason run.Reason, format string, args ...any) *Pending {
	return &Pending{What: what, Otherwise: run.Fail(reason, format, args...), OnSite: true}
}

// ForLoad waits for a document to be parsed.
func ForLoad() *Pending {
	return ForSite(say.Textf("the page to load"), run.SiteUnreachable, "The page did not finish loading.").Advise(run.CheckSiteUp)
}

// Briefly waits for something that need not come. A check must not return it at the deadline.
func Briefly(format string, args ...any) *Pending { return &Pending{What: say.Textf(format, args...)} }

// Advise gives the failure its advice.
func (p *Pending) Advise(advice say.Own) *Pending {
	p.Otherwise = p.Otherwise.Advise(advice)
	return p
}
