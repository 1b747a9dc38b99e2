package browser

import (
	"context"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

const (
	// maxAnswerBytes is the longest answer that is read, and maxAnswerText is what is kept of one without fields.
	maxAnswerBytes = 2 << 20
	maxAnswerText  = 2000
	// maxAnswersRead is how many answers one call of ReadAnswers reads.
	maxAnswersRead = 40
	// streamWait is how long an answer of unknown length may take to end, before it is reported without its body.
	streamWait = time.Second

	eventStream = "text/event-stream"
)

// keptAnswers has Chromium keep the latest answers for a while. Bodies of requests come from the Fetch domain.
var keptAnswers = network.EnableParams{
	MaxTotalBufferSize: new(int64(4 * maxAnswerBytes)), MaxResourceBufferSize: new(int64(maxAnswerBytes)), MaxPostDataSize: new(int64(1)),
}

// answerState is how far the reading of an answer has come.
type answerState struct {
	// status is the answer's as it reached the browser, which is before the page hears of it.
	status    int
	mediaType string
	// readAtEnd is set if the body goes to the page first. While awaited is set, the request is not reported as answered.
	readAtEnd, awaited bool
	// tried is set once ReadAnswers has asked for the body.
	tried bool
}

// answerIsWanted reports whether the answer must stop on its way to the page. A beacon's end is heard of in no other way.
func (r *loggedRequest) answerIsWanted() bool {
	return r.Kind != observed.Document && (r.Method != http.MethodGet || r.Permit == observed.Write || r.Kind == observed.Beacon)
}

// answerHead is what is known of an answer before its body.
type answerHead struct {
	contentType, mediaType string
	// encoding is how the body is packed, if it is.
	encoding string
	// length is -1 if the answer does not say.
	length                  int
	redirects, isAttachment bool
}

func headOf(header http.Header) answerHead {
	head := answerHead{
		contentType: header.Get("Content-Type"), length: -1,
		isAttachment: strings.HasPrefix(strings.ToLower(header.Get("Content-Disposition")), "attachment"),
	}
	if encoding := strings.ToLower(strings.Join(header.Values("Content-Encoding"), ",")); encoding != "identity" {
		head.encoding = encoding
	}
	head.mediaType, _, _ = mime.ParseMediaType(head.contentType) // an unreadable type is an unknown one
	if length, err := strconv.Atoi(header.Get("Content-Length")); err == nil {
		head.length = length
	}
	return head
}

// head returns that of a paused answer.
func (p pause) head() answerHead {
	header := http.Header{}
	for _, entry := range p.Headers {
		header.Add(entry.Name, entry.Value)
	}
	head := headOf(header)
	head.redirects = p.Status/100 == 3 && header.Get("Location") != ""
	if p.Status == http.StatusNoContent || p.Request.Method == http.MethodHead {
		head.length = 0
	}
	return head
}

func isJSON(mediaType string) bool {
	return strings.HasSuffix(mediaType, "/json") || strings.HasSuffix(mediaType, "+json") && !strings.Contains(mediaType, "stream")
}

// isReadable reports whether the answer may be a text within the limit. Some sites mark all their JSON as an attachment.
func (h answerHead) isReadable() bool {
	isText := strings.HasSuffix(h.mediaType, "xml") || h.mediaType == "" || strings.HasPrefix(h.mediaType, "text/") ||
		strings.Contains(h.mediaType, "json") || strings.Contains(h.mediaType, "javascript")
	isFile := h.isAttachment && !isJSON(h.mediaType)
	return isText && !isFile && h.mediaType != eventStream && h.length <= maxAnswerBytes
}

// answerPaused reads an answer on its way to the page.
//
// The sure way is to take the body before the page gets it, since a page may ignore it or leave at once. But Chromium then gives
// the page nothing until the body has ended. So an answer of unknown length, which the proxy found too slow or too long to
// measure, goes to the page first, and is read when it ends.
func (m *Monitor) answerPaused(from session, event pause) {
	request, head := m.intercepted(event.ID), event.head()
	if request == nil || head.redirects {
		passOn(from, event)
		return
	}
	if event.Failure != "" {
		if request.Kind == observed.Beacon {
			request.Error = event.Failure
			m.end(request)
		}
		passOn(from, event)
		return
	}
	request.answer.status = event.Status
	m.keepAnswer(request, &observed.Answer{MediaType: head.mediaType, Unread: head.length != 0})
	switch {
	case head.length == 0 || !head.isReadable():
	case head.length > 0 && (head.encoding == "" || request.ticket != ""): // only on a ticket has the proxy seen what it unpacks to
		go m.takeAnswer(from, event, request, head)
		return
	case request.Kind == observed.Data:
		m.awaitBody(request)
	}
	m.answered(request)
	passOn(from, event)
}

func passOn(from session, event pause) {
	send(from, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID})
}

