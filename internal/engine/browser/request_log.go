package browser

import (
	"cmp"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// maxLoggedBytes bounds the bodies and answers that the log of requests keeps.
const maxLoggedBytes = 64 << 20

type loggedRequest struct {
	observed.Request
	// id is the request's in the Network domain, and interception is its latest in the Fetch domain.
	id           string
	interception fetch.RequestID
	session      target.SessionID
	frame        cdp.FrameID
	loader       cdp.LoaderID
	// started is set once the Network domain has reported the request, paused once the Fetch domain has, and decided once it has been let go or held.
	started, paused, decided bool
	answer                   answerState
	// ticket is the one on which it, or its latest redirect, was let go.
	ticket ticket
	// size is about what its body and its answer take in memory.
	size int
}

// seen returns the request as it is reported.
func (r *loggedRequest) seen() observed.Request {
	seen := r.Request
	switch {
	case r.Ended:
		seen.Status = cmp.Or(r.answer.status, r.Status) // its document may have gone before it heard the answer
	case r.answer.awaited:
		seen.Status = 0
	}
	return seen
}

// endsWithItsDocument reports whether the request is given up when the document that sent it goes.
func (r *loggedRequest) endsWithItsDocument() bool {
	return r.Kind == observed.Data || r.Kind == observed.Script
}

// request returns the record of a request. The Network and Fetch domains both report one, in either order, and one may be done with it before the other begins.
func (m *Monitor) request(from session, id string, frame cdp.FrameID, kind observed.RequestKind, wire wireRequest) *loggedRequest {
	const recent = 200
	if known := m.underWay[id]; known != nil {
		return known
	}
	for _, known := range m.requests[max(0, len(m.requests)-recent):] {
		if known.id == id {
			return known
		}
	}
	m.makeRoom()
	request := &loggedRequest{id: id, session: from.id, frame: frame, Request: observed.Request{
		Request: skill.Request{Method: wire.Method, URL: wire.URL}, Kind: kind, At: m.tick(), Started: time.Now(), Final: wire.URL,
		Top: slices.ContainsFunc(m.tabs.all, func(t *tab) bool { return t.frame == frame }),
	}}
	m.underWay[id], m.requests = request, append(m.requests, request)
	return request
}

// end notes that nothing more will be heard of a request.
func (m *Monitor) end(request *loggedRequest) {
	request.Ended = true
	if m.underWay[request.id] == request {
		delete(m.underWay, request.id)
	}
}

// abandon ends the requests that will never be heard of again, because their document is gone.
func (m *Monitor) abandon(gone func(*loggedRequest) bool) {
	for _, request := range m.underWay {
		if gone(request) {
			m.end(request)
		}
	}
}

// weigh counts pairs that a request now keeps.
func (m *Monitor) weigh(request *loggedRequest, pairs []skill.Pair) {
	const perPair = 64
	size := 0
	for _, pair := range pairs {
		size += perPair + len(pair.Name) + len(pair.Value)
	}
	request.size += size
	m.loggedBytes += size
}

// makeRoom halves a full log. The oldest requests go first, and of those the ones that matter least, so that no chatter pushes a write out.
func (m *Monitor) makeRoom() {
	if len(m.requests) < maxLogged && m.loggedBytes < maxLoggedBytes {
		return
	}
	m.forgetOldest(func(r *loggedRequest) bool {
		return r.decided && r.Kind == observed.Socket && r.Permit != observed.Write
	})
	m.forgetOldest(func(r *loggedRequest) bool { return r.Ended && r.Permit != observed.Write })
	m.forgetOldest(func(r *loggedRequest) bool { return r.Kind == observed.Socket })
	m.forgetOldest(func(*loggedRequest) bool { return true })
}

// forgetOldest removes requests of some kind until the log is at most half full. The latest stay, since a step may be waiting for them.
func (m *Monitor) forgetOldest(mayGo func(*loggedRequest) bool) {
	const latest = 16
	count := len(m.requests)
	m.loggedBytes = 0
	for _, request := range m.requests {
		m.loggedBytes += request.size
	}
	kept := make([]*loggedRequest, 0, count)
	for i, request := range m.requests {
		overHalf := count > maxLogged/2 || m.loggedBytes > maxLoggedBytes/2
		if !overHalf || i >= len(m.requests)-latest || !mayGo(request) {
			kept = append(kept, request)
			continue
		}
		m.end(request)
		count--
		m.loggedBytes -= request.size
	}
	m.requests = kept
}
