package practice_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"rote/internal/practice"
)

// visitor is a browser without the drawing: it keeps cookies and follows redirects.
type visitor struct {
	t      *testing.T
	site   *practice.Site
	base   string
	origin string
	client *http.Client
}

type reply struct {
	t       *testing.T
	status  int
	address string // where the visitor ended up
	header  http.Header
	body    string
}

// atEachBase runs a test on a new site as Rote's browser reaches it, and again as a person does.
func atEachBase(t *testing.T, test func(*testing.T, visitor)) {
	for name, base := range map[string]string{"at the root": "", "under a path": "/practice"} {
		t.Run(name, func(t *testing.T) { test(t, visit(t, practice.New(), base)) })
	}
}

func visit(t *testing.T, site *practice.Site, base string) visitor {
	server := httptest.NewServer(site.Handler(base))
	t.Cleanup(server.Close)
	client := server.Client()
	client.Jar, _ = cookiejar.New(nil)
	return visitor{t, site, base, server.URL, client}
}

func (v visitor) get(path string) reply {
	v.t.Helper()
	return v.send(http.MethodGet, path, nil, nil)
}

func (v visitor) post(path string, form url.Values) reply {
	v.t.Helper()
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	return v.send(http.MethodPost, path, header, strings.NewReader(form.Encode()))
}

func (v visitor) signIn() reply {
	v.t.Helper()
	return v.post("/sign-in", url.Values{"user": {practice.User}, "password": {practice.Password}})
}

func (v visitor) send(method, path string, header http.Header, body io.Reader) reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.origin+v.base+path, body)
	if err != nil {
		v.t.Fatal(err)
	}
	if header != nil {
		request.Header = header
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	address, inside := strings.CutPrefix(response.Request.URL.String(), v.origin+v.base)
	if !inside {
		v.t.Fatalf("%s %s left the site for %s", method, path, address)
	}
	return reply{v.t, response.StatusCode, address, response.Header, string(text)}
}

func (r reply) is(status int, address string) reply {
	r.t.Helper()
	if r.status != status || r.address != address {
		r.t.Errorf("got %d at %s, want %d at %s", r.status, r.address, status, address)
	}
	return r
}

func (r reply) has(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Errorf("%s lacks %q", r.address, text)
		}
	}
	return r
}

func (r reply) lacks(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.body, text) {
			r.t.Errorf("%s has %q", r.address, text)
		}
	}
}
