package browser

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/websocket"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// socketServer keeps what it is sent. It answers a message with "ask" in it, and hangs up on one with "bye".
type socketServer struct {
	mu       sync.Mutex
	messages []string
}

func (s *socketServer) serve(w http.ResponseWriter, r *http.Request) {
	websocket.Server{Handler: func(conn *websocket.Conn) {
		defer s.keep("closed")
		for message := ""; !strings.Contains(message, "bye") && websocket.Message.Receive(conn, &message) == nil; {
			s.keep(message)
			if strings.Contains(message, "ask") {
				_ = websocket.Message.Send(conn, "2")
				_ = websocket.Message.Send(conn, `{"ok":false}`)
			}
		}
	}}.ServeHTTP(w, r)
}

func (s *socketServer) keep(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages = append(s.messages, message)
}

func (s *socketServer) received() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

func (s *socketServer) await(v *visit, message string) {
	v.t.Helper()
	v.until("the message "+message, func() bool { return slices.Contains(s.received(), message) })
}

// connect defines a function that opens a socket of some class.
const connect = `const connect = (Class = WebSocket) => new Promise(done => {
	const socket = new Class(origin.replace('http', 'ws') + '/live');
	socket.onopen = () => done(socket);
});`

// message waits for a message with some fields to be reported in some state.
func (v *visit) message(fields string, state func(observed.Request) bool) (found observed.Request) {
	v.t.Helper()
	v.until(fields, func() bool {
		return slices.ContainsFunc(v.Monitor.Since(0, nil).Requests, func(r observed.Request) bool {
			found = r
			return r.Kind == observed.Socket && pairs(r.Body) == fields && state(r)
		})
	})
	return found
}

func TestNoWayOfSendingAMessagePassesTheHook(t *testing.T) {
	const both = `socket.send('refused ' + way); socket.send('sent ' + way);`
	ways := map[string]string{
		"plain":     `const socket = await connect();` + both,
		"subclass":  `const socket = await connect(class extends WebSocket { send(data) { super.send(data) } });` + both,
		"prototype": `const socket = await connect(); for (const text of ['refused ', 'sent ']) early.call(socket, text + way)`,
		"blank":     `const socket = await connect(document.body.appendChild(document.createElement('iframe')).contentWindow.WebSocket);` + both,
		"frame":     `document.body.appendChild(document.createElement('iframe')).src = '/frame'`,
		"sandboxed": `document.body.insertAdjacentHTML('beforeend', '<iframe sandbox=allow-scripts src=/frame?sandboxed></iframe>')`,
		"popup":     `const socket = await connect(open().WebSocket);` + both,
		"worker":    `new Worker('/worker.js?worker')`,
		"shared":    `new SharedWorker('/worker.js?shared')`,
		"service":   `navigator.serviceWorker.register('/worker.js?service')`,
	}
	elsewhere := `{const origin = location.protocol + '//' + location.host, way = location.search.slice(1) || 'frame';` + connect + `connect().then(socket => {` + both + `})}`
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		server := &socketServer{}
		v := open(routes{
			"/live": server.serve, "/": serve("text/html", `<body><script>early = WebSocket.prototype.send</script>`),
			"/frame": serve("text/html", "<script>"+elsewhere+"</script>"), "/worker.js": serve("text/javascript", elsewhere),
		})
		for way, script := range ways {
			v.run(connect + "const way = '" + way + "';" + script)
			server.await(v, "sent "+way)
			if slices.Contains(server.received(), "refused "+way) {
				t.Errorf("%s: a refused message arrived", way)
				continue
			}
			v.message("body=refused "+way, isHeld)
		}
	})
}

func TestMessagesKeepTheirOrderAndComeBeforeTheClose(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		server := &socketServer{}
		v := open(routes{"/live": server.serve})
		state := v.run(connect + `const socket = await connect(), bytes = new Uint8Array([65]);
		for (let i = 0; i < 100; i++) socket.send('read ' + i);
		socket.send(bytes); bytes[0] = 66;
		socket.close(); socket.send('late');
		return socket.readyState`)
		server.await(v, "closed")
		var want []string
		for i := range 100 {
			want = append(want, fmt.Sprint("read ", i))
		}
		if got := server.received(); state != "2" || !slices.Equal(got, append(want, "A", "closed")) {
			t.Errorf("the socket's state was %s, and the site got %q", state, got)
		}
		v.message("body=@", isEnded)
	})
}

func TestAMessageLeavesBeforeItsPageDoes(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		server := &socketServer{}
		v := open(routes{"/live": server.serve})
		v.run(connect + `const socket = await connect(); setTimeout(() => { socket.send('last'); location = '/next' })`)
		server.await(v, "last")
		v.until("the next page", func() bool { return strings.HasSuffix(v.URL(), "/next") })
		v.message("body=last", isEnded)
	})
}

func TestAMessagesAnswer(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		server := &socketServer{}
		v := open(routes{"/live": server.serve})
		v.Tabs.Learn()
		v.run(connect + `window.socket = await connect(); const id = setInterval(() => { clearInterval(id); socket.send('read') })`)
		server.await(v, "read")
		if r := v.message("body=read", func(observed.Request) bool { return true }); !r.Polling || len(v.Monitor.InFlight()) > 0 {
			t.Errorf("a message that is no write is %+v, and %d are in flight", r, len(v.Monitor.InFlight()))
		}
		v.run(`socket.send('42["ask",{"a":"x"}]')`)
		r := v.message("prefix=42 []=ask [].a=x", isEnded)
		if r.Method != "WS" || skill.WithoutOrigin(observed.WithoutQuery(r.URL)) != "/live" || r.Status != 200 || answerWords(r.Answer) != " ok=false" || r.AnsweredAt <= r.At || r.FromTimer {
			t.Errorf("the message is %+v, with %q", r, answerWords(r.Answer))
		}
		v.run(`socket.send('bye')`)
		if r := v.message("body=bye", isEnded); r.Status != 0 || r.Answer != nil {
			t.Errorf("a message whose socket closed is %+v", r)
		}
	})
}
