package browser

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

const (
	// goodbyeSize is the most that a TLS alert or a few HTTP/2 control frames take. Anything longer is an answer.
	goodbyeSize = 128
	// goodbyeWait is how long after such bytes the connection's end is looked for.
	goodbyeWait = 10 * time.Millisecond
)

// tunnel carries an https connection or a WebSocket.
func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	site, err := p.upstream.guard.DialContext(r.Context(), "tcp", r.URL.Host)
	if err != nil {
		p.fail(w, r, err)
		return
	}
	defer site.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer browser.Close()
	defer context.AfterFunc(r.Context(), func() { _ = site.Close() })()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	upload := &upload{site: site}
	go func() {
		_, _ = io.Copy(upload, buffered)
		_ = site.Close()
	}()
	// Chromium sends a request again, even a write, if a connection that it reused ends before any answer.
	// It does not after a protocol error, so such an end is passed on as one.
	if dropped := relay(browser, upload, func() bool { return p.writing(hostOf(r)) }); dropped {
		_, _ = io.WriteString(browser, "this is no TLS record")
	}
}

// upload is the way to the site. It counts what has come back since the browser last spoke.
type upload struct {
	site     net.Conn
	answered atomic.Int64
}

func (u *upload) Write(data []byte) (int, error) {
	u.answered.Store(0)
	return u.site.Write(data)
}

// relay copies from the site to the browser, and reports whether the site hung up on a write without answering.
func relay(browser io.Writer, u *upload, writing func() bool) (dropped bool) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := u.site.Read(buffer)
		unanswered := func() bool { return u.answered.Load()+int64(n) <= goodbyeSize && writing() }
		if err == nil && unanswered() { // the site's goodbye must not reach the browser first
			var more int
			_ = u.site.SetReadDeadline(time.Now().Add(goodbyeWait))
			if more, err = u.site.Read(buffer[n:]); errors.Is(err, os.ErrDeadlineExceeded) {
				err = nil
			}
			_ = u.site.SetReadDeadline(time.Time{})
			n += more
		}
		if err != nil && unanswered() {
			return true
		}
		u.answered.Add(int64(n))
		if _, failed := browser.Write(buffer[:n]); failed != nil || err != nil {
			return false
		}
	}
}