func (m *Monitor) intercepted(id fetch.RequestID) *loggedRequest {
	for _, request := range slices.Backward(m.requests) {
		if request.interception == id {
			return request
		}
	}
	return nil
}

// answered notes that an answer is about to reach the page.
func (m *Monitor) answered(request *loggedRequest) {
	m.noteAnswered(request)
	if request.Kind == observed.Beacon {
		m.end(request)
	}
}

func (m *Monitor) keepAnswer(request *loggedRequest, answer *observed.Answer) {
	request.Answer = answer
	m.weigh(request, answer.Fields)
}

// takeAnswer reads a paused answer's body, and then lets the page have it. Closing the page ends the wait.
func (m *Monitor) takeAnswer(from session, event pause, request *loggedRequest, head answerHead) {
	defer m.wake()
	body, err := call(context.Background(), from, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: event.ID})
	answer := &observed.Answer{MediaType: head.mediaType, Unread: true}
	if err == nil {
		answer = answerOf(head.contentType, body.Body)
	}
	m.tabs.mu.Lock()
	m.keepAnswer(request, answer)
	m.answered(request)
	m.tabs.mu.Unlock()
	passOn(from, event)
}

// awaitBody keeps a request from being reported as answered until its body has been read, or has turned out to be a stream.
func (m *Monitor) awaitBody(request *loggedRequest) {
	request.answer.readAtEnd, request.answer.awaited = true, true
	time.AfterFunc(streamWait, func() {
		defer m.wake()
		m.tabs.mu.Lock()
		defer m.tabs.mu.Unlock()
		request.answer.awaited = false
	})
}

func askForKeptBody(from session, request *loggedRequest) *reply {
	return send(from, network.GetResponseBody, network.GetResponseBodyParams{RequestID: network.RequestID(request.id)})
}

func (m *Monitor) endWithAnswer(request *loggedRequest, asked *reply) {
	defer m.wake()
	m.readKeptBody(context.Background(), request, asked)
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	m.end(request)
}

// readKeptBody fills in an answer, unless Chromium no longer has its body.
func (m *Monitor) readKeptBody(ctx context.Context, request *loggedRequest, asked *reply) {
	var kept network.GetResponseBodyResult
	if asked.wait(ctx, &kept) != nil {
		return
	}
	m.tabs.mu.Lock()
	mediaType := request.answer.mediaType
	m.tabs.mu.Unlock()
	answer := answerOf(mediaType, kept.Body)
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	m.keepAnswer(request, answer)
}

// ReadAnswers fills in the Answer of the scripts' GETs that were sent after a moment and have ended with JSON.
// It reads the latest maxAnswersRead of them. One that is too long, or whose document has gone, stays without.
func (m *Monitor) ReadAnswers(ctx context.Context, since observed.Moment) {
	asked := map[*loggedRequest]*reply{}
	m.tabs.mu.Lock()
	for _, request := range slices.Backward(m.requests) {
		if request.At <= since || len(asked) == maxAnswersRead {
			break
		}
		unread := request.Answer == nil && !request.answer.tried
		if unread && request.Kind == observed.Data && request.Ended && isJSON(request.answer.mediaType) {
			request.answer.tried = true
			asked[request] = askForKeptBody(session{m.root.conn, request.session}, request)
		}
	}
	m.tabs.mu.Unlock()
	for request, reply := range asked {
		m.readKeptBody(ctx, request, reply)
	}
}

func answerOf(contentType string, body []byte) *observed.Answer {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if len(body) > maxAnswerBytes {
		return &observed.Answer{MediaType: mediaType, Unread: true}
	}
	return answerFrom(mediaType, payload.Read(contentType, body))
}

func answerFrom(mediaType string, reading payload.Reading) *observed.Answer {
	if text, isText := reading.Text(); isText {
		return &observed.Answer{MediaType: mediaType, Text: strings.Clone(clip.Unmarked(text, maxAnswerText))}
	}
	if slices.ContainsFunc(reading.Pairs, func(pair skill.Pair) bool { return pair.File }) {
		return &observed.Answer{MediaType: mediaType, Unread: true}
	}
	return &observed.Answer{MediaType: mediaType, Fields: reading.Pairs, Unread: reading.Unread}
}
