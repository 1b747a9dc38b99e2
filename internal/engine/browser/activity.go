package browser

import (
	"cmp"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"rote/internal/model/skill"
)

// maxLogged bounds each list of the activity log, for pages that never go idle.
const maxLogged = 4000

// Moment is a place in the order of what a page did.
type Moment int64

// RequestKind is what a request is for.
type RequestKind string

// The kinds of request that are observed. Images, styles and beacons are not.
const (
	Document RequestKind = "document"
	// Data is a fetch or an XMLHttpRequest.
	Data   RequestKind = "data"
	Script RequestKind = "script"
)

// Request is one request, with its redirects.
type Request struct {
	skill.Request
	Kind    RequestKind
	At      Moment
	Started time.Time
	// Top is set for a request of a tab's top frame.
	Top bool
	// Polling is set if a repeating timer sent it. It is known only after Learn.
	Polling bool
	// Held is set if a hook stopped it from leaving.
	Held bool
	// Ended is set once nothing more will be heard of it.
	Ended bool
	// Status is the latest answer, or 0 if none has come.
	Status int
	// Redirected is set if the first answer was a redirect.
	Redirected bool
	// Final is the address after redirects.
	Final string
	// Error is Chromium's reason if it failed. A request that its page walked away from has none.
	Error string

	session target.SessionID
	frame   cdp.FrameID
	loader  cdp.LoaderID
	// paused is set once the request has been seen with its body, and decided once it has been let go or held.
	paused, decided bool
}

// Dialog is a native dialog and how it was answered.
type Dialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// URL is the address of the frame that opened it.
	URL      string `json:"url"`
	Accepted bool   `json:"-"`
	at       Moment
}

// Activity is what a page has done since some moment.
type Activity struct {
	Requests  []Request
	Dialogs   []Dialog
	Downloads []Download
	// Navigated is set if a new document loaded in the tab, or in the frame that was asked about.
	Navigated bool
	// NavigatedAt is when the tab's present document loaded, if that was after the moment.
	NavigatedAt Moment
	TabOpened   bool
	TabClosed   bool
}

type activityLog struct {
	now       Moment
	requests  []*Request
	underWay  map[string]*Request
	dialogs   []Dialog
	downloads []*Download
	loaded    map[cdp.FrameID]Moment
	tabClosed Moment
	chooser   *chooser
}

func (l *activityLog) tick() Moment {
	l.now++
	return l.now
}

// abandon ends the requests that will never be heard of again, because their document is gone.
func (l *activityLog) abandon(gone func(*Request) bool) {
	for id, request := range l.underWay {
		if gone(request) {
			request.Ended = true
			delete(l.underWay, id)
		}
	}
}

// Now returns the present moment.
func (p *Page) Now() Moment {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.now
}

// Since returns what the page has done after a moment. near is the element whose frame matters besides the top one, and may be nil.
func (p *Page) Since(moment Moment, near *Element) Activity {
	p.mu.Lock()
	defer p.mu.Unlock()
	activity := Activity{
		Navigated: p.log.loaded[p.current.frame] > moment || near != nil && p.log.loaded[near.world.frame] > moment,
		TabOpened: slices.ContainsFunc(p.tabs, func(t *tab) bool { return t.opened > moment }),
		TabClosed: p.log.tabClosed > moment,
	}
	if at := p.log.loaded[p.current.frame]; at > moment {
		activity.NavigatedAt = at
	}
	for _, request := range p.log.requests {
		// Until it is decided, a write's body is unknown and it may never leave.
		if request.At > moment && (request.decided || !request.paused && (request.Ended || request.Status != 0) || request.OnlyReads()) {
			activity.Requests = append(activity.Requests, *request)
		}
	}
	for _, dialog := range p.log.dialogs {
		if dialog.at > moment {
			activity.Dialogs = append(activity.Dialogs, dialog)
		}
	}
	for _, download := range p.log.downloads {
		if download.at > moment {
			activity.Downloads = append(activity.Downloads, *download)
		}
	}
	return activity
}

// InFlight returns the requests that have not ended.
func (p *Page) InFlight() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	var requests []Request
	for _, request := range p.log.underWay {
		if !request.Ended {
			requests = append(requests, *request)
		}
	}
	return requests
}

func (p *Page) awaitsAnswer(host string) bool {
	return slices.ContainsFunc(p.InFlight(), func(r Request) bool { return r.Status == 0 && !r.OnlyReads() && skill.HostOf(r.URL) == host })
}

type navigation struct {
	Frame struct {
		ID          cdp.FrameID  `json:"id"`
		Loader      cdp.LoaderID `json:"loaderId"`
		URL         string       `json:"url"`
		Fragment    string       `json:"urlFragment"`
		Unreachable string       `json:"unreachableUrl"`
	} `json:"frame"`
}

func (p *Page) navigated(from session, event navigation) {
	frame := event.Frame
	if p.log.loaded == nil {
		p.log.loaded = map[cdp.FrameID]Moment{}
	}
	p.log.loaded[frame.ID] = p.log.tick()
	p.log.abandon(func(r *Request) bool { return r.frame == frame.ID && r.Kind != Document && r.loader != frame.Loader })
	p.routed(from, route{frame.ID, cmp.Or(frame.Unreachable, frame.URL+frame.Fragment)})
}

type route struct {
	Frame cdp.FrameID `json:"frameId"`
	URL   string      `json:"url"`
}

func (p *Page) routed(from session, event route) {
	if t := p.sessions[from.id]; t != nil && t.frame == event.Frame {
		t.url = event.URL
	}
}

func (p *Page) dialogOpened(from session, dialog Dialog) {
	answer := p.hooks.Answer
	go func() {
		text := ""
		// Leaving a page is always what the step asked for.
		if dialog.Accepted = dialog.Type == "beforeunload"; !dialog.Accepted {
			if answer != nil {
				dialog.Accepted, text = answer(dialog)
			}
			p.mu.Lock()
			if dialog.at = p.log.tick(); len(p.log.dialogs) < maxLogged {
				p.log.dialogs = append(p.log.dialogs, dialog)
			}
			p.mu.Unlock()
		}
		send(from, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: dialog.Accepted, PromptText: text})
		p.wake()
	}()
}
