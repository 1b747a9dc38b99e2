package web

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/audit"
)

// audited lists the audit log, oldest first, an entry a line.
func (s *site) audited(search string) (lines []string) {
	for _, e := range slices.Backward(must(s.DB.Audit.List(dbtest.Context(s.t), db.AuditFilter{Search: search})).Items) {
		lines = append(lines, strings.Join([]string{e.Actor, e.Action, string(e.Outcome), e.Object, e.Host, e.Detail}, "|"))
	}
	return lines
}

func TestTheAuditLogSaysWhoDidWhat(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	grace := ada.as("grace", auth.Builder)
	page := "/skills/" + must(ada.Library.RecordLog(dbtest.Context(t), shop, "Export", exportLog, "ada")).Skill.ID
	grace.submit("/", "/hosts/"+shop+"/secrets", url.Values{"name": {"pin"}, "value": {"quincetree"}}).is(303)
	grace.submit("/", "/hosts/"+shop+"/secrets", url.Values{"name": {"not a name"}, "value": {"quincetree"}}).is(422)
	grace.submit("/", page+"/deprecate", url.Values{}).is(403)
	grace.get(page).is(200)
	ada.api("DELETE", page, "")
	ada.submit("/", "/settings/people/grace/role", url.Values{"role": {"viewer"}}).is(303)
	ada.submit("/", "/settings/people/grace/role", url.Values{"role": {"viewer"}}).is(303)
	ada.asGuest().signInAs("quincetree", password).is(422)
	want := []string{
		"grace|Set secret|done|" + shop + "|" + shop + "|Named pin",
		"grace|Deprecate skill|refused|Export|" + shop + "|",
		"admin token|Deprecate skill|done|Export|" + shop + "|",
		"ada|Change role|done|grace||From builder to viewer",
		"|Sign in|refused|||Wrong name or password",
	}
	if got := ada.audited(""); !slices.Equal(got, want) {
		t.Errorf("the log is\n%s", strings.Join(got, "\n"))
	}
	ada.get("/settings/audit?q=EXPORT+grace&outcome=refused").is(200, "Deprecate skill", `href="`+page+`"`).lacks("admin token")

	ada.api("DELETE", "/hosts/"+shop, "").is(200)
	left := ada.audited("")
	if all := strings.Join(left, "\n"); len(left) != 6 || left[5] != "admin token|Forget host|done|||Skills removed: 1" || regexp.MustCompile(`shop|pin|Export`).MatchString(all) {
		t.Errorf("after the host was forgotten, the log is\n%s", all)
	}
}

func TestRepeatedRefusalsShareAnEntry(t *testing.T) {
	s := newSite(t)
	for range 5 {
		s.api("GET", "/runs", "", "Authorization", "Bearer rote_quincetree").is(401)
	}
	times, entries := 0, must(s.DB.Audit.List(dbtest.Context(t), db.AuditFilter{})).Items
	for _, entry := range entries {
		times += entry.Times
	}
	// A minute may have ended in between.
	if times != 5 || len(entries) > 2 || entries[0].Address != "127.0.0.1" {
		t.Errorf("the log is %+v", entries)
	}
}

func TestAChangeThatFailsIsUnfinished(t *testing.T) {
	s := newSite(t, func(d *Deps) { d.Hosts = nil })
	id := s.api("DELETE", "/hosts/"+shop, "").is(500).header.Get(requestIDHeader)
	if got := s.audited(id); len(got) != 1 || !strings.HasPrefix(got[0], "admin token|Forget host|unfinished") {
		t.Errorf("the log is %q", got)
	}
}

func TestTheAuditLogIsPaged(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	ada.get("/settings/audit").is(200, "Nothing has happened yet")
	for i := range 26 {
		check(ada.DB.Audit.Add(dbtest.Context(t), audit.Entry{Actor: "ada", Action: "Test", Outcome: audit.Done, Detail: fmt.Sprintf("<n%d>", i)}))
	}
	first := ada.get("/settings/audit?actor=ada").is(200, "&lt;n25&gt;").lacks("&lt;n0&gt;")
	ada.get(html.UnescapeString(first.find(`rel="next" href="([^"]+)"`))).is(200, "&lt;n0&gt;").lacks("Next page")
	ada.api("GET", "/audit?q=%25", "").is(200, `"items":[]`)
	ada.api("GET", "/audit?outcome=fine", "").is(422, "must be done")
}

func TestEveryRouteHasPlainWords(t *testing.T) {
	for want, r := range map[string]route{
		"Disable pack": {method: post, path: "/packs/:id/disable"}, "Add wording": {method: post, path: apiPrefix + "/skills/:id/wordings"},
		"Delete secret": {method: del, path: "/hosts/:host/secrets/:name"}, "View batch": {method: get, path: "/batches/:id"},
	} {
		if got := actionOf(r); got != want {
			t.Errorf("%s %s is %q", r.method, r.path, got)
		}
	}
	plain := regexp.MustCompile(`^[A-Z][A-Za-z' -]+$`)
	for _, r := range routes(newSite(t).Deps) {
		if words := actionOf(r); !onlyReads(r.method) && !plain.MatchString(words) {
			t.Errorf("%s %s is %q; give it words in actions", r.method, r.path, words)
		}
	}
}
