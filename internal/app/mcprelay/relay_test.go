package mcprelay

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rote/handlers/mcp"
	"rote/internal/app/client"
)

// arrival is a request that the server holds until the test says how to answer it.
type arrival struct {
	*http.Request
	body    string
	respond chan http.HandlerFunc
}

func (a arrival) answer(status int, mediaType, body string) {
	a.respond <- func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func (a arrival) answerJSON(body string) { a.answer(http.StatusOK, "application/json", body) }

// session is a relay between a test, as its client, and a server that the same test plays.
type session struct {
	t        *testing.T
	arrivals chan arrival
	in       *io.PipeWriter
	out      *bufio.Reader
	stop     context.CancelFunc
	ended    chan error
}

func start(t *testing.T) session {
	s := session{t: t, arrivals: make(chan arrival, 2*maxPending), ended: make(chan error, 1)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		a := arrival{r, string(body), make(chan http.HandlerFunc, 1)}
		s.arrivals <- a
		select {
		case respond := <-a.respond:
			respond(w, r)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	rote, err := client.New(server.URL, "token")
	if err != nil {
		t.Fatal(err)
	}
	relayIn, in := io.Pipe()
	out, relayOut := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	s.in, s.out, s.stop = in, bufio.NewReader(out), stop
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	go func() {
		s.ended <- Serve(ctx, rote, relayIn, relayOut, func(error) {})
		_ = relayOut.Close()
	}()
	return s
}

func (s session) send(line string) {
	s.t.Helper()
	if _, err := io.WriteString(s.in, line+"\n"); err != nil {
		s.t.Fatal(err)
	}
}

func (s session) pass(line string) arrival {
	s.t.Helper()
	s.send(line)
	return <-s.arrivals
}

func (s session) hears(contents ...string) {
	s.t.Helper()
	line, _ := s.out.ReadString('\n')
	for _, content := range contents {
		if !strings.Contains(line, content) {
			s.t.Errorf("the client got %q, without %q", line, content)
		}
	}
}

// endsInSilence holds that nothing more is written or sent.
func (s session) endsInSilence() {
	s.t.Helper()
	_ = s.in.Close()
	if rest, _ := io.ReadAll(s.out); len(rest) > 0 || len(s.arrivals) > 0 {
		s.t.Errorf("the client also got %q, and the server %d more requests", rest, len(s.arrivals))
	}
	if err := <-s.ended; err != nil {
		s.t.Error(err)
	}
}

func call(id any) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%#v,"method":"tools/call","params":{"name":"refund","arguments":{"order":12345678901234567891}}}`, id)
}

func result(id any) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%#v,"result":{}}`, id) }

func TestCallsOverlapAndAreAnsweredAfterTheInputEnds(t *testing.T) {
	s := start(t)
	slow, quick := s.pass(call(1)), s.pass("\uFEFF"+call("b")+"\r\n")
	if slow.body != call(1) || quick.body != call("b") || slow.Header.Get("Authorization") != "Bearer token" {
		t.Errorf("the server got %s and %s, with %v", slow.body, quick.body, slow.Header)
	}
	quick.answerJSON(strings.ReplaceAll(result("b"), ",", ",\n "))
	s.hears(result("b"))
	_ = s.in.Close()
	slow.answerJSON(result(1))
	s.hears(result(1))
	s.endsInSilence()
}

func TestACancelledCallIsLeftAndNotAnswered(t *testing.T) {
	s := start(t)
	cancelled, other := s.pass(call(1)), s.pass(call("1"))
	s.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	<-cancelled.Context().Done()
	other.answerJSON(result("1"))
	s.hears(result("1"))
	s.endsInSilence()
}

func TestASignalEndsTheSessionAtOnce(t *testing.T) {
	s := start(t)
	waiting := s.pass(call(1))
	s.stop()
	<-waiting.Context().Done()
	s.endsInSilence()
}

func TestACallWhoseAnswerIsLostIsNotSentAgain(t *testing.T) {
	s := start(t)
	s.pass(call(1)).answerJSON(result(1))
	s.hears(result(1))
	s.pass(call(2)).respond <- func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	s.hears(`"id":2,"error"`, "may have started a run")
	s.pass("["+call(3)+","+call(4)+"]").answer(http.StatusGatewayTimeout, "text/html", "<h1>Timeout</h1>")
	s.hears(`[{"jsonrpc":"2.0","id":3,"error"`, `"id":4,"error"`, "504", "may have started a run")
	s.pass(call(5)).answer(http.StatusOK, "application/json", `{"welcome": true}`)
	s.hears(`"id":5,"error"`, "check ROTE_URL")
	s.endsInSilence()
}

func TestEachMessageCarriesItsVersion(t *testing.T) {
	s := start(t)
	s.pass(`{"jsonrpc":"2.0","id":0,"method":"initialize"}`).answerJSON(`{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18"}}`)
	s.hears("2025-06-18")
	s.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	const own = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_run","_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}`
	for line, want := range map[string]string{call(1): "2025-06-18 tools/call refund", own: "2026-07-28 tools/call get_run"} {
		a := s.pass(line)
		if got := a.Header.Get("Mcp-Protocol-Version") + " " + a.Header.Get("Mcp-Method") + " " + a.Header.Get("Mcp-Name"); got != want {
			t.Errorf("got the headers %q, want %q", got, want)
		}
		a.answer(http.StatusOK, "text/event-stream", "event: message\ndata: "+result(1)+"\n\n")
		s.hears(result(1))
	}
	s.endsInSilence()
}

func TestABadLineIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	s := start(t)
	for line, want := range map[string]string{
		`{"jsonrpc":`: `"id":null,"error":{"code":-32700`,
		`[]`:          `"id":null,"error":{"code":-32600`,
		`7`:           `"id":null,"error":{"code":-32600`,
		`{"id":7}`:    `"id":7,"error":{"code":-32600`,
		call(1) + strings.Repeat(" ", mcp.MaxMessage): "larger than 16 MB",
	} {
		s.send(line)
		s.hears(want)
	}
	s.pass(`{"jsonrpc":"2.0","id":1,"method":"dance"}`).answer(http.StatusBadRequest, "text/plain", `JSON RPC not handled: "dance" unsupported`)
	s.hears(`"id":1,"error":{"code":-32601`)
	s.endsInSilence()
}

func TestACallPastTheLimitIsRefusedUnsent(t *testing.T) {
	s := start(t)
	first := s.pass(call(0))
	for id := 1; id < maxPending; id++ {
		s.pass(call(id))
	}
	s.send(call("over"))
	s.hears(`"id":"over"`, "was not sent")
	first.answerJSON(result(0))
	s.hears(result(0))
	s.pass(call("over")).answerJSON(result("over"))
	s.hears(result("over"))
	s.stop()
	s.endsInSilence()
}
