// Package observed has what a page did and showed, as plain data. The browser fills it in, and gate and evidence decide on it.
package observed

import (
	"slices"
	"strings"
	"time"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Moment is a place in the order of what a page did.
type Moment int64

// RequestKind is what a request is for.
type RequestKind string

// The kinds of request that are observed. Images and styles are not.
const (
	Document RequestKind = "document"
	// Data is a fetch or an XMLHttpRequest.
	Data   RequestKind = "data"
	Script RequestKind = "script"
	// Beacon is a request whose end the page does not wait for: a beacon, an EventSource, or one from a service worker.
	Beacon RequestKind = "beacon"
	// Socket is one message to a WebSocket. Its method is WS.
	Socket RequestKind = "socket"
)

// Permit is what the gate said of a request.
type Permit int

// The permits.
const (
	// Refuse keeps a request from leaving.
	Refuse Permit = iota
	// Pass lets a read or the page's housekeeping leave.
	Pass
	// Write lets a write leave, once. It may be a GET.
	Write
)

// Answer is the body of the site's answer to a script's request.
type Answer struct {
	MediaType string
	// Fields has those of JSON or XML, and Text is the beginning of any other text.
	Fields []skill.Pair
	Text   string
	// Unread is set if there is more to the body, because it is a stream or a file, is past a limit or broke off.
	Unread bool
}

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
	// FromTimer is set if any timer sent it. It is known only after Learn.
	FromTimer bool
	// Permit is what the gate said of it, if it was asked.
	Permit Permit
	// Answer is nil if the answer's body has not been read. AnsweredAt is when the answer came.
	Answer     *Answer
	AnsweredAt Moment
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
	// Error is Chromium's reason if it failed. An abandoned request has none.
	Error string
	// Unreachable is why the proxy could not reach the host, if it could not.
	Unreachable string
	// RefusedHost is that host, if the reason is that Rote may not visit it.
	RefusedHost string
}

// LoadsPage reports whether the request is for a tab's next document.
func (r Request) LoadsPage() bool { return r.Kind == Document && r.Top }

// NeedsNoAnswer reports whether the request is a beacon or a socket's message that is no write, so that nothing waits for it.
func (r Request) NeedsNoAnswer() bool {
	return (r.Kind == Beacon || r.Kind == Socket) && r.Permit != Write
}

// Abandoned reports whether the page moved on before the request was answered.
func (r Request) Abandoned() bool { return r.Ended && r.Status == 0 && r.Error == "" }

// Among reports whether the request is one of some, as they stood at any time.
func (r Request) Among(requests []Request) bool {
	return slices.ContainsFunc(requests, func(other Request) bool { return other.At == r.At })
}

// Words names the request by its method and address.
func (r Request) Words() say.Text { return say.Textf("%s %s", say.Own(r.Method), WithoutQuery(r.URL)) }

// WithoutQuery returns an address as a message shows it.
func WithoutQuery(address string) string {
	address, _, _ = strings.Cut(skill.CleanURL(address), "?")
	return address
}

// Dialog is a native dialog and how it was answered.
type Dialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// URL is the address of the frame that opened it.
	URL      string `json:"url"`
	Accepted bool   `json:"-"`
	At       Moment `json:"-"`
}

// Activity is what a page has done since some moment.
type Activity struct {
	Requests []Request
	// Undecided is set while a write waits for the gate. Until then it is not among the requests.
	Undecided bool
	Dialogs   []Dialog
	Downloads []Download
	// Navigated is set if a new document loaded in the tab, or in the frame that was asked about.
	Navigated bool
	// NavigatedAt is when the tab's present document loaded, if that was after the moment.
	NavigatedAt Moment
	TabOpened   bool
	TabClosed   bool
}

// Requested reports whether the page has sent anything that needs an answer.
func (a Activity) Requested() bool {
	return slices.ContainsFunc(a.Requests, func(r Request) bool { return !r.NeedsNoAnswer() })
}

// The limits of one page's downloads.
const (
	MaxDownloadBytes = 25 << 20
	MaxDownloads     = 20
)

// Download is a file that the page saves.
type Download struct {
	Name string
	// Ended is set once it is whole or has failed.
	Ended, Failed, TooLarge bool
	ID                      string
	// Head is the beginning of a whole file. It is nil until that has been read.
	Head []byte
	At   Moment
}

// Created reports whether the site answered that it has made a new record.
func (r Request) Created() bool {
	const created = 201
	return r.Status == created
}
