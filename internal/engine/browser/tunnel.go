package browser

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
)

// tlsHandshake is the first byte of a TLS connection.
const tlsHandshake = 0x16

// tunnel takes a connection that Chromium means for an https site or a WebSocket. It stands in for the site, so that it sees each request.
func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	conn, err := acceptTunnel(r.Context(), w)
	if err != nil {
		return
	}
	defer conn.Close()
	first, err := conn.reader.Peek(1)
	if err != nil {
		return
	}
	if first[0] != tlsHandshake {
		p.serveTunnel(conn.open, conn, "http", r.URL.Host, p.upstream.plain)
		return
	}
	if trial := p.trial.Load(); trial != nil {
		trial.present(conn.open, conn, r.URL.Host)
		return
	}
	secure := newSecureSender(p.upstream.guard, p.upstream.trust.configFor(r.URL.Host))
	defer secure.close()
	p.serveTunnel(conn.open, tls.Server(conn, p.upstream.standIn.config), "https", r.URL.Host, secure)
}

// serveTunnel forwards a connection's requests to one site, until ctx ends.
func (p *proxy) serveTunnel(ctx context.Context, conn net.Conn, scheme, site string, through *sender) {
	server := newServer(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Scheme, r.URL.Host = scheme, site
		p.forward(w, r, through)
	}))
	_ = server.Serve(&singleListener{conn: conn, done: ctx.Done()})
}

// tunnelConn is Chromium's end of a tunnel.
type tunnelConn struct {
	net.Conn
	reader *bufio.Reader
	// open ends when the connection is closed.
	open context.Context
	end  context.CancelFunc
}

// acceptTunnel answers a CONNECT. The connection is closed when ctx ends.
func acceptTunnel(ctx context.Context, w http.ResponseWriter) (*tunnelConn, error) {
	// The server's reader is empty, since Chromium waits for the answer. Using it would end ctx at the first read that times out.
	raw, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, err
	}
	conn := &tunnelConn{Conn: raw, reader: bufio.NewReader(raw)}
	conn.open, conn.end = context.WithCancel(ctx)
	context.AfterFunc(conn.open, func() { _ = raw.Close() })
	_, _ = io.WriteString(raw, "HTTP/1.1 200 OK\r\n\r\n") // if this fails, so does the first read
	return conn, nil
}

func (c *tunnelConn) Read(into []byte) (int, error) { return c.reader.Read(into) }

func (c *tunnelConn) Close() error {
	c.end()
	return nil
}

// singleListener gives a server one connection, and then keeps it waiting until that is done.
type singleListener struct {
	conn  net.Conn
	done  <-chan struct{}
	taken bool
}

func (l *singleListener) Accept() (net.Conn, error) {
	if l.taken {
		<-l.done
		return nil, net.ErrClosed
	}
	l.taken = true
	return l.conn, nil
}

func (l *singleListener) Close() error   { return nil }
func (l *singleListener) Addr() net.Addr { return l.conn.LocalAddr() }
