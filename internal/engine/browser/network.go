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

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

var requestKinds = map[string]observed.RequestKind{"Document": observed.Document, "XHR": observed.Data, "Fetch": observed.Data, "Script": observed.Script}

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
func (m *Monitor) request(from session, id string, frame cdp.FrameID, kind observed.RequestKind, wire wireRequest) *loggedRequest {
	if known := m.underWay[id]; known != nil {
		return known
	}
	if len(m.requests) >= maxLogged {
		old := m.requests[maxLogged/2].At
		m.requests = slices.DeleteFunc(m.requests, func(r *loggedRequest) bool { return r.At < old })
		m.abandon(func(r *loggedRequest) bool { return r.At < old })
	}
	request := &loggedRequest{session: from.id, frame: frame, Request: observed.Request{
		Request: skill.Request{Method: wire.Method, URL: wire.URL}, Kind: kind, At: m.tick(), Started: time.Now(), Final: wire.URL,
		Top: slices.ContainsFunc(m.tabs.all, func(t *tab) bool { return t.frame == frame }),
	}}
	m.underWay[id], m.requests = request, append(m.requests, request)
	return request
}

func (m *Monitor) requestStarted(from session, event requestStart) {
	kind := requestKinds[event.Type]
	// A worker's script has no loader, and only the worker hears of its end.
	if kind == "" || kind == observed.Script && event.Loader == "" || !strings.HasPrefix(event.Request.URL, "http") || event.Request.URL == m.blank {
		return
	}
	request := m.request(from, event.ID, event.Frame, kind, event.Request)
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

func (m *Monitor) requestPaused(from session, event pause) {
	if event.Request.URL == m.blank {
		send(from, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: event.ID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>"),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
		return
	}
	letGo := func() { send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID}) }
	kind, allow := cmp.Or(requestKinds[event.Type], observed.Data), m.hooks.Allow
	if event.Request.Method == http.MethodOptions || kind == observed.Data && event.Request.Method == http.MethodGet {
		letGo()
		return
	}
	request := m.request(from, cmp.Or(event.NetworkID, string(event.ID)), event.Frame, kind, event.Request)
	asked := request.Request
	if request.paused {
		// A redirect continues a request that was allowed. Only where it leads is asked about again.
		asked.Request = skill.Request{Method: http.MethodGet, URL: event.Request.URL}
	} else {
		request.paused, request.Fields = true, bodyFields(event.Request)
		asked.Fields = request.Fields
	}
	go func() {
		permit := observed.Pass
		if allow != nil {
			permit = allow(asked)
		}
		allowed := permit != observed.Refuse
		defer m.wake()
		m.tabs.mu.Lock()
		// A write whose redirect is stopped has still been sent.
		request.decided, request.Held = true, !allowed && (request.OnlyReads() || !asked.OnlyReads())
		request.Ended, request.Permit = request.Ended || !allowed, max(request.Permit, permit)
		m.tabs.mu.Unlock()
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

func (m *Monitor) responseReceived(_ session, event response) {
	if request := m.underWay[event.ID]; request != nil {
		request.Status = event.Response.Status
	}
}

type requestEnd struct {
	ID       string `json:"requestId"`
	Error    string `json:"errorText"`
	Canceled bool   `json:"canceled"`
}

func (m *Monitor) requestEnded(_ session, event requestEnd) {
	if request := m.underWay[event.ID]; request != nil {
		if request.Ended = true; !event.Canceled {
			request.Error = event.Error
		}
		delete(m.underWay, event.ID)
	}
}
