package browser

import (
	"cmp"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"rote/internal/engine/observed"
)

// maxLogged bounds each list of the activity log, for pages that never go idle.
const maxLogged = 4000

// Monitor keeps what a page does by way of requests, dialogs and downloads, and puts each to the hooks. The lock of its tabs guards it.
type Monitor struct {
	tabs    *Tabs
	root    session
	context cdp.BrowserContextID
	proxy   *proxy
	// folder is where Chromium saves downloads.
	folder string
	// dropsDownloads is set if they are not wanted.
	dropsDownloads bool
	wake           func()
	hooks          Hooks
	// blank is an address that is answered with an empty document, for restoring its origin's storage.
	blank string

	now       observed.Moment
	requests  []*loggedRequest
	underWay  map[string]*loggedRequest
	dialogs   []observed.Dialog
	downloads []*observed.Download
	loaded    map[cdp.FrameID]observed.Moment
	tabClosed observed.Moment
	chooser   *chooser
	// loggedBytes is about what the requests take in memory.
	loggedBytes int
}

func (m *Monitor) tick() observed.Moment {
	m.now++
	return m.now
}

// Now returns the present moment.
func (m *Monitor) Now() observed.Moment {
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	return m.now
}

// Since returns what the page has done after a moment. near is the element whose frame matters besides the top one, and may be nil.
func (m *Monitor) Since(moment observed.Moment, near *Element) observed.Activity {
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	activity := observed.Activity{
		Navigated: m.loaded[m.tabs.current.frame] > moment || near != nil && m.loaded[near.world.frame] > moment,
		TabOpened: slices.ContainsFunc(m.tabs.all, func(t *tab) bool { return t.opened > moment }),
		TabClosed: m.tabClosed > moment,
	}
	if at := m.loaded[m.tabs.current.frame]; at > moment {
		activity.NavigatedAt = at
	}
	activity.Requests, activity.Undecided = m.requestsSince(moment)
	for _, dialog := range m.dialogs {
		if dialog.At > moment {
			activity.Dialogs = append(activity.Dialogs, dialog)
		}
	}
	for _, download := range m.downloads {
		if download.At > moment {
			activity.Downloads = append(activity.Downloads, *download)
		}
	}
	return activity
}

// requestsSince leaves a write out until it is decided, since its body is unknown and it may never leave.
func (m *Monitor) requestsSince(moment observed.Moment) (requests []observed.Request, undecided bool) {
	for _, request := range m.requests {
		if request.At <= moment {
			continue
		}
		if request.paused && !request.decided && !request.Polling {
			undecided = true
		}
		if request.isReported() {
			seen := request.seen()
			m.proxy.explain(&seen, request.ticket)
			requests = append(requests, seen)
		}
	}
	return requests, undecided
}

func (r *loggedRequest) isReported() bool {
	passedUnpaused := !r.paused && r.Kind != observed.Beacon && (r.Ended || r.Status != 0)
	return r.decided || passedUnpaused || r.OnlyReads()
}

// InFlight returns the requests that have not ended, except those that need no answer.
func (m *Monitor) InFlight() []observed.Request {
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	var requests []observed.Request
	for _, request := range m.underWay {
		if !request.NeedsNoAnswer() {
			requests = append(requests, request.seen())
		}
	}
	return requests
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

func (m *Monitor) navigated(from session, event navigation) {
	frame := event.Frame
	m.loaded[frame.ID] = m.tick()
	m.abandon(func(r *loggedRequest) bool {
		return r.frame == frame.ID && r.endsWithItsDocument() && r.loader != frame.Loader
	})
	m.tabs.routed(from, route{frame.ID, cmp.Or(frame.Unreachable, frame.URL+frame.Fragment)})
}

type route struct {
	Frame cdp.FrameID `json:"frameId"`
	URL   string      `json:"url"`
}

func (ts *Tabs) routed(from session, event route) {
	if t := ts.sessions[from.id]; t != nil && t.frame == event.Frame {
		t.url = event.URL
	}
}

func (m *Monitor) dialogOpened(from session, dialog observed.Dialog) {
	answer := m.hooks.Answer
	go func() {
		text := ""
		// Leaving a page is always what the step asked for.
		if dialog.Accepted = dialog.Type == "beforeunload"; !dialog.Accepted {
			if answer != nil {
				dialog.Accepted, text = answer(dialog)
			}
			m.tabs.mu.Lock()
			if dialog.At = m.tick(); len(m.dialogs) < maxLogged {
				m.dialogs = append(m.dialogs, dialog)
			}
			m.tabs.mu.Unlock()
		}
		send(from, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: dialog.Accepted, PromptText: text})
		m.wake()
	}()
}
