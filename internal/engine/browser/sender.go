package browser

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"time"

	"rote/internal/engine/guard"
)

// connectionsPerSite is how many HTTP/1.1 connections a browser opens to one site.
const connectionsPerSite = 6

// sender sends requests to sites through the guard.
type sender struct {
	// single only makes connections. It is apart from pool because net/http panics if one that has a limit does that.
	pool, single *http.Transport

	mu sync.Mutex
	// kept is an HTTP/2 connection for writes. Only the sender of one https site ever has one.
	kept *http.ClientConn
}

// newPlainSender returns the sender for all http sites.
func newPlainSender(g *guard.Guard) *sender {
	return &sender{pool: newTransport(g, nil), single: newTransport(g, nil)}
}

// newSecureSender returns a sender for the one https site that config verifies.
func newSecureSender(g *guard.Guard, config *tls.Config) *sender {
	s := &sender{pool: newTransport(g, config), single: newTransport(g, config)}
	s.pool.MaxConnsPerHost = connectionsPerSite
	return s
}

func newTransport(g *guard.Guard, config *tls.Config) *http.Transport {
	return &http.Transport{
		DialContext: g.DialContext, TLSClientConfig: config.Clone(), TLSHandshakeTimeout: time.Minute, ForceAttemptHTTP2: true,
		DisableCompression: true, MaxIdleConns: 64, MaxIdleConnsPerHost: 16, IdleConnTimeout: 30 * time.Second,
	}
}

// RoundTrip sends a read on any connection, and again if that fails. Anything else it sends once.
func (s *sender) RoundTrip(request *http.Request) (*http.Response, error) {
	if isSafeMethod(request.Method) {
		return s.pool.RoundTrip(request)
	}
	return s.sendOnce(request)
}

// sendOnce goes round the pool, which would try again. It takes a new connection, since a site may close an idle one unannounced
// just as the request leaves. Only HTTP/2 announces that, so only such a connection is used again.
func (s *sender) sendOnce(request *http.Request) (*http.Response, error) {
	if conn := s.reserveKept(); conn != nil {
		return conn.RoundTrip(request)
	}
	port := cmp.Or(request.URL.Port(), "80") // a tunnel always names its port
	conn, err := s.single.NewClientConn(request.Context(), request.URL.Scheme, net.JoinHostPort(request.URL.Hostname(), port))
	if err != nil {
		return nil, err
	}
	answer, err := conn.RoundTrip(request)
	if err != nil || answer.ProtoMajor != 2 || !s.keep(conn) {
		context.AfterFunc(request.Context(), func() { _ = conn.Close() })
	}
	return answer, err
}

func (s *sender) reserveKept() *http.ClientConn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept != nil && s.kept.Reserve() != nil {
		s.kept = nil // it closes by itself, once it is idle
	}
	return s.kept
}

func (s *sender) keep(conn *http.ClientConn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = cmp.Or(s.kept, conn)
	return s.kept == conn
}

func (s *sender) close() {
	s.pool.CloseIdleConnections()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept != nil {
		_ = s.kept.Close()
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (send roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	return send(request)
}
