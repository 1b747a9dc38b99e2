package browser

import (
	"context"
	"errors"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

var (
	// ErrCrashed means that Chromium, or the page's own process, is gone.
	ErrCrashed = errors.New("the browser stopped")
	// ErrStale means that a document or an element went away during a call. Looking again is safe.
	ErrStale = errors.New("the page changed")
)

// conn multiplexes sessions over chromedp's pipe transport. chromedp's own Target is not used, because it neither
// adopts a tab or frame that is paused before its first request, nor delivers different events in order.
type conn struct {
	transport chromedp.Transport
	// onEvent is called in order, on the reading goroutine, so it must not wait for a reply.
	onEvent func(*cdproto.Message)
	lost    chan struct{}

	mu      sync.Mutex
	lastID  int64
	pending map[int64]*reply
}

// reply is the future answer to a command.
type reply struct {
	conn    *conn
	id      int64
	session target.SessionID
	answer  chan *cdproto.Message
	err     error
}

func newConn(transport chromedp.Transport) *conn {
	return &conn{transport: transport, lost: make(chan struct{}), pending: map[int64]*reply{}}
}

func (c *conn) read() {
	defer close(c.lost)
	for {
		message := new(cdproto.Message)
		if c.transport.Read(context.Background(), message) != nil {
			return
		}
		if message.ID == 0 {
			c.onEvent(message)
		} else if waiting := c.take(message.ID); waiting != nil {
			waiting.answer <- message
		}
	}
}

func (c *conn) take(id int64) *reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	waiting := c.pending[id]
	delete(c.pending, id)
	return waiting
}

// abandon fails the commands of a session that has detached, which Chromium never answers.
func (c *conn) abandon(session target.SessionID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, waiting := range c.pending {
		if waiting.session == session {
			delete(c.pending, id)
			close(waiting.answer)
		}
	}
}

// session is a tab, a frame in its own process, a worker, or with no id the browser.
type session struct {
	conn *conn
	id   target.SessionID
}

// send writes a command without waiting for its answer. Commands of one session are handled in order, so several can be under way.
func send[P, R any](s session, command cdp.Command[P, R], params P) *reply {
	c := s.conn
	c.mu.Lock()
	c.lastID++
	r := &reply{conn: c, id: c.lastID, session: s.id, answer: make(chan *cdproto.Message, 1)}
	c.pending[r.id] = r
	c.mu.Unlock()
	message := &cdproto.Message{ID: r.id, SessionID: s.id, Method: cdproto.MethodType(command.Method)}
	if message.Params, r.err = jsonv2.Marshal(params, chromedp.DefaultMarshalOptions); r.err == nil && c.transport.Write(context.Background(), message) != nil {
		r.err = ErrCrashed
	}
	if r.err != nil {
		c.take(r.id)
	}
	return r
}

// wait decodes the answer into result, which may be nil.
func (r *reply) wait(ctx context.Context, result any) error {
	if r.err != nil {
		return r.err
	}
	select {
	case message, answered := <-r.answer:
		switch {
		case !answered:
			return ErrStale
		case message.Error != nil:
			return message.Error
		case result == nil:
			return nil
		}
		return decode(message.Result, result)
	case <-r.conn.lost:
		return ErrCrashed
	case <-ctx.Done():
		r.conn.take(r.id)
		return ctx.Err()
	}
}

func call[P, R any](ctx context.Context, s session, command cdp.Command[P, R], params P) (result R, err error) {
	err = send(s, command, params).wait(ctx, &result)
	return result, err
}

func waitAll(ctx context.Context, replies ...*reply) error {
	for _, r := range replies {
		if err := r.wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

func decode(data []byte, into any) error {
	return jsonv2.Unmarshal(data, into, chromedp.DefaultUnmarshalOptions)
}

// staleIfRefused turns the protocol's many ways of saying "that is gone" into ErrStale.
func staleIfRefused(err error) error {
	if refusal, ok := errors.AsType[*cdproto.Error](err); ok {
		if refusal.Message == "Target crashed" {
			return ErrCrashed
		}
		return errors.Join(ErrStale, err)
	}
	return err
}
