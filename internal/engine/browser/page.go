package browser

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/observed"
)

// The size of every tab, in CSS pixels.
const (
	Width  = 1280
	Height = 800
)

// Hooks decide what a page may do. They are called on goroutines of their own.
type Hooks struct {
	// Allow is asked before each document request, script's request, beacon and socket's message leaves. Nil allows all.
	// It is asked again before each redirect, with Redirected set, the same At, and the method, address and body that would follow.
	Allow func(observed.Request) observed.Permit
	// Answer decides a native dialog, and the text for a prompt. Nil dismisses.
	Answer func(observed.Dialog) (accept bool, text string)
}

// Page is one isolated browser context, with a part for each job on it. It and its parts are for one goroutine at a time.
type Page struct {
	Tabs     *Tabs
	Monitor  *Monitor
	Finder   Finder
	Screen   Screen
	Pointer  Pointer
	Keyboard Keyboard

	browser            *Browser
	process            *process
	context            cdp.BrowserContextID
	changed            chan struct{}
	closing, returning sync.Once
	sockets            *sockets
	// aside is the page that LoadAside has open, if any. The process's lock guards it.
	aside *Page
}

// newPage returns a page that has neither a context nor a tab.
func newPage(b *Browser, process *process) *Page {
	tabs := &Tabs{conn: process.root.conn, sessions: map[target.SessionID]*tab{}, worlds: map[cdp.FrameID]*world{}, ownWorlds: map[cdp.FrameID]*world{}}
	p := &Page{
		Tabs: tabs, Finder: Finder{tabs}, Screen: Screen{tabs}, Pointer: Pointer{tabs, make(chan string, 1), make(chan *input.DragData, 1)}, Keyboard: Keyboard{tabs},
		browser: b, process: process, changed: make(chan struct{}, 1),
	}
	p.Monitor = &Monitor{tabs: tabs, root: process.root, wake: p.wake, underWay: map[string]*loggedRequest{}, loaded: map[cdp.FrameID]observed.Moment{}}
	p.sockets = &sockets{monitor: p.Monitor, sessions: map[target.SessionID]*sessionSockets{}}
	return p
}

func (b *Browser) open(ctx context.Context) (*Page, error) {
	process, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	p := newPage(b, process)
	if p.Monitor.proxy, err = startProxy(b.upstream); err != nil {
		return nil, err
	}
	// A cancelled run must not leave a context that nobody knows of, so opening has its own deadline.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), launchTimeout)
	defer cancel()
	if err := p.create(ctx); err != nil {
		p.dispose()
		return nil, err
	}
	return p, nil
}

func (p *Page) create(ctx context.Context) error {
	root := p.process.root
	made, err := call(ctx, root, target.CreateBrowserContext, target.CreateBrowserContextParams{
		ProxyServer: "http://" + p.Monitor.proxy.address, ProxyBypassList: "<-loopback>",
	})
	if err != nil {
		return err
	}
	p.Monitor.context, p.Monitor.folder = made.BrowserContextID, filepath.Join(p.process.folder, "downloads-"+string(made.BrowserContextID))
	p.process.mu.Lock()
	p.context, p.process.contexts[made.BrowserContextID] = made.BrowserContextID, p
	p.process.mu.Unlock()
	_, err = call(ctx, root, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", BrowserContextID: p.context, DownloadPath: p.Monitor.folder, EventsEnabled: new(true),
	})
	if err != nil {
		return err
	}
	return p.openTab(ctx)
}

// openTab opens the page's first tab, and waits until it can be used.
func (p *Page) openTab(ctx context.Context) error {
	_, err := call(ctx, p.process.root, target.CreateTarget, target.CreateTargetParams{
		URL: "about:blank", BrowserContextID: p.context, Width: Width, Height: Height, NewWindow: new(true),
	})
	for err == nil {
		if _, ready := p.Tabs.world(""); ready {
			return nil
		}
		err = p.Pause(ctx, time.Second)
	}
	return err
}

// Close discards the context with its cookies and storage. A second call does nothing.
func (p *Page) Close() {
	p.dispose()
	p.returning.Do(p.browser.giveBack)
	p.browser.refill()
}

