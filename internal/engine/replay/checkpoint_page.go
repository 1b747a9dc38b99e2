package replay

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// pageState describes the page after a write, so that a later run can open it again and tell whether it is the same.
type pageState struct {
	page   *browser.Page
	values *skill.Values
	ledger *ledger
	waiter *waiter
	digest func(string) string
}

// addressToReopen returns the tab's address, or "" if loading it might write. isSamePage is false if the site may then show another page.
func (p pageState) addressToReopen() (address string, isSamePage bool) {
	address = p.page.URL()
	if skill.HostOf(address) == "" || p.ledger.wroteBy(address) && !p.cameByRedirect(address) {
		return "", false
	}
	loads := slices.DeleteFunc(slices.Clone(p.page.Monitor.Since(0, nil).Requests), func(r observed.Request) bool { return !r.LoadsPage() || r.Held })
	if len(loads) == 0 {
		return address, true
	}
	last := loads[len(loads)-1]
	movedFrame := func(w listedWrite) bool {
		return w.request.Kind == observed.Document && !w.request.Top && w.request.At > last.At
	}
	if slices.ContainsFunc(p.ledger.writes, movedFrame) { // the tab's address does not say what its frame shows
		return "", false
	}
	if last.OnlyReads() || p.cameByRedirect(address) || withoutFragment(last.URL) != withoutFragment(address) {
		return address, true
	}
	// The page is the answer to a form. Its address is safe only if the run has read from it before.
	wasRead := slices.ContainsFunc(loads, func(r observed.Request) bool {
		return r.OnlyReads() && withoutFragment(r.URL) == withoutFragment(address) || r.Redirected && withoutFragment(r.Final) == withoutFragment(address)
	})
	if !wasRead {
		return "", false
	}
	return address, false
}

// cameByRedirect reports whether the site itself sent the tab to its present address.
func (p pageState) cameByRedirect(address string) bool {
	for _, r := range slices.Backward(p.page.Monitor.Since(0, nil).Requests) {
		if r.LoadsPage() && !r.Held {
			return r.Redirected && withoutFragment(r.Final) == withoutFragment(address) && (!r.OnlyReads() || r.Final != r.URL)
		}
	}
	return false
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}

// heldBy returns a digest of what a step's field holds now, or "" if the field is not on the page.
func (p pageState) heldBy(ctx context.Context, step skill.Step) string {
	if step.Target == nil {
		return ""
	}
	el, err := p.page.Finder.Find(ctx, p.values.FillTarget(step.Target))
	if err != nil {
		return ""
	}
	status, err := el.Inspect(ctx)
	if err != nil || status.Gone {
		return ""
	}
	return p.digest(fmt.Sprintf("%q %q %q", status.Value, status.Chosen, status.Toggle))
}

// look returns a digest of the fields that the page shows, with their values, and if asked its marks. Both are empty if the page does not answer.
func (p pageState) look(ctx context.Context, withMarks bool) (form string, marks []string) {
	page, err := p.page.Screen.Holdings(ctx, withMarks)
	if err != nil {
		return "", []string{}
	}
	var fields strings.Builder
	for _, control := range page.Controls {
		if control.Visible {
			fmt.Fprintf(&fields, "%q %q\n", control.Name, control.Values)
		}
	}
	if withMarks {
		marks = append([]string{}, contract.RecordMarks(page, time.Now())...)
	}
	return p.digest(fields.String()), marks
}

// pageText returns all that the page says.
func (p pageState) pageText(ctx context.Context) string {
	var all []string
	for _, text := range p.waiter.glance(ctx, nil).Texts {
		all = append(all, text.Text)
	}
	return strings.Join(all, " ")
}
