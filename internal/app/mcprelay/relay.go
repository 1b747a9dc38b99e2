// Package mcprelay serves the Model Context Protocol over a pair of streams, by passing each message to the /mcp of a running Rote.
// It knows no tool, and passes arguments and results on as they are written.
package mcprelay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"rote/internal/app/client"
)

// maxPending bounds the messages that await Rote's answer.
const maxPending = 64

// ErrNeverReached ends a session in which every message failed on its way to Rote, or for its token.
var ErrNeverReached = errors.New("no message reached Rote")

type relay struct {
	rote *client.Client
	warn func(error)
	// stop ends the session with a cause.
	stop    context.CancelCauseFunc
	pending sync.WaitGroup
	places  chan struct{}

	writing sync.Mutex
	out     io.Writer

	mu sync.Mutex
	// version is the one that initialize agreed on.
	version string
	// cancels ends the wait for a call, by its id.
	cancels         map[string]context.CancelFunc
	reached, failed bool
}

// Serve relays the messages of in, one a line, and writes nothing but messages to out. It tells warn of each that fails.
// At the end of in, it waits for the answers that are due. When ctx ends it waits for none, and the runs that have begun go on.
func Serve(ctx context.Context, rote *client.Client, in io.Reader, out io.Writer, warn func(error)) error {
	session, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &relay{rote: rote, warn: warn, stop: stop, out: out, places: make(chan struct{}, maxPending), cancels: map[string]context.CancelFunc{}}
	r.takeAll(session, readLines(session, in))
	r.pending.Wait()
	switch {
	case ctx.Err() != nil:
		return nil
	case session.Err() != nil:
		return context.Cause(session)
	case r.failed && !r.reached:
		return ErrNeverReached
	}
	return nil
}

func (r *relay) takeAll(ctx context.Context, lines <-chan line) {
	for {
		select {
		case <-ctx.Done():
			return
		case next, open := <-lines:
			switch {
			case !open:
				return
			case errors.Is(next.err, errTooLong):
				r.write(failure(nil, codeInvalidRequest, next.err))
			case next.err != nil:
				r.stop(next.err)
			default:
				r.take(ctx, next.text)
			}
		}
	}
}

// take never waits for Rote, so that a cancellation is read while its call is under way.
func (r *relay) take(ctx context.Context, text []byte) {
	sent, refusal := parse(text)
	if refusal != nil {
		r.write(refusal)
		return
	}
	for _, m := range sent.messages {
		r.cancel(m.cancelledID())
	}
	// Rote keeps no session, so a notification has nothing to tell it.
	if len(sent.callIDs()) == 0 {
		return
	}
	select {
	case r.places <- struct{}{}:
	default:
		r.write(sent.failures(codeUnavailable, errBusy))
		return
	}
	ctx, forget := r.cancellable(ctx, sent.soleID())
	r.pending.Go(func() {
		answers := r.exchange(ctx, sent)
		cancelled := ctx.Err() != nil
		// The client may use the id and the place again as soon as it has the answer.
		forget()
		<-r.places
		if !cancelled {
			r.write(answers...)
		}
	})
}

// cancellable lets the client end the wait for a call. A batch has no id, and is always answered whole.
func (r *relay) cancellable(ctx context.Context, id string) (_ context.Context, forget func()) {
	ctx, cancel := context.WithCancel(ctx)
	if id == "" {
		return ctx, cancel
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cancels[id] = cancel
	return ctx, func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.cancels, id)
	}
}

func (r *relay) cancel(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cancel, ok := r.cancels[id]; ok {
		cancel()
	}
}

// exchange sends once, and returns Rote's answers or else the errors that stand for them.
func (r *relay) exchange(ctx context.Context, sent envelope) []json.RawMessage {
	r.mu.Lock()
	header := sent.header(r.version)
	r.mu.Unlock()
	answers, err := r.rote.SendMCP(ctx, sent.text, header)
	if ctx.Err() != nil {
		return nil
	}
	if err == nil && len(answers) == 0 {
		err = client.ErrUnanswered
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		code, explained := explain(err, sent)
		r.failed = r.failed || code == codeUnavailable
		r.warn(explained)
		return []json.RawMessage{sent.failures(code, explained)}
	}
	r.reached = true
	if version := sent.agreedVersion(answers[0]); version != "" {
		r.version = version
	}
	return answers
}

func (r *relay) write(messages ...json.RawMessage) {
	var lines bytes.Buffer
	for _, message := range messages {
		if err := json.Compact(&lines, message); err != nil {
			r.stop(err)
			return
		}
		lines.WriteByte('\n')
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	if _, err := lines.WriteTo(r.out); err != nil {
		r.stop(err)
	}
}
