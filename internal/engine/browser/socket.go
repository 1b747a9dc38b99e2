package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

const (
	socketMethod = "WS"
	// textFrame is the opcode of a message that is not binary.
	textFrame = 1
)

var (
	//go:embed sockets.js
	socketsSource string
	socketsScript = sync.OnceValue(func() string { return commentLines.ReplaceAllString(socketsSource, "") })
)

// sockets puts a page's WebSocket messages to the hook, and finds their answers. The lock of the monitor's tabs guards it.
type sockets struct {
	monitor  *Monitor
	sessions map[target.SessionID]*sessionSockets
}

// sessionSockets are those of one tab, frame or worker.
type sessionSockets struct {
	// queue has the messages that wait for the hook. The first is being decided.
	queue []outgoing
	// leaving is the message that the page has just been told to send.
	leaving *exchange
	open    map[string]*conversation
}

type outgoing struct {
	request *loggedRequest
	context runtime.ExecutionContextID
	message socketMessage
}

// socketMessage is what sockets.js reports.
type socketMessage struct {
	ID      int64  `json:"id"`
	URL     string `json:"url"`
	Text    string `json:"text"`
	Binary  bool   `json:"binary"`
	TooLong bool   `json:"tooLong"`
	// Timer is "once" or "repeating" if a timer sent it. It is known only after Learn.
	Timer string `json:"timer"`
}

func (s socketMessage) read() payload.Reading {
	switch {
	case s.Binary:
		return payload.Reading{Pairs: []skill.Pair{{Name: payload.BodyName, File: true}}}
	case s.TooLong:
		return payload.Reading{Unread: true}
	}
	return payload.Message(s.Text)
}

func (s *sockets) of(from session) *sessionSockets {
	if s.sessions[from.id] == nil {
		s.sessions[from.id] = &sessionSockets{open: map[string]*conversation{}}
	}
	return s.sessions[from.id]
}

// reported takes in a message that the page wants to send.
func (s *sockets) reported(from session, event bindingCall) {
	var message socketMessage
	if json.Unmarshal([]byte(event.Payload), &message) != nil {
		return
	}
	id := fmt.Sprint("message ", s.monitor.now)
	request := s.monitor.request(from, id, "", observed.Socket, wireRequest{Method: socketMethod, URL: message.URL})
	request.paused, request.FromTimer, request.Polling = true, message.Timer != "", message.Timer == "repeating"
	own := s.of(from)
	own.queue = append(own.queue, outgoing{request, event.Context, message})
	if len(own.queue) == 1 {
		go s.decideAll(from, own, own.queue[0])
	}
}

// decideAll works through a session's queue one message at a time, which keeps their order.
func (s *sockets) decideAll(from session, own *sessionSockets, next outgoing) {
	for more := true; more; {
		s.decide(from, own, next)
		s.monitor.tabs.mu.Lock()
		own.queue[0] = outgoing{}
		own.queue = own.queue[1:]
		if more = len(own.queue) > 0; more {
			next = own.queue[0]
		}
		s.monitor.tabs.mu.Unlock()
		s.monitor.wake()
	}
}

func (s *sockets) decide(from session, own *sessionSockets, out outgoing) {
	m, reading := s.monitor, out.message.read()
	sent := skill.Request{Method: socketMethod, URL: out.message.URL, Body: reading.Pairs, Unread: reading.Unread}
	permit := m.ask(out.request, sent, false)
	if permit != observed.Refuse {
		m.tabs.mu.Lock()
		own.leaving = newExchange(out.request)
		m.tabs.mu.Unlock()
	}
	// Chromium reports the frame before it answers this. A document that has gone sends nothing, and closing the page ends the wait.
	expression := fmt.Sprintf("globalThis[Symbol.for('rote.release')](%d, %t)", out.message.ID, permit != observed.Refuse)
	_, _ = call(context.Background(), from, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ContextID: out.context, Silent: new(true)})
	m.tabs.mu.Lock()
	defer m.tabs.mu.Unlock()
	if neverLeft := own.leaving != nil; neverLeft {
		own.leaving = nil
		m.end(out.request)
	}
}

type socketEvent struct {
	Socket string `json:"requestId"`
	Frame  struct {
		Opcode int    `json:"opcode"`
		Text   string `json:"payloadData"`
	} `json:"response"`
}

func (s *sockets) conversation(from session, socket string) *conversation {
	own := s.of(from)
	if own.open[socket] == nil {
		own.open[socket] = &conversation{}
	}
	return own.open[socket]
}

// frameSent tells which socket the message that was let go has left on.
func (s *sockets) frameSent(from session, event socketEvent) {
	own := s.of(from)
	if own.leaving == nil {
		return
	}
	if dropped := s.conversation(from, event.Socket).sent(own.leaving); dropped != nil {
		s.monitor.end(dropped.request)
	}
	own.leaving = nil
}

func (s *sockets) frameReceived(from session, event socketEvent) {
	talk, frame := s.conversation(from, event.Socket), event.Frame
	if !talk.caresFor(len(frame.Text)) {
		return
	}
	answer := &observed.Answer{Unread: true}
	if frame.Opcode == textFrame && len(frame.Text) <= maxAnswerBytes {
		answer = answerFrom("", payload.Message(frame.Text))
	}
	answered, doubt := talk.received(answer)
	switch {
	case answered == nil:
	case doubt == 0 || answered.request.Status != 0:
		s.settle(answered)
	default:
		time.AfterFunc(doubt, func() {
			s.monitor.tabs.mu.Lock()
			defer s.monitor.tabs.mu.Unlock()
			s.settle(answered)
		})
	}
}

// settle reports a message as ended, with the best answer that it has had.
func (s *sockets) settle(e *exchange) {
	m := s.monitor
	if e.answer != nil && e.answer != e.request.Answer {
		e.request.Status = http.StatusOK
		m.keepAnswer(e.request, e.answer)
		m.noteAnswered(e.request)
	}
	m.end(e.request)
	m.wake()
}

func (s *sockets) closed(from session, event socketEvent) {
	own := s.of(from)
	if talk := own.open[event.Socket]; talk != nil {
		for _, e := range talk.exchanges {
			s.settle(e)
		}
		delete(own.open, event.Socket)
	}
}

// forget closes the sockets of a session whose documents have gone, since Chromium may not report it.
func (s *sockets) forget(from session) {
	for socket := range s.of(from).open {
		s.closed(from, socketEvent{Socket: socket})
	}
	if len(s.of(from).queue) == 0 {
		delete(s.sessions, from.id)
	}
}
