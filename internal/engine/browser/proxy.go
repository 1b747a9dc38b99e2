package browser

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"sync/atomic"
	"time"

	"rote/internal/engine/guard"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// upstream is the guarded way out, which the proxies of all contexts share.
type upstream struct {
	guard   *guard.Guard
	sites   map[string]http.Handler
	plain   *sender
	standIn *standIn
	trust   *trust
}

func newUpstream(b *Browser) (*upstream, error) {
	standIn, err := newStandIn()
	if err != nil {
		return nil, err
	}
	return &upstream{
		guard: b.options.Guard, sites: b.options.Sites, plain: newPlainSender(b.options.Guard), standIn: standIn,
		trust: &trust{standIn: standIn, askChromium: b.acceptsCertificate, opinions: map[hostChain]opinion{}},
	}, nil
}

// proxy carries all of one context's traffic, WebSockets and workers included, and remembers why it could not reach a host.
type proxy struct {
	upstream   *upstream
	address    string
	server     *http.Server
	stop       context.CancelFunc
	deliveries deliveries
	// trial is set if the context serves only to try a certificate.
	trial atomic.Pointer[certificateTrial]

	mu       sync.Mutex
	problems map[string]error
}

// silent takes the messages of net/http, which quote addresses that may hold secrets.
var silent = log.New(io.Discard, "", 0)

func startProxy(u *upstream) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &proxy{
		upstream: u, address: listener.Addr().String(), stop: stop,
		deliveries: deliveries{spent: map[ticket]delivery{}}, problems: map[string]error{},
	}
	p.server = newServer(ctx, p)
	go p.server.Serve(listener) //nolint:errcheck // it ends with ErrServerClosed
	return p, nil
}

func newServer(ctx context.Context, handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ErrorLog: silent, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
}

func (p *proxy) close() {
	p.stop()
	_ = p.server.Close()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch site := p.upstream.sites[r.URL.Host]; {
	case r.Context().Err() != nil: // the proxy has been stopped
		hangUp()
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	case r.URL.Scheme != "http":
		http.Error(w, "Only http and https addresses can be reached.", http.StatusBadRequest)
	case site != nil:
		takeTicket(r.Header)
		site.ServeHTTP(w, r)
	default:
		p.forward(w, r, p.upstream.plain)
	}
}

// forward passes a request to its site, and the answer back.
func (p *proxy) forward(w http.ResponseWriter, r *http.Request, through *sender) {
	w.Header()["Content-Type"] = nil // leaves sniffing to the browser
	if t := takeTicket(r.Header); t != "" {
		p.forwardOnce(w, r, through, t)
		return
	}
	p.note(r, nil)
	forward := newForwarder(through)
	forward.ErrorHandler = p.fail
	forward.ServeHTTP(w, r)
}

func newForwarder(through http.RoundTripper) *httputil.ReverseProxy {
	return &httputil.ReverseProxy{Transport: through, ErrorLog: silent, Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.RawQuery = r.In.URL.RawQuery
		// Some servers know these only as they are usually spelled, and Go writes "Websocket".
		for _, name := range []string{"Sec-WebSocket-Key", "Sec-WebSocket-Version", "Sec-WebSocket-Protocol", "Sec-WebSocket-Extensions"} {
			if values := r.Out.Header.Values(name); values != nil {
				r.Out.Header.Del(name)
				r.Out.Header[name] = values
			}
		}
	}}
}

func (p *proxy) fail(w http.ResponseWriter, r *http.Request, err error) {
	if !errors.Is(err, context.Canceled) {
		p.note(r, err)
	}
	if r.TLS != nil {
		hangUp() // a page would take any answer for the site's own
	}
	http.Error(w, "Rote could not reach this address.", http.StatusBadGateway)
}

// hangUp ends a handler without an answer.
func hangUp() { panic(http.ErrAbortHandler) }

func (p *proxy) note(r *http.Request, problem error) {
	host := hostOf(r)
	p.mu.Lock()
	defer p.mu.Unlock()
	if problem == nil {
		delete(p.problems, host)
	} else if len(p.problems) < 1000 {
		p.problems[host] = problem
	}
}

func hostOf(r *http.Request) string { return skill.HostOf(r.URL.Scheme + "://" + r.URL.Host) }

// explain notes in a request why it got no answer, if that is known. Without a ticket, that is why the last one to its host got none.
func (p *proxy) explain(r *observed.Request, t ticket) {
	if t != "" {
		p.deliveries.explain(t, r)
		return
	}
	if r.Error == "" && r.Status != http.StatusBadGateway {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if problem := p.problems[skill.HostOf(r.Final)]; problem != nil {
		noteProblem(r, problem)
	}
}

func noteProblem(r *observed.Request, problem error) {
	r.Unreachable = problem.Error()
	if refusal, refused := errors.AsType[*guard.Refusal](problem); refused {
		r.Unreachable, r.RefusedHost = refusal.Error(), refusal.Host
	}
}
