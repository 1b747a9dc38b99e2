package web

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/platform/fault"
)

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	trusted := must(ParseProxies([]string{"10.0.0.0/8", " ::1 ", ""}))
	for _, c := range []struct{ peer, forwarded, public, address, origin string }{
		{"192.0.2.1:1", "198.51.100.7", "", "192.0.2.1", "http://inner.test"},
		{"10.0.0.1:1", "198.51.100.7", "", "198.51.100.7", "https://outer.test"},
		{"10.0.0.1:1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "", "198.51.100.7", "https://outer.test"},
		{"[::ffff:10.0.0.1]:1", "[2001:db8::1]:443", "", "2001:db8::1", "https://outer.test"},
		{"[::1]:1", "unknown", "https://Rote.test:443", "::1", "https://rote.test"},
		{"192.0.2.1:1", "", "https://rote.test", "192.0.2.1", "https://rote.test"},
	} {
		request := httptest.NewRequest(http.MethodGet, "http://inner.test/", nil)
		request.RemoteAddr = c.peer
		request.Header = http.Header{"X-Forwarded-For": {c.forwarded}, "X-Forwarded-Proto": {"https"}, "X-Forwarded-Host": {"outer.test"}}
		context := echo.New().NewContext(request, httptest.NewRecorder())
		check(describeVisit(c.public, trusted)(context))
		if visit := auth.VisitOf(context.Request().Context()); visit.Address != c.address || visit.Origin != c.origin {
			t.Errorf("%+v: %+v", c, visit)
		}
	}
	if _, err := ParseProxies([]string{"proxy.test"}); err == nil || !strings.Contains(err.Error(), "ROTE_TRUSTED_PROXIES") {
		t.Errorf("a name: %v", err)
	}
}

func TestThePublicAddressGovernsLinksCookiesAndOrigins(t *testing.T) {
	const public = "https://rote.test"
	ada := newSite(t, behindProxy, func(d *Deps) { d.PublicURL = public }).as("ada", auth.Admin)
	form := url.Values{"name": {"grace"}, "role": {"viewer"}}
	ada.submit("/", "/settings/people", form, "Origin", "https://other.test", "X-Forwarded-Host", "other.test").is(403, "another site")
	ada.submit("/", "/settings/people", form, "Origin", public, "X-Forwarded-Host", "other.test", "X-Forwarded-For", "198.51.100.7").is(200, public+"/join?token=")
	ada.get("/settings/audit?q=invite").is(200, "198.51.100.7")

	guest := ada.asGuest()
	page := guest.get("/sign-in").has("Strict-Transport-Security", "max-age=31536000")
	if !must(http.ParseSetCookie(page.header.Get("Set-Cookie"))).Secure {
		t.Error("the cookie is not Secure")
	}
	ada.asGuest().post("/sign-in", nil).is(403, "open Rote at "+public)
	guest.get("/runs", "HX-Request", "true", "Referer", public+"/runs").has("HX-Redirect", "/sign-in?next=%2Fruns")
}

func TestARequestHasOneIDInItsAnswerAndTheLog(t *testing.T) {
	s := newSite(t, behindProxy)
	const proxys = "0123456789abcdef0123456789abcdef"
	s.api("GET", "/runs?q=quincetree", "", requestIDHeader, proxys).has(requestIDHeader, proxys)
	own := s.api("GET", "/runs/quincetree", "", requestIDHeader, "quincetree").header.Get(requestIDHeader)
	log := s.log.String()
	if !strings.Contains(log, "request_id="+proxys) || !strings.Contains(log, "request_id="+own) || strings.Contains(log, "quincetree") || strings.Contains(log, adminToken) {
		t.Errorf("the log is wrong:\n%s", log)
	}
}

func TestBusyAsksToRetry(t *testing.T) {
	recorder := httptest.NewRecorder()
	context := echo.New().NewContext(httptest.NewRequest(http.MethodPost, apiPrefix+"/runs", nil), recorder)
	handleError(nil, nil)(fault.New(fault.KindBusy, "the queue is full"), context)
	reply{t, "POST /runs", recorder.Code, recorder.Header(), recorder.Body.String()}.is(429, "queue is full").has("Retry-After", "5")
}
