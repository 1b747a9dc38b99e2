package search

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/engine/guard"
)

func TestFetch(t *testing.T) {
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a server that is not allowed was reached") }))
	defer private.Close()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/guide":
			w.Header().Set("Content-Type", "text/html; charset=koi8-r")
			must(io.WriteString(w, "<h1>\xe4\xc1</h1><p>Text"))
		case "/download":
			must(w.Write(zipOf("a.md", "A", "b.md", "B")))
		case "/away":
			http.Redirect(w, r, private.URL, http.StatusFound)
		case "/cut":
			w.Header().Set("Content-Length", "100")
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	host := site.Listener.Addr().String()
	index := New(Options{HTTP: must(guard.New([]string{host})).Client()})

	got := must(index.Fetch(dbtest.Context(t), " http://ada:notreal7@"+host+"/guide?access_token=notreal7notreal7#top "))
	if page := got.pages[0]; page.Title != "Да" || page.URL != site.URL+"/guide" || page.Path != host+"/guide" || strings.Contains(fmt.Sprint(got), "notreal7") {
		t.Errorf("got %+v", got)
	}
	if got := must(index.Fetch(dbtest.Context(t), site.URL+"/download")); len(got.pages) != 2 {
		t.Errorf("the zip gave %d pages", len(got.pages))
	}
	for address, want := range map[string]string{
		"guide.md": "must begin with http", site.URL + "/none": "answered 404", site.URL + "/cut": "broke off",
		private.URL: guard.Setting, site.URL + "/away": guard.Setting,
	} {
		if _, err := index.Fetch(dbtest.Context(t), address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}
