package browser

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
)

// The functions by which scripts tell Go of something. Only the socket's is in the page's own world.
const (
	pressBinding   = "rotePressed"
	charsetBinding = "roteCharset"
	socketBinding  = "roteSocket"
)

type bindingCall struct {
	Name    string                     `json:"name"`
	Payload string                     `json:"payload"`
	Context runtime.ExecutionContextID `json:"executionContextId"`
}

func (p *Page) bindingCalled(from session, event bindingCall) {
	switch event.Name {
	case pressBinding:
		p.Pointer.pressReported(event.Payload)
	case charsetBinding:
		p.Tabs.charsetReported(from, event)
	case socketBinding:
		p.sockets.reported(from, event)
	}
}

func (ts *Tabs) charsetReported(from session, event bindingCall) {
	for _, w := range ts.worlds {
		if w.session == from && w.id == event.Context {
			w.charset = event.Payload
		}
	}
}

func (ts *Tabs) charsetOf(frame cdp.FrameID) string {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if w := ts.worlds[frame]; w != nil {
		return w.charset
	}
	return ""
}
