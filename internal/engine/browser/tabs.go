package browser

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/observed"
)

// maxTabs bounds what a page that opens windows without end can cost.
const maxTabs = 20

// Tabs are a page's tabs, with the documents in their frames.
type Tabs struct {
	conn *conn

	mu       sync.Mutex
	learning bool
	crashed  bool
	all      []*tab
	// current is the tab in use.
	current  *tab
	sessions map[target.SessionID]*tab
	worlds   map[cdp.FrameID]*world
	// ownWorlds are those of the pages' own scripts, in which Rote's does not run.
	ownWorlds map[cdp.FrameID]*world
}

type tab struct {
	session session
	// frame is the tab's top frame, whose id is also the tab's.
	frame cdp.FrameID
	url   string
	// opened is the tab's place in the activity log.
	opened observed.Moment
}

type attachment struct {
	SessionID target.SessionID `json:"sessionId"`
	Target    struct {
		ID      target.ID            `json:"targetId"`
		Type    string               `json:"type"`
		Context cdp.BrowserContextID `json:"browserContextId"`
		Opener  target.ID            `json:"openerId"`
	} `json:"targetInfo"`
}

// adopt sets up a paused tab, frame or worker and lets it go. It waits for no answer, since a new tab may give none until it runs.
func (p *Page) adopt(parent target.SessionID, event attachment) {
	s := session{p.process.root.conn, event.SessionID}
	p.Tabs.mu.Lock()
	defer p.Tabs.mu.Unlock()
	defer p.wake()
	defer send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	owner := p.Tabs.sessions[parent]
	if event.Target.Type == "page" {
		if len(p.Tabs.all) >= maxTabs {
			send(p.process.root, target.CloseTarget, target.CloseTargetParams{TargetID: event.Target.ID})
			return
		}
		owner = &tab{session: s, frame: cdp.FrameID(event.Target.ID), opened: p.Monitor.tick()}
		if p.Tabs.all = append(p.Tabs.all, owner); p.Tabs.current == nil {
			p.Tabs.current = owner
		} else {
			send(s, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: Width, Height: Height, DeviceScaleFactor: 1})
		}
		send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	}
	if strings.HasSuffix(event.Target.Type, "worker") {
		watchWorker(s, event.Target.Type)
		return
	}
	send(s, network.Enable, keptAnswers)
	p.Tabs.sessions[s.id] = owner
	send(s, inspector.Enable, cdp.Empty{})
	send(s, page.Enable, page.EnableParams{})
	send(s, runtime.Enable, cdp.Empty{})
	send(s, runtime.AddBinding, runtime.AddBindingParams{Name: pressBinding, ExecutionContextName: worldName})
	send(s, runtime.AddBinding, runtime.AddBindingParams{Name: charsetBinding, ExecutionContextName: worldName})
	send(s, runtime.AddBinding, runtime.AddBindingParams{Name: socketBinding})
	send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: socketsScript(), RunImmediately: new(true)})
	send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pageScript(), WorldName: worldName, RunImmediately: new(true)})
	send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	// A service worker could answer a page's write itself, and send it later or never.
	send(s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	send(s, fetch.Enable, gatedRequests)
	send(s, target.SetAutoAttach, autoAttach("iframe", "worker"))
	if p.Tabs.learning {
		watchTimers(s)
	}
}

// watchWorker puts a worker's requests and messages to the hooks.
func watchWorker(s session, kind string) {
	// Those of a dedicated worker are paused in its frame.
	if kind != "worker" {
		send(s, fetch.Enable, gatedRequests)
	}
	if kind != "service_worker" {
		send(s, network.Enable, keptAnswers)
		send(s, target.SetAutoAttach, autoAttach("worker"))
	}
	send(s, runtime.AddBinding, runtime.AddBindingParams{Name: socketBinding})
	send(s, runtime.Evaluate, runtime.EvaluateParams{Expression: socketsScript()})
}

// release forgets a session that has detached. If it was the tab in use, work goes back to the one before it.
func (p *Page) release(id target.SessionID) {
	p.Tabs.mu.Lock()
	defer p.Tabs.mu.Unlock()
	defer p.wake()
	delete(p.Tabs.sessions, id)
	p.Tabs.worldDestroyed(session{p.process.root.conn, id}, worldEnd{})
	p.sockets.forget(session{p.process.root.conn, id})
	p.Monitor.abandon(func(r *loggedRequest) bool { return r.session == id && r.Kind != observed.Document })
	p.Tabs.all = slices.DeleteFunc(p.Tabs.all, func(t *tab) bool { return t.session.id == id })
	if p.Tabs.current != nil && p.Tabs.current.session.id == id {
		if len(p.Tabs.all) == 0 {
			p.Tabs.crashed = true
			return
		}
		p.Tabs.current, p.Monitor.tabClosed = p.Tabs.all[len(p.Tabs.all)-1], p.Monitor.tick()
	}
}

// Learn makes the page reveal its timers and what started each request, which costs time that only teaching can spare.
func (ts *Tabs) Learn() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if !ts.learning {
		ts.learning = true
		for id := range ts.sessions {
			watchTimers(session{ts.conn, id})
		}
	}
}

func watchTimers(s session) {
	send(s, debugger.SetAsyncCallStackDepth, debugger.SetAsyncCallStackDepthParams{MaxDepth: 8})
	send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: timersScript, RunImmediately: new(true)})
}

// PendingTimers counts the timers that the tab has set since a time and that have yet to fire. It needs Learn.
func (ts *Tabs) PendingTimers(ctx context.Context, since time.Time) (observed.Timers, error) {
	var timers observed.Timers
	expression := "window[Symbol.for('rote.timers')]?.(" + strconv.FormatInt(since.UnixMilli(), 10) + ") ?? {}"
	result, err := call(ctx, ts.tab().session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ReturnByValue: new(true)})
	if err != nil {
		return timers, staleIfRefused(err)
	}
	if result.Result != nil {
		_ = decode(result.Result.Value, &timers) // a page that tampers with the count has none
	}
	return timers, nil
}

// Follow moves to the newest tab that opened after a moment and shows a page, and reports whether there is one.
func (ts *Tabs) Follow(since observed.Moment) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	newest := ts.all[max(0, len(ts.all)-1):]
	if len(newest) == 0 || newest[0].opened <= since || newest[0].url == "" || newest[0].url == "about:blank" {
		return false
	}
	ts.current = newest[0]
	return true
}

func (ts *Tabs) tab() tab {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return *ts.current
}

// URL returns the address of the tab in use.
func (p *Page) URL() string { return p.Tabs.tab().url }
