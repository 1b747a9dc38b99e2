package llm

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"rote/internal/platform/retry"
)

func TestBackoffDoublesWithJitter(t *testing.T) {
	s := play(t, Config{}, respond(500, ""), reset, respond(429, ""), fine())
	reply, err := s.Chat(t.Context(), hello(), func(string) {})
	wantKind(t, err, "")
	if reply.Text != "Hello" || len(s.waits) != 3 {
		t.Fatalf("reply %+v after waits %v", reply, s.waits)
	}
	for i, wait := range s.waits {
		if most := time.Second << i; wait < most/2 || wait > most {
			t.Errorf("wait %d is %s, want %s to %s", i, wait, most/2, most)
		}
	}
	if s.waits[1] == 2*s.waits[0] && s.waits[2] == 2*s.waits[1] {
		t.Errorf("waits %v have no jitter", s.waits)
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	const sentAt = "Mon, 02 Jan 2006 15:04:05 GMT"
	for value, want := range map[string][2]time.Duration{
		"0":                             {0, 0},
		"20":                            {20 * time.Second, 22 * time.Second},
		"1.5":                           {1500 * time.Millisecond, 1650 * time.Millisecond},
		"Mon, 02 Jan 2006 15:04:35 GMT": {30 * time.Second, 33 * time.Second},
		"Mon, 02 Jan 2006 15:00:00 GMT": {0, 0},
		"soon":                          {time.Second / 2, time.Second},
		"-5":                            {time.Second / 2, time.Second},
		"NaN":                           {time.Second / 2, time.Second},
	} {
		t.Run(value, func(t *testing.T) {
			s := play(t, Config{}, respond(429, "", "Retry-After", value, "Date", sentAt), fine())
			_, err := s.Chat(t.Context(), hello(), nil)
			wantKind(t, err, "")
			if len(s.waits) != 1 || s.waits[0] < want[0] || s.waits[0] > want[1] {
				t.Errorf("waits = %v, want one within %v", s.waits, want)
			}
		})
	}
}

func TestLongRetryAfterFailsAtOnce(t *testing.T) {
	for _, value := range []string{"61", "1e300", "Fri, 31 Dec 9999 23:59:59 GMT"} {
		s := play(t, Config{}, respond(429, "", "Retry-After", value), fine())
		_, err := s.Chat(t.Context(), hello(), nil)
		wantKind(t, err, KindRateLimited)
		s.wantRequests(t, 1)
	}
}

func TestUnusedOutputIsRetriedAndDiscarded(t *testing.T) {
	for name, test := range map[string]struct {
		first  http.HandlerFunc
		onText func(string)
	}{
		"text with no listener": {then(events(text("Half")), reset), nil},
		"only a tool call":      {events(calls(`{"function":{"name":"click","arguments":"{"}}`)), func(string) {}},
	} {
		t.Run(name, func(t *testing.T) {
			reply, err := play(t, Config{}, test.first, fine()).Chat(t.Context(), hello(), test.onText)
			wantKind(t, err, "")
			if reply.Text != "Hello" || len(reply.ToolCalls) != 0 {
				t.Errorf("reply = %+v", reply)
			}
		})
	}
}

func TestCancelDuringTheReply(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reply, err := play(t, Config{}, then(events(text("Half")), silence)).Chat(ctx, hello(), func(string) { cancel() })
	if !errors.Is(err, context.Canceled) || reply.Text != "Half" {
		t.Errorf("reply %+v, error %v", reply, err)
	}
}

func TestCancelDuringBackoff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := play(t, Config{}, respond(503, "", "Retry-After", "60"))
	s.sleep = func(ctx context.Context, wait time.Duration) error {
		cancel()
		return retry.Sleep(ctx, wait)
	}
	if _, err := s.Chat(ctx, hello(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	s.wantRequests(t, 1)
}
