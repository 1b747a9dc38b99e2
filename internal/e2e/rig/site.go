package rig

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Pages maps a path, or "POST path", to its handler.
type Pages map[string]http.HandlerFunc

// Site is a small site on loopback that can change, and that logs the writes that reach it.
// A write to a path without a page is saved and redirects to /done, which confirms it.
type Site struct {
	URL string
	// Host is the site's name and port, as a skill has it.
	Host string

	mu     sync.Mutex
	pages  Pages
	writes []string
}

// NewSite serves pages until the test ends.
func NewSite(t testing.TB, pages Pages) *Site { return newSite(t, pages, httptest.NewServer) }

// NewTLSSite is NewSite over https, with a certificate that Chromium must be told to accept.
func NewTLSSite(t testing.TB, pages Pages) *Site { return newSite(t, pages, httptest.NewTLSServer) }

func newSite(t testing.TB, pages Pages, start func(http.Handler) *httptest.Server) *Site {
	s := &Site{pages: Pages{"/done": HTML(`<h1>Finished</h1><p role=status>The record was saved.</p>`)}}
	maps.Copy(s.pages, pages)
	server := start(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL, s.Host = server.URL, server.Listener.Addr().String()
	return s
}

// Change replaces some pages and empties the log of writes.
func (s *Site) Change(pages Pages) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.pages, pages)
	s.writes = nil
}

// Writes lists every write that arrived, saved or not, as "/path a=1&b=2" with the fields sorted and unescaped.
// Those to a path under /noise or /beacon are left out.
func (s *Site) Writes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.writes)
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, fallback := r.URL.Path, http.NotFound
	entry := ""
	if r.Method != http.MethodGet {
		key, fallback, entry = r.Method+" "+key, Redirect("/done"), strings.TrimSpace(key+" "+describeBody(r))
	}
	s.mu.Lock()
	if entry != "" && !strings.HasPrefix(entry, "/noise") && !strings.HasPrefix(entry, "/beacon") {
		s.writes = append(s.writes, entry)
	}
	page := s.pages[key]
	s.mu.Unlock()
	w.Header().Set("Cache-Control", "no-store")
	if page == nil {
		page = fallback
	}
	page(w, r)
}

func describeBody(r *http.Request) string {
	if !strings.Contains(r.Header.Get("Content-Type"), "form") {
		body, _ := io.ReadAll(r.Body) // a body that breaks off is logged as far as it came
		return string(body)
	}
	_ = r.ParseMultipartForm(1 << 20) // also parses a plain form
	fields := maps.Clone(r.PostForm)
	if r.MultipartForm != nil {
		for name, files := range r.MultipartForm.File {
			fields.Add(name, files[0].Filename+":"+string(Must(io.ReadAll(Must(files[0].Open())))))
		}
	}
	return Must(url.QueryUnescape(fields.Encode()))
}

// HTML answers with a page. In it, @OTHER@ is the same server under another site's name, for cross-origin frames.
func HTML(body string) http.HandlerFunc { return Status(http.StatusOK, body) }

// Status answers with a page and a status.
func Status(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		other := "http://"
		if r.TLS != nil {
			other = "https://"
		}
		other += strings.NewReplacer("127.0.0.1", "localhost", "localhost", "127.0.0.1").Replace(r.Host)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<!doctype html><html lang=en><title>Depot</title>"+strings.ReplaceAll(body, "@OTHER@", other))
	}
}

// Render answers with a page made from the request.
func Render(body func(*http.Request) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { HTML(body(r))(w, r) }
}

// Redirect answers 303.
func Redirect(path string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, path, http.StatusSeeOther) }
}

// Slow answers late, or not at all if the browser hangs up first.
func Slow(delay time.Duration, page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			page(w, r)
		case <-r.Context().Done():
		}
	}
}