func (p *Page) dispose() {
	p.closing.Do(func() {
		p.Monitor.SetHooks(Hooks{Allow: func(observed.Request) observed.Permit { return observed.Refuse }})
		// The port stays taken until the context has gone, since Chromium would accept the stand-in's key from whoever took it.
		p.Monitor.proxy.stop()
		defer p.Monitor.proxy.close()
		if p.context == "" {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_, _ = call(ctx, p.process.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: p.context})
		p.process.mu.Lock()
		delete(p.process.contexts, p.context)
		for id, page := range p.process.sessions {
			if page == p {
				delete(p.process.sessions, id)
				p.process.root.conn.abandon(id)
			}
		}
		p.process.mu.Unlock()
		_ = os.RemoveAll(p.Monitor.folder)
	})
}

// SetHooks replaces the page's hooks.
func (m *Monitor) SetHooks(hooks Hooks) {
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	m.hooks = hooks
}

// Err returns ErrCrashed once the browser or the tab's process has died.
func (p *Page) Err() error {
	p.Tabs.mu.Lock()
	defer p.Tabs.mu.Unlock()
	if p.Tabs.crashed || !p.process.alive() {
		return ErrCrashed
	}
	return nil
}

// Pause waits until the page reports something, but no longer than most, since a page's scripts report nothing.
func (p *Page) Pause(ctx context.Context, most time.Duration) error {
	timer := time.NewTimer(most)
	defer timer.Stop()
	select {
	case <-p.changed:
	case <-timer.C:
	case <-p.process.root.conn.lost:
	case <-ctx.Done():
		return ctx.Err()
	}
	return p.Err()
}

func (p *Page) wake() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// handle takes in one event. It runs on the connection's reading goroutine.
func (p *Page) handle(message *cdproto.Message) {
	from := session{p.process.root.conn, message.SessionID}
	p.Tabs.mu.Lock()
	defer p.Tabs.mu.Unlock()
	switch message.Method {
	case cdproto.EventRuntimeExecutionContextCreated:
		on(message, from, p.Tabs.worldCreated)
	case cdproto.EventRuntimeExecutionContextsCleared:
		p.Tabs.worldDestroyed(from, worldEnd{})
		p.sockets.forget(from)
	case cdproto.EventRuntimeExecutionContextDestroyed:
		on(message, from, p.Tabs.worldDestroyed)
	case cdproto.EventRuntimeBindingCalled:
		on(message, from, p.bindingCalled)
	case cdproto.EventPageFrameNavigated:
		on(message, from, p.Monitor.navigated)
	case cdproto.EventPageNavigatedWithinDocument:
		on(message, from, p.Tabs.routed)
	case cdproto.EventPageJavascriptDialogOpening:
		on(message, from, p.Monitor.dialogOpened)
	case cdproto.EventPageFileChooserOpened:
		on(message, from, p.Monitor.chooserOpened)
	case cdproto.EventInputDragIntercepted:
		on(message, from, p.Pointer.dragIntercepted)
	case cdproto.EventFetchRequestPaused:
		on(message, from, p.Monitor.requestPaused)
	case cdproto.EventNetworkRequestWillBeSent:
		on(message, from, p.Monitor.requestStarted)
	case cdproto.EventNetworkResponseReceived:
		on(message, from, p.Monitor.responseReceived)
	case cdproto.EventNetworkLoadingFinished, cdproto.EventNetworkLoadingFailed:
		on(message, from, p.Monitor.requestEnded)
	case cdproto.EventNetworkWebSocketFrameSent:
		on(message, from, p.sockets.frameSent)
	case cdproto.EventNetworkWebSocketFrameReceived:
		on(message, from, p.sockets.frameReceived)
		return // only an answer is news
	case cdproto.EventNetworkWebSocketClosed:
		on(message, from, p.sockets.closed)
	case cdproto.EventBrowserDownloadWillBegin, cdproto.EventBrowserDownloadProgress:
		on(message, from, p.Monitor.downloadProgressed)
	case cdproto.EventInspectorTargetCrashed:
		if t := p.Tabs.sessions[from.id]; t != nil && t.session == from {
			p.Tabs.crashed = true
		}
		from.conn.abandon(from.id)
	case cdproto.EventPageDomContentEventFired, cdproto.EventPageLoadEventFired:
	default:
		return
	}
	p.wake()
}

// on decodes an event into a struct that has only the fields in use, which is quick and survives values that a newer Chromium adds.
func on[E any](message *cdproto.Message, from session, handle func(session, E)) {
	var event E
	if len(message.Params) == 0 || decode(message.Params, &event) == nil {
		handle(from, event)
	}
}
