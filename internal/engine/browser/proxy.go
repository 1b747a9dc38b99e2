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
	"time"

	"rote/internal/engine/guard"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// upstream is the guarded way out, which the proxies of all contexts share.
type upstream struct {
	guard         *guard.Guard
	sites         map[string]http.Handler
	reads, writes *http.Transport
}

func newUpstream(g *guard.Guard, sites map[string]http.Handler) *upstream {
	return &upstream{
		guard: g, sites: sites,
		reads: &http.Transport{DialContext: g.DialContext, DisableCompression: true, MaxIdleConns: 64, MaxIdleConnsPerHost: 16, IdleConnTimeout: 30 * time.Second},
		// A write gets a new connection, because a client sends a request again when a reused one drops.
		writes: &http.Transport{DialContext: g.DialContext, DisableCompression: true, DisableKeepAlives: true},
	}
}

func (u *upstream) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet || request.Method == http.MethodHead {
		return u.reads.RoundTrip(request)
	}
	return u.writes.RoundTrip(request)
}

func (u *upstream) close() { u.reads.CloseIdleConnections() }

// proxy carries all of one context's traffic, WebSockets and workers included, and remembers why it could not reach a host.
type proxy struct {
	upstream *upstream
	address  string
	server   *http.Server
	forward  *httputil.ReverseProxy
	stop     context.CancelFunc
	// writing reports whether a write to a host has yet to be answered.
	writing func(host string) bool

	mu       sync.Mutex
	problems map[string]error
}

func startProxy(u *upstream, writing func(host string) bool) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &proxy{upstream: u, address: listener.Addr().String(), stop: stop, writing: writing, problems: map[string]error{}}
	silent := log.New(io.Discard, "", 0) // their messages quote addresses, which may hold secrets
	p.forward = &httputil.ReverseProxy{
		Transport: u, ErrorLog: silent, ErrorHandler: p.fail,
		Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
	}
	p.server = &http.Server{Handler: p, ErrorLog: silent, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	go p.server.Serve(listener) //nolint:errcheck // it ends with ErrServerClosed
	return p, nil
}

func (p *proxy) close() {
	p.stop()
	_ = p.server.Close()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.note(r, nil)
	switch site := p.upstream.sites[r.URL.Host]; {
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	case r.URL.Scheme != "http":
		http.Error(w, "Only http and https addresses can be reached.", http.StatusBadRequest)
	case site != nil:
		site.ServeHTTP(w, r)
	default:
		w.Header()["Content-Type"] = nil // leaves sniffing to the browser
		p.forward.ServeHTTP(w, r)
	}
}

func (p *proxy) fail(w http.ResponseWriter, r *http.Request, err error) {
	if !errors.Is(err, context.Canceled) {
		p.note(r, err)
	}
	http.Error(w, "Rote could not reach this address.", http.StatusBadGateway)
}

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

func hostOf(r *http.Request) string { return skill.HostOf("http://" + r.URL.Host) }

// explain notes in a request that failed why the last one to its host got no answer, if that is known.
func (p *proxy) explain(r *observed.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	problem := p.problems[skill.HostOf(r.Final)]
	if problem == nil {
		return
	}
	r.Unreachable = problem.Error()
	if refusal, refused := errors.AsType[*guard.Refusal](problem); refused {
		r.Unreachable, r.RefusedHost = refusal.Error(), refusal.Host
	}
}
