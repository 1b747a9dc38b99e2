package browser

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"

	"rote/internal/engine/observed"
)

// Chromium's network code sends a request again, whatever its method and without pausing it again: after a 408, a 421 or a
// challenge, when a connection ends before the answer, and when an HTTP/2 stream is refused. So a request that may write gets a
// ticket as it is let go. Every copy carries that ticket, and the proxy takes it off and forwards only the first.
const (
	// ticketHeader is one that CORS allows on any request. A header of Rote's own would cause a preflight, which the site would refuse.
	ticketHeader = "Content-Language"
	ticketPrefix = "x-rote-"
)

// ticket stands for one request that the gate has let go. It is empty for a request that is harmless to repeat.
type ticket string

// ticketFor returns a new ticket if a request needs one.
func ticketFor(method string, permit observed.Permit) ticket {
	if permit != observed.Write && isSafeMethod(method) {
		return ""
	}
	return ticket(rand.Text())
}

func isSafeMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// addTo returns a paused request's headers with the ticket, or nil to leave them as they are.
func (t ticket) addTo(headers map[string]string) []*fetch.HeaderEntry {
	if t == "" {
		return nil
	}
	carrier := &fetch.HeaderEntry{Name: ticketHeader, Value: ticketPrefix + string(t)}
	entries := []*fetch.HeaderEntry{carrier}
	for name, value := range headers {
		switch http.CanonicalHeaderKey(name) {
		case ticketHeader:
			carrier.Value = value + "," + carrier.Value
		case "Cookie": // Chromium adds them as it sends
		default:
			entries = append(entries, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return entries
}

// takeTicket removes a request's ticket, and leaves its headers as the page made them.
func takeTicket(header http.Header) ticket {
	own, found, ok := strings.Cut(header.Get(ticketHeader), ticketPrefix)
	switch {
	case !ok:
		return ""
	case own == "":
		header.Del(ticketHeader)
	default:
		header.Set(ticketHeader, strings.TrimSuffix(own, ","))
	}
	return ticket(found)
}

// delivery is what came of a request that was forwarded on a ticket.
type delivery struct {
	// status and header are the site's answer, if that was an error.
	status int
	header http.Header
	// challenged is set if the site turned the request away for having no credentials.
	challenged bool
	// problem is why no whole answer came.
	problem error
}

// deliveries has one context's spent tickets.
type deliveries struct {
	mu    sync.Mutex
	spent map[ticket]delivery
}

// spend reports whether a ticket is used for the first time. If not, it returns what came of that time.
// A challenge does not use it up for the copy that brings the credentials, since that is how HTTP signs in.
func (d *deliveries) spend(t ticket, authorized bool) (earlier delivery, first bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	earlier, spent := d.spent[t]
	if earlier.challenged && authorized {
		earlier, spent = delivery{}, false
	}
	d.spent[t] = earlier
	return earlier, !spent
}

func (d *deliveries) record(t ticket, outcome delivery) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.spent[t] = outcome
}

// explain shows a request as unanswered if its answer did not come whole. The page may have seen a 200 and asked for no more.
func (d *deliveries) explain(t ticket, r *observed.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if problem := d.spent[t].problem; problem != nil {
		r.Status, r.Answer, r.Ended, r.Error = 0, nil, true, "net::ERR_FAILED"
		noteProblem(r, problem)
	}
}
