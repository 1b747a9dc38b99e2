package web

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

var pathParameter = regexp.MustCompile(`:\w+|\*`)

func (r route) example() string { return pathParameter.ReplaceAllString(r.path, "x") }

func TestNoRouteFailsOnWhatDoesNotExist(t *testing.T) {
	s := newSite(t).signedIn()
	for _, r := range routes(s.Deps) {
		var got reply
		switch {
		case r.path == "/sign-out", r.path == "/readyz":
			continue
		case r.access.door == bearer:
			got = s.do(r.method, r.example(), "{}", "Authorization", "Bearer "+adminToken)
		case r.method == http.MethodPost:
			got = s.submit("/", r.example(), url.Values{})
		default:
			got = s.get(r.example())
		}
		if got.status >= 500 {
			t.Errorf("%s: %d\n%s", got.asked, got.status, s.log)
		}
	}
}

func TestSetup(t *testing.T) {
	s := newSite(t)
	s.get("/sign-in").is(200, "no admin yet")
	s.get("/setup?token=guess").is(403, "used or has expired")
	token := must(s.Auth.SetupToken(t.Context()))
	link := "/setup?token=" + token
	form := func(name, password string) url.Values {
		return url.Values{"token": {token}, "name": {name}, "password": {password}}
	}
	s.submit(link, "/setup", form("ada@example.org", password)).is(422, "not an e-mail address", `value="ada@example.org"`, token).lacks(password)
	s.submit(link, "/setup", form("ada", "short")).is(422, "Password must have from 10")
	s.submit(link, "/setup", form("Ада", password)).leadsTo("/")
	s.get("/").is(200, "ада")
	s.asGuest().get(link).is(403, "used or has expired")
	if log := s.log.String(); strings.Contains(log, token) || strings.Contains(log, password) || !strings.Contains(log, "route=/setup") {
		t.Errorf("the log is wrong:\n%s", log)
	}
}

func TestSignInReturnsOnlyToLocalPages(t *testing.T) {
	s := newSite(t).signedIn()
	s.asGuest().get("/runs?q=a+b").leadsTo("/sign-in?next=%2Fruns%3Fq%3Da%2Bb")
	s.asGuest().get("/runs?q=a", "HX-Request", "true", "Referer", s.url+"/runs").has("HX-Redirect", "/sign-in?next=%2Fruns")
	for next, want := range map[string]string{
		"/runs?q=a+b": "/runs?q=a+b", "": "/", "//other.test": "/", `/\other.test`: "/", "/\t/other.test": "/", "https://other.test/": "/",
	} {
		s.asGuest().submit("/sign-in", "/sign-in", url.Values{"name": {"ada"}, "password": {password}, "next": {next}}).leadsTo(want)
	}
}

func TestSessionCookie(t *testing.T) {
	s := newSite(t, behindProxy).signedIn()
	for scheme, secure := range map[string]bool{"http": false, "https": true} {
		got := s.asGuest().submit("/sign-in", "/sign-in", url.Values{"name": {"ada"}, "password": {password}}, "X-Forwarded-Proto", scheme)
		cookie := must(http.ParseSetCookie(got.header.Get("Set-Cookie")))
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure != secure {
			t.Errorf("over %s: %v", scheme, cookie)
		}
	}
}

func TestSignOutEndsTheSessionOnTheServer(t *testing.T) {
	s := newSite(t).signedIn()
	address := must(url.Parse(s.url))
	copied := s.asGuest()
	copied.client.Jar.SetCookies(address, s.client.Jar.Cookies(address))
	copied.get("/").is(200)
	s.submit("/", "/sign-out", url.Values{}).leadsTo("/sign-in")
	copied.get("/").leadsTo("/sign-in")
}

func TestSignInAttemptsAreLimited(t *testing.T) {
	guest := newSite(t).signedIn().asGuest()
	for range 10 {
		guest.submit("/sign-in", "/sign-in", url.Values{"name": {"ada"}, "password": {"a wrong guess"}}).is(422, "is wrong", `value="ada"`).lacks("a wrong guess")
	}
	guest.submit("/sign-in", "/sign-in", url.Values{"name": {"ada"}, "password": {password}}).is(429, "Too many attempts")
}
