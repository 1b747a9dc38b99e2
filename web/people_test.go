package web

import (
	"io"
	"net/url"
	"strings"
	"testing"

	"rote/internal/access/auth"
)

const linkPattern = `/join\?token=(\w+)`

func (s *site) joinWith(token, password string) reply {
	return s.submit("/join?token="+token, "/join", url.Values{"token": {token}, "password": {password}})
}

func (s *site) signInAs(name, password string, headers ...string) reply {
	return s.submit("/sign-in", "/sign-in", url.Values{"name": {name}, "password": {password}}, headers...)
}

func TestAnInvitation(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	invite := func(name, role string) reply {
		return ada.submit("/settings/people", "/settings/people", url.Values{"name": {name}, "role": {role}})
	}
	invite("grace@example.org", "viewer").is(422, "not an e-mail address", `value="grace@example.org"`, `value="viewer" checked`)
	invite("ADA", "viewer").is(422, "is taken")
	invite("grace", "owner").is(422, "Role must be")
	first := invite("Grâce", "viewer").is(200, ada.url+"/join", "Invited").find(linkPattern)
	page := auth.PersonPath("grâce")
	second := ada.submit(page, page+"/reset", url.Values{}).is(200).find(linkPattern)
	ada.get(page).is(200, "Withdraw").lacks(second)

	grace := ada.asGuest()
	grace.get("/join?token="+first).is(403, "replaced")
	grace.signInAs("grâce", "").is(422, "is wrong")
	grace.joinWith(second, "short").is(422, "Password must have", "grâce", "role viewer")
	grace.joinWith(second, password).leadsTo("/")
	grace.get("/settings").leadsTo("/settings/account")
	grace.get("/join?token=" + second).is(403)
	ada.submit(page, page+"/withdraw", url.Values{}).is(409, "has joined")
	ada.get("/settings/people?role=viewer&q=GRÂ").is(200, page, "Active").lacks("(you)")
	if log := ada.log.String(); strings.Contains(log, second) || strings.Contains(log, password) {
		t.Errorf("the log holds a secret:\n%s", log)
	}
}

func TestChangingAndResettingAPassword(t *testing.T) {
	const account, firefox = "/settings/account", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
	ada := newSite(t).signedIn()
	laptop := ada.asGuest()
	laptop.signInAs("ada", password, "User-Agent", firefox).leadsTo("/")
	change := func(current, next string) reply {
		return ada.submit(account, account+"/password", url.Values{"current": {current}, "password": {next}})
	}
	change("a wrong guess", "another password").is(422, "Current password is wrong", "Firefox on Linux").lacks("another password")
	change(password, "short").is(422, "New password must have")
	laptop.get("/").is(200)
	change(password, "another password").leadsTo(account)
	ada.get(account).is(200, "This browser").lacks("Firefox")
	laptop.signInAs("ada", password).is(422)

	token := ada.as("grace", auth.Admin).submit("/", "/settings/people/ada/reset", url.Values{}).is(200, "Password reset").find(linkPattern)
	ada.signInAs("ada", "another password").is(422)
	ada.joinWith(token, password).leadsTo("/")
}

func TestPeopleEndOnlyTheirOwnSignInsAndTokens(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	grace, alan := ada.as("grace", auth.Builder), ada.as("alan", auth.Builder)
	token := grace.bearer("laptop")
	revoke := grace.get("/settings/tokens").find(`action="([^"]+/revoke)"`)
	end := "/settings/account/sign-ins/" + grace.actor().SessionID + "/end"

	alan.get("/settings/tokens").is(200, "No tokens yet").lacks("ROTE_ADMIN_TOKEN")
	alan.submit("/", "/settings/tokens", url.Values{"name": {"mine"}, "role": {"admin"}}).is(422, "cannot be more than your own")
	alan.submit("/", revoke, url.Values{}).is(404)
	alan.submit("/", end, url.Values{})
	grace.api("GET", "/runs", "", token...).is(200)
	grace.submit("/", end, url.Values{}).is(303)
	grace.get("/").leadsTo("/sign-in")
	ada.submit("/", revoke, url.Values{}).is(303)
	grace.api("GET", "/runs", "", token...).is(401)
}

func TestDisablingEndsSignInsTokensAndStreams(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	grace := ada.asGuest()
	grace.joinWith(ada.api("POST", "/people", `{"name": "grace", "role": "builder"}`).is(201).find(linkPattern), password).leadsTo("/")
	token, page := grace.bearer("laptop"), "/runs/"+ada.addRun(shop, "Export").ID
	stream := grace.open("GET", page+"/stream", "")
	defer stream.Body.Close()
	waited := make(chan reply)
	go func() { waited <- grace.api("GET", page+"?wait=60", "", token...) }()

	ada.submit("/", "/settings/people/grace/disable", url.Values{}).leadsTo("/settings/people/grace")
	must(io.ReadAll(stream.Body))
	(<-waited).is(401, "revoked")
	grace.signInAs("grace", password).is(422, "disabled")
	ada.api("POST", "/people/grace/reset", "").is(409, "is disabled")

	ada.api("PUT", "/people/grace", `{"disabled": false, "role": "viewer"}`).is(200, `"status":"active"`, `"role":"viewer"`).lacks("argon2")
	grace.get("/").leadsTo("/sign-in")
	grace.api("GET", "/runs", "", token...).is(401)
	grace.signInAs("grace", password).leadsTo("/")
}

func TestPeopleThroughTheAPI(t *testing.T) {
	s := newSite(t).as("ada", auth.Admin)
	s.api("POST", "/people", `{"name": "grace"}`).is(422, `"field":"role"`)
	token := s.api("POST", "/people", `{"name": "grace", "role": "admin"}`).is(201).find(linkPattern)
	s.api("GET", "/people?limit=1", "").is(200, `"next":"ada"`)
	s.api("GET", "/people?after=ada", "").is(200, `"status":"invited"`).lacks(token)
	s.api("PUT", "/people/ada", `{}`).is(422, "is missing")
	s.api("PUT", "/people/ada", `{"disabled": true}`).is(409, "last admin")
	s.api("DELETE", "/people/grace", "").is(204)
	s.get("/join?token=" + token).is(403)
	s.api("PUT", "/people/grace", `{"role": "viewer"}`).is(404)
}
