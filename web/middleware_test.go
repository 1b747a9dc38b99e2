package web

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/static"
)

func TestTextThatCannotBeStoredIsRefused(t *testing.T) {
	s := newSite(t).signedIn()
	for _, bad := range []string{"%00", "%ff"} {
		s.get("/skills/a"+bad).is(400, "path must be UTF-8")
		s.get("/skills?q="+bad).is(400, "query must be UTF-8")
		s.api("GET", "/hosts?"+bad+"=a", "").is(400, "query must be UTF-8")
		s.submit("/", "/runs", url.Values{"task": {must(url.QueryUnescape(bad))}}).is(400, "form must be UTF-8")
	}
	s.get("/skills?q=%zz").is(400, "percent-encoded")
}

func TestBodyLimits(t *testing.T) {
	s := newSite(t).signedIn()
	padded := func(megabytes int) string { return strings.Repeat(" ", megabytes<<20) + "{}" }
	s.api("POST", "/skills", padded(1)).is(413, "larger than 1 MB")
	s.api("POST", "/runs", padded(15)).is(422, `"field":"task"`)
	s.api("POST", "/runs", padded(16)).is(413, "larger than 16 MB")
	s.submit("/", "/runs", url.Values{"task": {padded(1)}}).is(413, "larger than 1 MB")
}

func TestPagesSuitTheContentPolicy(t *testing.T) {
	s := newSite(t).signedIn()
	id, r := s.record(`Refund order "1042"`, refundLog), s.addRun(shop, "Export")
	inline := regexp.MustCompile(`<style|<script(?: defer)?>| style=| on[a-z]+=| hx-on|(?:src|href)="https?:`)
	for _, path := range []string{"/", "/skills", "/skills/" + id, "/hosts", "/hosts/" + shop, "/runs", "/runs/" + r.ID, "/settings", "/none"} {
		page := s.get(path).has("Content-Security-Policy", contentPolicy).has("X-Content-Type-Options", "nosniff").has("Cache-Control", "no-store")
		if found := inline.FindString(page.body); found != "" {
			t.Errorf("%s holds %q", path, found)
		}
	}
}

func TestStaticFiles(t *testing.T) {
	s := newSite(t)
	s.get(static.URL("htmx/htmx.min.js")).is(200, `version:"2.0.11"`).has("Cache-Control", "public, max-age=31536000, immutable")
	s.get("/static/js/app.js?v=old").is(200).has("Cache-Control", "no-store")
	s.get("/static/css").is(404)
	s.get("/static/static.go").is(404)
}

func TestErrorsSuitTheirReader(t *testing.T) {
	s := newSite(t).signedIn()
	s.api("GET", "/none", "").is(404, `"detail"`).has("Content-Type", "application/problem+json")
	s.api("PATCH", "/runs", "").is(405, `"detail"`)
	s.get("/skills/none").is(404, "There is no such skill.", "Sign out")
	s.get("/none").is(404, "nothing at this address", "Sign out")
	s.get("/skills/none", "HX-Request", "true").is(404, "There is no such skill.").has("HX-Retarget", "#alert").lacks("<html")
}

func TestInternalErrorsStayInTheLog(t *testing.T) {
	s := newSite(t, func(d *Deps) { d.Hosts = nil }).signedIn()
	s.get("/hosts").is(500, "Something went wrong").lacks("nil pointer")
	s.api("GET", "/hosts?q=quincetree", "").is(500, "internal error").lacks("nil pointer")
	if log := s.log.String(); !strings.Contains(log, "nil pointer") || strings.Contains(log, "quincetree") || strings.Contains(log, adminToken) {
		t.Errorf("the log is wrong:\n%s", log)
	}
}

func TestProbes(t *testing.T) {
	s := newSite(t)
	s.get("/healthz").is(200)
	s.do("HEAD", "/healthz", "").is(200)
	s.get("/readyz").is(503, "browser")
	closed := s.Deps
	closed.DB = dbtest.New(t)
	closed.DB.Close()
	recorder := httptest.NewRecorder()
	New(closed).ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/readyz", nil))
	reply{t, "GET /readyz", recorder.Code, recorder.Header(), recorder.Body.String()}.is(503, "database")
}
