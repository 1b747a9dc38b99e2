package browser

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"rote/internal/model/skill"
)

var requestKinds = map[string]RequestKind{"Document": Document, "XHR": Data, "Fetch": Data, "Script": Script}

type wireRequest struct {
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Headers map[string]string `json:"headers"`
	Body    []struct {
		Bytes []byte `json:"bytes"`
	} `json:"postDataEntries"`
}

type requestStart struct {
	ID        string       `json:"requestId"`
	Loader    cdp.LoaderID `json:"loaderId"`
	Frame     cdp.FrameID  `json:"frameId"`
	Type      string       `json:"type"`
	Request   wireRequest  `json:"request"`
	Initiator struct {
		Stack *stack `json:"stack"`
	} `json:"initiator"`
	Redirect *struct {
		Status int `json:"status"`
	} `json:"redirectResponse"`
}

type stack struct {
	Description string `json:"description"`
	Parent      *stack `json:"parent"`
}

// repeats reports whether a call came from an interval, or from a timer that timers keep setting.
func (s *stack) repeats() bool {
	timeouts := 0
	for ; s != nil; s = s.Parent {
		if s.Description == "setTimeout" {
			timeouts++
		}
		if s.Description == "setInterval" || timeouts >= 3 {
			return true
		}
	}
	return false
}

// request returns the record of a request. The Network and Fetch domains both report one, in either order.
func (p *Page) request(from session, id string, frame cdp.FrameID, kind RequestKind, wire wireRequest) *Request {
	if known := p.log.underWay[id]; known != nil {
		return known
	}
	if p.log.underWay == nil {
		p.log.underWay = map[string]*Request{}
	}
	if len(p.log.requests) >= maxLogged {
		old := p.log.requests[maxLogged/2].At
		p.log.requests = slices.DeleteFunc(p.log.requests, func(r *Request) bool { return r.At < old })
		p.log.abandon(func(r *Request) bool { return r.At < old })
	}
	request := &Request{
		Request: skill.Request{Method: wire.Method, URL: wire.URL}, Kind: kind, At: p.log.tick(), Started: time.Now(), Final: wire.URL,
		Top: slices.ContainsFunc(p.tabs, func(t *tab) bool { return t.frame == frame }), session: from.id, frame: frame,
	}
	p.log.underWay[id], p.log.requests = request, append(p.log.requests, request)
	return request
}

func (p *Page) requestStarted(from session, event requestStart) {
	kind := requestKinds[event.Type]
	// A worker's script has no loader, and only the worker hears of its end.
	if kind == "" || kind == Script && event.Loader == "" || !strings.HasPrefix(event.Request.URL, "http") || event.Request.URL == p.blank {
		return
	}
	request := p.request(from, event.ID, event.Frame, kind, event.Request)
	request.loader, request.Final = event.Loader, event.Request.URL
	if event.Redirect == nil {
		request.Polling = event.Initiator.Stack.repeats()
	} else {
		request.Status, request.Redirected = event.Redirect.Status, true
	}
}

type pause struct {
	ID        fetch.RequestID `json:"requestId"`
	NetworkID string          `json:"networkId"`
	Frame     cdp.FrameID     `json:"frameId"`
	Type      string          `json:"resourceType"`
	Request   wireRequest     `json:"request"`
}

func (p *Page) requestPaused(from session, event pause) {
	if event.Request.URL == p.blank {
		send(from, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: event.ID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>"),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
		return
	}
	letGo := func() { send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID}) }
	kind, allow := cmp.Or(requestKinds[event.Type], Data), p.hooks.Allow
	if event.Request.Method == http.MethodOptions || kind == Data && event.Request.Method == http.MethodGet {
		letGo()
		return
	}
	request := p.request(from, cmp.Or(event.NetworkID, string(event.ID)), event.Frame, kind, event.Request)
	asked := *request
	if request.paused {
		// A redirect continues a request that was allowed. Only where it leads is asked about again.
		asked.Request = skill.Request{Method: http.MethodGet, URL: event.Request.URL}
	} else {
		request.paused, request.Fields = true, bodyFields(event.Request)
		asked.Fields = request.Fields
	}
	go func() {
		allowed := allow == nil || allow(asked)
		defer p.wake()
		p.mu.Lock()
		// A write whose redirect is stopped has still been sent.
		request.decided, request.Held = true, !allowed && (request.OnlyReads() || !asked.OnlyReads())
		request.Ended = request.Ended || !allowed
		p.mu.Unlock()
		if allowed {
			letGo()
			return
		}
		// Aborting leaves the page as it was, where any other reason would show an error page.
		send(from, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.ID, ErrorReason: network.ErrorReasonAborted})
	}()
}

type response struct {
	ID       string `json:"requestId"`
	Response struct {
		Status int `json:"status"`
	} `json:"response"`
}

func (p *Page) responseReceived(_ session, event response) {
	if request := p.log.underWay[event.ID]; request != nil {
		request.Status = event.Response.Status
	}
}

type requestEnd struct {
	ID       string `json:"requestId"`
	Error    string `json:"errorText"`
	Canceled bool   `json:"canceled"`
}

func (p *Page) requestEnded(_ session, event requestEnd) {
	if request := p.log.underWay[event.ID]; request != nil {
		if request.Ended = true; !event.Canceled {
			request.Error = event.Error
		}
		delete(p.log.underWay, event.ID)
	}
}
