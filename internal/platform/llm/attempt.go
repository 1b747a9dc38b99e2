package llm

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// usageWait is the longest wait for the usage that follows a finished reply.
const usageWait = 5 * time.Second

// outcome is what came of one HTTP request.
type outcome struct {
	reply     Reply
	failure   *failure
	header    http.Header
	complaint complaint
}

// attempt sends the request once.
func (c *Client) attempt(ctx context.Context, request Request, d dialect, onText func(string)) outcome {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := &failure{kind: KindTimeout}
	call := &exchange{
		client:   c.http,
		watchdog: &watchdog{limit: c.config.IdleTimeout, bark: func() { cancel(silence) }},
		query:    c.base.RawQuery,
	}
	if !d.noTemperature {
		call.temperature = c.config.Temperature
	}

	reply := &draft{onText: onText}
	failed := asFailure(c.stream(ctx, call, encode(c.config.Model, request, d), reply))
	// The watchdog ends a wait by cancelling it, which looks like a broken connection.
	if failed != nil && (failed.kind == KindUnreachable || failed.kind == KindCutStream) && errors.Is(context.Cause(ctx), silence) {
		failed = silence
	}
	return outcome{reply: reply.reply(request), failure: failed, header: call.header, complaint: call.complaint}
}

func (c *Client) stream(ctx context.Context, call *exchange, request openai.ChatCompletionRequest, reply *draft) error {
	stream, err := c.through(call).CreateChatCompletionStream(ctx, request)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }()
	for {
		raw, err := stream.RecvRaw()
		if err != nil {
			return streamEnded(err, call, reply)
		}
		next, err := decodeChunk(raw)
		if kindOfFailure(err) == KindCutStream {
			return streamEnded(err, call, reply)
		}
		if err == nil {
			err = reply.add(next)
		}
		if err != nil {
			return err
		}
		if reply.finishReason != "" {
			call.watchdog.limit = min(call.watchdog.limit, usageWait)
		}
	}
}

// streamEnded judges a stream that will give no more. go-openai reports a clean end and a cut alike, as io.EOF.
func streamEnded(err error, call *exchange, reply *draft) error {
	switch {
	case reply.finishReason != "":
		// The reply is whole, and at worst its usage is lost.
		return reply.verdict()
	case kindOfFailure(err) != "":
		return err
	case errors.Is(err, io.EOF) && !reply.begun && !isEventStream(call.header):
		return &failure{kind: KindNotOpenAI, detail: "the reply was not a chat completion"}
	default:
		return &failure{kind: KindCutStream}
	}
}

// asFailure also covers the requests that go-openai refuses to send.
func asFailure(err error) *failure {
	if failed, ok := errors.AsType[*failure](err); ok || err == nil {
		return failed
	}
	if errors.Is(err, openai.ErrChatCompletionInvalidModel) || errors.Is(err, openai.ErrReasoningEffortUnsupported) {
		return &failure{kind: KindUnsupported}
	}
	return &failure{kind: KindBadRequest, detail: err.Error()}
}
