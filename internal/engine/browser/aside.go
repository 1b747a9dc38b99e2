package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const (
	// asideLoad is the longest that a page aside is given to load. It then has asideWait to go quiet, which is to send nothing for asideQuiet.
	asideLoad  = 30 * time.Second
	asideWait  = 5 * time.Second
	asideQuiet = 150 * time.Millisecond
)

// withoutSharing keeps a page from what it has in common with the run's tabs, whose requests would be taken for the run's.
const withoutSharing = `delete window.SharedWorker; delete window.BroadcastChannel; delete Navigator.prototype.serviceWorker`

// ErrNotLoaded means that an address gave no page to look at.
var ErrNotLoaded = errors.New("the page did not load")

// LoadAside opens an address in another tab of the context, calls look once it has loaded and gone quiet, and closes the tab.
//
// Only a GET or a HEAD leaves that tab, and what allow accepts, which may be nil. Its dialogs are dismissed and its downloads
// dropped. None of it shows in the page's activity, hooks or tabs. It shares the context's cookies and local storage, and
// starts with a copy of the session storage of the tab in use.
func (p *Page) LoadAside(ctx context.Context, address string, allow func(observed.Request) bool, look func(context.Context, Screen) error) error {
	if err := skill.CheckURL("url", address); err != nil {
		return err
	}
	aside := newPage(p.browser, p.process)
	aside.context, aside.Monitor.context = p.context, p.context
	aside.Monitor.proxy, aside.Monitor.folder, aside.Monitor.dropsDownloads = p.Monitor.proxy, p.Monitor.folder, true
	aside.Monitor.hooks.Allow = func(r observed.Request) observed.Permit {
		if r.Method == http.MethodGet || r.Method == http.MethodHead || allow != nil && allow(r) {
			return observed.Pass
		}
		return observed.Refuse
	}
	p.process.mu.Lock()
	p.aside = aside
	p.process.mu.Unlock()
	defer p.closeAside(ctx)

	if err := aside.openTab(ctx); err != nil {
		return err
	}
	if err := aside.loadQuietly(ctx, address, p.sessionStorage(ctx)); err != nil {
		return err
	}
	return look(ctx, aside.Screen)
}

// sessionStorage returns that of the tab in use, in which some sites keep the sign-in.
func (p *Page) sessionStorage(ctx context.Context) originStorage {
	top, ok := p.Tabs.world("")
	if !ok {
		return originStorage{}
	}
	ctx, cancel := context.WithTimeout(ctx, asideWait)
	defer cancel()
	stored, _ := ask[originStorage](ctx, top, "storage") // a sandboxed document has none
	stored.Local = map[string]string{}
	return stored
}

func (p *Page) loadQuietly(ctx context.Context, address string, stored originStorage) error {
	loading, cancel := context.WithTimeout(ctx, asideLoad)
	defer cancel()
	send(p.Tabs.tab().session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: withoutSharing})
	var err error
	if len(stored.Session) > 0 {
		err = p.restoreStorage(loading, stored)
	}
	since := p.Monitor.Now()
	if err == nil {
		err = p.Navigate(loading, address)
	}
	parsed := false
	if err == nil {
		parsed, err = p.awaitQuiet(loading, since)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && loading.Err() == nil:
		return err
	case !parsed:
		return fmt.Errorf("%s: %w", observed.WithoutQuery(address), ErrNotLoaded)
	}
	return nil // a page that never goes quiet is looked at as it stands
}

// awaitQuiet waits until the tab's document is parsed, and nothing has been sent, loaded or changed for a moment.
func (p *Page) awaitQuiet(ctx context.Context, since observed.Moment) (parsed bool, err error) {
	type state struct {
		now       observed.Moment
		mutations int
	}
	last, changed, unparsedAt := state{}, time.Now(), time.Now()
	for err == nil {
		snapshot, _ := p.Screen.Snapshot(ctx, nil) // it is between documents
		activity := p.Monitor.Since(since, nil)
		if slices.ContainsFunc(activity.Requests, gaveNoPage) || len(activity.Downloads) > 0 && !activity.Navigated {
			return false, nil
		}
		if ctx.Err() == nil {
			parsed = activity.Navigated && snapshot.Ready
		}
		if now := (state{p.Monitor.Now(), snapshot.Mutations}); now != last || !parsed || len(p.Monitor.InFlight()) > 0 {
			last, changed = now, time.Now()
		}
		if !parsed {
			unparsedAt = time.Now()
		}
		if time.Since(changed) >= asideQuiet || time.Since(unparsedAt) >= asideWait {
			return true, nil
		}
		err = p.Pause(ctx, asideQuiet/3)
	}
	return parsed, err
}

func gaveNoPage(r observed.Request) bool {
	return r.LoadsPage() && !r.Held && (r.Error != "" || r.Status >= http.StatusBadRequest)
}

// closeAside closes the tabs that were opened aside. Chromium lets go of a closing tab's requests unasked, so its scripts are stopped and
// its document is left first.
func (p *Page) closeAside(ctx context.Context) {
	aside := p.aside
	aside.Monitor.SetHooks(Hooks{Allow: func(observed.Request) observed.Permit { return observed.Refuse }})
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), launchTimeout)
	defer cancel()
	for tabs := aside.Tabs.list(); len(tabs) > 0 && ctx.Err() == nil && p.process.alive(); tabs = aside.Tabs.list() {
		aside.closeTab(ctx, tabs[0])
	}
	p.process.mu.Lock()
	defer p.process.mu.Unlock()
	p.aside = nil
}

func (p *Page) closeTab(ctx context.Context, t *tab) {
	leaving, cancel := context.WithTimeout(ctx, asideWait)
	defer cancel()
	var stopped []*reply
	for _, s := range p.Tabs.sessionsOf(t) {
		stopped = append(stopped, send(s, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	}
	// A tab that hangs answers none of this, and is closed all the same.
	_ = waitAll(leaving, stopped...)
	_, _ = call(leaving, t.session, page.Navigate, page.NavigateParams{URL: "about:blank"})
	send(p.process.root, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.frame)})
	for slices.Contains(p.Tabs.list(), t) && ctx.Err() == nil && p.process.alive() {
		_ = p.Pause(ctx, asideQuiet) // a page without tabs counts as crashed
	}
}

// ownerOf returns the page that a new tab of the context belongs to: the one aside for its first tab and for those that it opens.
func (p *Page) ownerOf(event attachment) *Page {
	aside := p.aside
	if aside == nil || event.Target.Type != "page" {
		return p
	}
	aside.Tabs.mu.Lock()
	defer aside.Tabs.mu.Unlock()
	isFirst := aside.Tabs.current == nil && event.Target.Opener == ""
	if isFirst || slices.ContainsFunc(aside.Tabs.all, func(t *tab) bool { return target.ID(t.frame) == event.Target.Opener }) {
		return aside
	}
	return p
}

func (ts *Tabs) list() []*tab {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return slices.Clone(ts.all)
}

// sessionsOf returns those of a tab and its frames.
func (ts *Tabs) sessionsOf(t *tab) []session {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	var sessions []session
	for id, owner := range ts.sessions {
		if owner == t {
			sessions = append(sessions, session{ts.conn, id})
		}
	}
	return sessions
}
