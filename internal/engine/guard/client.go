package guard

import (
	"net/http"
	"time"
)

// Client returns an HTTP client whose every connection, after a redirect too, is checked. It uses no proxy from the
// environment, which would hide the real address. Callers bound each request with its context.
func (g *Guard) Client() *http.Client {
	return &http.Client{Transport: &http.Transport{
		DialContext: g.DialContext, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 15 * time.Second, IdleConnTimeout: time.Minute,
	}}
}
