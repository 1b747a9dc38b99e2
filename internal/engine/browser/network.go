package browser

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

var requestKinds = map[string]observed.RequestKind{
	"Document": observed.Document, "XHR": observed.Data, "Fetch": observed.Data, "Script": observed.Script, "Ping": observed.Beacon,
}

// gatedRequests are those that wait for the hook.
var gatedRequests = fetch.EnableParams{Patterns: []*fetch.RequestPattern{
	{ResourceType: network.ResourceTypeDocument}, {ResourceType: network.ResourceTypeXHR},
	{ResourceType: network.ResourceTypeFetch}, {ResourceType: network.ResourceTypePing},
}}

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

// timers reports whether a call came from a timer, and whether that is an interval or one that timers keep setting.
func (s *stack) timers() (fromTimer, repeating bool) {
	timeouts := 0
	for ; s != nil; s = s.Parent {
		if s.Description == "setTimeout" {
			timeouts++
		}
		if s.Description == "setInterval" || timeouts >= 3 {
			return true, true
		}
	}
	return timeouts > 0, false
}

func (m *Monitor) requestStarted(from session, event requestStart) {
	kind := requestKinds[event.Type]
	// A worker's script has no loader, and only the worker hears of its end.
	if kind == "" || kind == observed.Script && event.Loader == "" || !strings.HasPrefix(event.Request.URL, "http") || event.Request.URL == m.blank {
		return
	}
	request := m.request(from, event.ID, event.Frame, kind, event.Request)
	// A new document's request that was paused before the document was reported has been taken for the old one's.
	if !request.started && !request.Held && request.Kind == observed.Data {
		request.Ended, m.underWay[event.ID] = false, request
	}
	request.started, request.session, request.loader, request.Final = true, from.id, event.Loader, event.Request.URL
	if event.Redirect == nil {
		request.FromTimer, request.Polling = event.Initiator.Stack.timers()
	} else {
		request.Status, request.Redirected = event.Redirect.Status, true
	}
}

// pause is a request that waits to leave, or an answer that waits to reach the page.
type pause struct {
	ID        fetch.RequestID `json:"requestId"`
	NetworkID string          `json:"networkId"`
	Frame     cdp.FrameID     `json:"frameId"`
	Type      string          `json:"resourceType"`
	Request   wireRequest     `json:"request"`
	// Status and Headers are the answer's. Failure is why there is none.
	Status  int                 `json:"responseStatusCode"`
	Headers []fetch.HeaderEntry `json:"responseHeaders"`
	Failure string              `json:"responseErrorReason"`
}

func (p pause) kind() observed.RequestKind {
	kind := cmp.Or(requestKinds[p.Type], observed.Data)
	// The Network domain does not follow a service worker, whose requests no page waits for.
	if kind == observed.Data && p.NetworkID == "" {
		return observed.Beacon
	}
	return kind
}

func (m *Monitor) requestPaused(from session, event pause) {
	switch {
	case event.Status != 0 || event.Failure != "":
		m.answerPaused(from, event)
	case event.Request.URL == m.blank:
		send(from, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: event.ID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>"),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
	case event.Request.Method == http.MethodOptions:
		send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID})
	default:
		request := m.request(from, cmp.Or(event.NetworkID, string(event.ID)), event.Frame, event.kind(), event.Request)
		// An EventSource stays open for good, and is no load to wait for.
		if !request.started && event.Request.Method == http.MethodGet && event.Request.header("Accept") == eventStream {
			request.Kind = observed.Beacon
		}
		redirected := request.paused
		request.paused, request.interception = true, event.ID
		go m.decide(from, event, request, redirected)
	}
}

// decide puts a paused request to the hook, and lets it go or stops it.
func (m *Monitor) decide(from session, event pause, request *loggedRequest, redirected bool) {
	defer m.wake()
	permit := m.ask(request, event.Request.read(m.tabs.charsetOf(event.Frame)), redirected)
	if permit == observed.Refuse {
		// Aborting leaves the page as it was, where any other reason would show an error page.
		send(from, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.ID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	ticket := ticketFor(event.Request.Method, permit)
	m.tabs.mu.Lock()
	request.ticket = ticket
	wanted := request.answerIsWanted()
	m.tabs.mu.Unlock()
	send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID, Headers: ticket.addTo(event.Request.Headers), InterceptResponse: &wanted})
}

// ask returns the hook's permit for what a request is about to send, and records both. After a redirect, the record keeps what was sent first.
func (m *Monitor) ask(request *loggedRequest, sent skill.Request, redirected bool) observed.Permit {
	m.tabs.mu.Lock()
	if !redirected {
		request.Request.Request = sent
		m.weigh(request, sent.Body)
	}
	asked, allow := request.Request, m.hooks.Allow
	m.tabs.mu.Unlock()

	asked.Request, asked.Redirected = sent, redirected
	permit := observed.Pass
	if allow != nil {
		permit = allow(asked)
	}

	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	request.decided, request.Permit = true, max(request.Permit, permit)
	if permit != observed.Refuse {
		return permit
	}
	// A write whose redirect is stopped has still been sent. If the site asked for it again elsewhere, it has no answer.
	request.Held = !redirected || request.OnlyReads() && request.Permit != observed.Write
	if !request.Held && !sent.OnlyReads() {
		request.Error = "its redirect was held back"
	}
	m.end(request)
	return permit
}

type response struct {
	ID       string `json:"requestId"`
	Response struct {
		Status    int    `json:"status"`
		MediaType string `json:"mimeType"`
	} `json:"response"`
}

func (m *Monitor) responseReceived(_ session, event response) {
	if request := m.underWay[event.ID]; request != nil {
		request.Status, request.answer.mediaType = event.Response.Status, event.Response.MediaType
		m.noteAnswered(request)
	}
}

func (m *Monitor) noteAnswered(request *loggedRequest) {
	if request.AnsweredAt == 0 {
		request.AnsweredAt = m.tick()
	}
}

type requestEnd struct {
	ID       string `json:"requestId"`
	Error    string `json:"errorText"`
	Canceled bool   `json:"canceled"`
}

func (m *Monitor) requestEnded(from session, event requestEnd) {
	request := m.underWay[event.ID]
	if request == nil {
		return
	}
	if !event.Canceled {
		request.Error = event.Error
	}
	if request.Error != "" && request.Answer != nil {
		request.Answer = &observed.Answer{MediaType: request.Answer.MediaType, Unread: true} // it broke off
	}
	if request.answer.readAtEnd && event.Error == "" {
		go m.endWithAnswer(request, askForKeptBody(from, request))
		return
	}
	m.end(request)
}
