package llm

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rote/internal/platform/retry"
)

// paced is a server on synctest's clock. It pauses before the headers and before each piece, then stays silent.
type paced struct {
	pause    time.Duration
	pieces   []string
	requests int
}

func (p *paced) RoundTrip(r *http.Request) (*http.Response, error) {
	p.requests++
	if err := retry.Sleep(r.Context(), p.pause); err != nil {
		return nil, err
	}
	body, w := io.Pipe()
	context.AfterFunc(r.Context(), func() { w.CloseWithError(r.Context().Err()) })
	go func() {
		for _, piece := range p.pieces {
			if retry.Sleep(r.Context(), p.pause) == nil {
				_, _ = io.WriteString(w, piece)
			}
		}
	}()
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}, nil
}

func TestIdleTimeout(t *testing.T) {
	const limit, ping = time.Minute, ": ping\n\n"
	hi, end := frames(text("Hi")), frames(stop, done)
	for name, test := range map[string]struct {
		server   paced
		onText   func(string)
		kind     Kind
		text     string
		requests int
	}{
		"no headers":          {paced{pause: 2 * limit}, nil, KindTimeout, "", 2},
		"no body":             {paced{}, nil, KindTimeout, "", 2},
		"silent inside event": {paced{pieces: []string{`data: {"cho`}}, nil, KindTimeout, "", 2},
		"silent after text":   {paced{pieces: []string{hi}}, func(string) {}, KindTimeout, "Hi", 1},
		"silent after finish": {paced{pieces: []string{hi, frames(stop)}}, nil, "", "Hi", 1},
		"slow but steady":     {paced{pause: limit - time.Second, pieces: []string{hi, ping, ping, hi, end}}, nil, "", "HiHi", 1},
		"slow listener":       {paced{pieces: []string{hi, hi, end}}, func(string) { time.Sleep(2 * limit) }, "", "HiHi", 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, err := New(Config{BaseURL: "http://model.invalid/v1", Model: "small", IdleTimeout: limit})
				wantKind(t, err, "")
				client.http.Transport = &test.server
				reply, err := client.Chat(t.Context(), hello(), test.onText)
				wantKind(t, err, test.kind)
				if reply.Text != test.text || test.server.requests != test.requests {
					t.Errorf("%q after %d requests", reply.Text, test.server.requests)
				}
			})
		})
	}
}

func TestIdleTimeoutEndsARealConnection(t *testing.T) {
	for _, response := range []http.HandlerFunc{silence, then(events(), silence)} {
		_, err := play(t, Config{IdleTimeout: 20 * time.Millisecond}, response).Chat(t.Context(), hello(), nil)
		wantKind(t, err, KindTimeout)
		if !strings.Contains(err.Error(), "ROTE_MODEL_TIMEOUT") {
			t.Errorf("error = %v", err)
		}
	}
}
