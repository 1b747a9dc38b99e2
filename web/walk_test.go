package web

import (
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rote/internal/access/auth"
)

// These are said here, and not read from the route table, so that loosening a route takes two edits.
var (
	openToGuests = []string{"/healthz", "/readyz", "/static/*", "/api/v1/openapi.json", "/setup", "/join", "/sign-in"}
	// ownAffairs are the only changes that a viewer makes.
	ownAffairs = regexp.MustCompile(`^/(sign-out|practice/|settings/(account|tokens))`)
	forAdmins  = regexp.MustCompile(`^(POST /hosts/:host/forget|DELETE /api/v1/hosts/:host|POST /skills/:id/deprecate|POST /settings/.*|` +
		`.*/(people|audit|webhooks|erasures?|hosts/:host/access)\b.*)$`)
)

// member is a person with a role, who can use both the pages and the API.
type member struct {
	*site
	role  auth.Role
	csrf  string
	token []string
}

func (s *site) member(name string, role auth.Role) member {
	person := s.as(name, role)
	return member{person, role, person.get("/settings/account").find(`name="csrf" value="(\w+)"`), person.bearer(name)}
}

// ask sends a request by the route's own door, with the same fields as JSON or as a form.
func (m member) ask(r route, path string, fields url.Values) reply {
	if r.access.door == bearer {
		var pairs []string
		for name := range fields {
			pairs = append(pairs, `"`+name+`": "`+strings.ReplaceAll(fields.Get(name), `"`, `\"`)+`"`)
		}
		return m.glance(r.method, path, "{"+strings.Join(pairs, ",")+"}", m.token...)
	}
	return m.glance(r.method, path, fields.Encode()+"&csrf="+m.csrf, "Content-Type", "application/x-www-form-urlencoded")
}

// glance is do, except that of a stream it reads only what comes first.
func (s *site) glance(method, path, body string, headers ...string) reply {
	response := s.open(method, path, body, headers...)
	defer response.Body.Close()
	got := reply{t: s.t, asked: method + " " + path, status: response.StatusCode, header: response.Header}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		first := make([]byte, 64<<10)
		n, _ := response.Body.Read(first) // a stream may end at once
		got.body = string(first[:n])
	} else {
		got.body = string(must(io.ReadAll(response.Body)))
	}
	return got
}

func TestEveryRouteAsAGuestAsEachRoleAndFromAnotherSite(t *testing.T) {
	guest := newSite(t)
	var members []member
	for _, role := range auth.Roles() {
		members = append(members, guest.member(string(role), role))
	}
	for _, r := range routes(guest.Deps) {
		checkDeclaredRole(t, r)
		checkCrossSite(members[len(members)-1], r, members[0].csrf)
		if slices.Contains(openToGuests, r.path) {
			continue
		}
		checkGuest(guest, r)
		for _, m := range members {
			if !m.role.Covers(r.access.role) {
				m.ask(r, r.example(), nil).is(403, "needs the role "+string(r.access.role))
			} else if r.path != "/sign-out" {
				got := m.ask(r, r.example(), nil).lacks("needs the role")
				if got.status == 401 || got.status == 500 || strings.HasPrefix(got.header.Get("Location"), "/sign-in") {
					t.Errorf("%s as %s: %d %.200s", got.asked, m.role, got.status, got.excerpt())
				}
			}
		}
	}
}

func checkDeclaredRole(t *testing.T, r route) {
	switch name := r.method + " " + r.path; {
	case ownAffairs.MatchString(r.path):
	case forAdmins.MatchString(name) && r.access.role != auth.Admin:
		t.Errorf("%s must be for admins", name)
	case r.access.role == auth.Viewer && !onlyReads(r.method) && !r.access.working:
		t.Errorf("%s lets a viewer change something; if it changes nothing, mark it unaudited", name)
	}
}

func checkGuest(guest *site, r route) {
	if r.access.door == bearer {
		guest.do(r.method, r.example(), "{}").is(401, `"detail"`).has("WWW-Authenticate", "Bearer")
		guest.do(r.method, r.example(), "{}", "Authorization", "Bearer not-"+adminToken).is(401)
		return
	}
	got := guest.do(r.method, r.example(), "", "Authorization", "Bearer "+adminToken).is(303)
	if to := got.header.Get("Location"); !strings.HasPrefix(to, "/sign-in") {
		guest.t.Errorf("%s leads a guest to %q", got.asked, to)
	}
}

// checkCrossSite sends what another site could make an admin's browser send.
func checkCrossSite(admin member, r route, anothersCSRF string) {
	path, own := r.example(), url.Values{"csrf": {admin.csrf}}
	switch {
	case r.access.door == bearer:
		admin.do(r.method, path, "{}", "Origin", "http://other.test").is(401).has("Access-Control-Allow-Origin", "")
	case !onlyReads(r.method):
		for _, from := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.test"}} {
			admin.post(path, own, from...).is(403, "another site")
		}
		if r.access.door != mount {
			admin.post(path, url.Values{"csrf": {anothersCSRF}}).is(403, "out of date")
			admin.post(path+"?"+own.Encode(), nil).is(403, "out of date")
		}
	}
}
