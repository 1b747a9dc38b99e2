package replay

import (
	"slices"
	"strings"
	"sync"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// pageGuard stands before the gatekeeper from when a read begins to page through a list until the next step's input.
// Nobody taught what the controls that it presses do, so it lets no write leave and accepts no question.
type pageGuard struct {
	gatekeeper *gatekeeper
	monitor    *browser.Monitor

	mu     sync.Mutex
	raised bool
	// after is the step that had last sent input when it was raised.
	after *attempt
	// queries are the requests other than GET that filled the list.
	queries      []observed.Request
	surelyPaging bool
	// pagersForm is the path to which the next page is about to be asked for by a form.
	pagersForm string
	held       *observed.Request
}

// around returns hooks that ask the guard first.
func (g *pageGuard) around(hooks browser.Hooks) browser.Hooks {
	guarded := hooks
	guarded.Allow = func(r observed.Request) observed.Permit {
		if !g.isRaised() || r.OnlyReads() {
			return hooks.Allow(r)
		}
		return g.permit(r)
	}
	guarded.Answer = func(dialog observed.Dialog) (bool, string) {
		if g.isRaised() {
			return dialog.Type == "alert", ""
		}
		return hooks.Answer(dialog)
	}
	return guarded
}

func (g *pageGuard) raise(queries []observed.Request) {
	_, latest := g.gatekeeper.stateAndStep()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.raised, g.after, g.queries = true, latest, queries
}

func (g *pageGuard) isRaised() bool {
	_, latest := g.gatekeeper.stateAndStep()
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.raised && g.after == latest
}

// expect says that the list is about to be asked for more, and whether by something that surely pages.
func (g *pageGuard) expect(surelyPaging bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.surelyPaging, g.pagersForm, g.held = surelyPaging, "", nil
}

// expectPost lets a pager send its form to a path, once.
func (g *pageGuard) expectPost(path string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pagersForm = path
}

func (g *pageGuard) permit(r observed.Request) observed.Permit {
	answered := g.monitor.RequestsTo(r.URL)
	g.mu.Lock()
	defer g.mu.Unlock()
	// The cursor for a page is in the answer for the page before.
	known := slices.DeleteFunc(answered, func(earlier observed.Request) bool { return !earlier.Among(g.queries) })
	if slices.ContainsFunc(known, func(query observed.Request) bool { return gate.AsksAnotherPage(query, r, g.surelyPaging) }) {
		g.queries = append(g.queries, r)
		return observed.Pass
	}
	if gate.PostsPagersForm(g.pagersForm, r) {
		g.pagersForm = ""
		return observed.Pass
	}
	if r.Kind != observed.Beacon {
		g.held = &r
	}
	return observed.Refuse
}

// heldWrite returns a request that was held since expect, or nil.
func (g *pageGuard) heldWrite() *observed.Request {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.held
}

// queriesBehind returns the requests other than GET that were no writes, and whose answers brought a list's rows.
func (s *readStep) queriesBehind(reading observed.Reading) []observed.Request {
	first, _ := listing.Of(reading, false).Ends()
	inFirstRow := func(field skill.Pair) bool {
		return strings.Contains(field.Value, first) || len(field.Value) > 2 && strings.Contains(first, field.Value)
	}
	activity := s.page.Monitor.Since(0, nil)
	return slices.DeleteFunc(activity.Requests, func(r observed.Request) bool {
		brought := r.Answer == nil || strings.Contains(r.Answer.Text, first) || slices.ContainsFunc(r.Answer.Fields, inFirstRow)
		return r.OnlyReads() || r.Kind == observed.Beacon || r.Status/100 != 2 || !brought || s.ledger.lists(r)
	})
}

func (l *ledger) lists(r observed.Request) bool {
	return slices.ContainsFunc(l.writes, func(w listedWrite) bool { return w.request.At == r.At })
}

// passOver keeps the queries that a read has sent for its pages from counting as late writes of the step before.
func (l *ledger) passOver() {
	for _, r := range l.monitor.Since(l.began, nil).Requests {
		l.accounted[r.At] = true
	}
}

// requestsAfter returns what the page has asked of its site since a cause.
func (s *readStep) requestsAfter(c cause) []observed.Request {
	return slices.DeleteFunc(s.page.Monitor.Since(c.since, nil).Requests, func(r observed.Request) bool {
		fetches := r.LoadsPage() || r.Kind == observed.Data && !r.Polling && !s.waiter.sorter.IsBackground(r)
		return !fetches || r.Held || !traffic.SameSite(r.URL, s.page.URL())
	})
}

// awaitAnswers waits for what the page has asked for since a cause. A request that the next document begins by itself may be a long poll.
func (s *readStep) awaitAnswers(c cause, last bool) error {
	navigatedAt := s.page.Monitor.Since(c.since, nil).NavigatedAt
	for _, r := range s.requestsAfter(c) {
		if r.Status == 0 && !r.Ended && (navigatedAt == 0 || r.At < navigatedAt) {
			return wait.ForSite(say.Textf("more rows of %s", s.a.Target()), run.SiteUnreachable, "%s did not answer in time.", observed.WithoutQuery(r.URL)).Advise(run.CheckSiteUp)
		}
	}
	if !last && s.waiter.loading() {
		return wait.Briefly("the page's requests to finish")
	}
	return nil
}

// failedLoad returns the failure for a request for more rows that the site did not serve.
func (s *readStep) failedLoad(c cause) *run.Failure {
	for _, r := range s.requestsAfter(c) {
		if r.Status >= 400 || r.Error != "" {
			return run.Fail(run.SiteUnreachable, "The page could not load %s, so Rote has not read all of %s.", observed.WithoutQuery(r.URL), s.a.Target())
		}
	}
	return nil
}
