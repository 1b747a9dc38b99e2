package browser

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"rote/internal/engine/guard"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// visit is a page that is open on a small site. Its hook refuses an address with "refused" in it, passes one with "read", and takes
// any other that is not a GET, or that has "write" in it, for a write.
type visit struct {
	*Page
	t    *testing.T
	site *httptest.Server

	mu      sync.Mutex
	asked   []observed.Request
	arrived []string
}

// overBoth runs a test over http and over HTTP/2 with TLS. Each call of open gives a fresh context on a site with these routes.
func overBoth(t *testing.T, test func(t *testing.T, open func(routes) *visit)) {
	allowed, err := guard.New([]string{"127.0.0.1"})
	if err != nil {
		t.Fatal(err)
	}
	b, err := Start(t.Context(), Options{
		Executable: os.Getenv("ROTE_CHROMIUM"), Flags: []string{"--ignore-certificate-errors"}, Guard: allowed, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	for _, scheme := range []string{"http", "https"} {
		t.Run(scheme, func(t *testing.T) {
			test(t, func(served routes) *visit { return newVisit(t, b, scheme, served) })
		})
	}
}

// routes are handlers by path. Any other path is an empty page.
type routes map[string]http.HandlerFunc

func serve(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

func newVisit(t *testing.T, b *Browser, scheme string, served routes) *visit {
	v := &visit{t: t}
	v.site = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		v.note(r.Method + " " + r.URL.Path)
		handler := served[r.URL.Path]
		if handler == nil {
			handler = serve("text/html", "<!doctype html><body>")
		}
		handler(w, r)
	}))
	if v.site.EnableHTTP2 = scheme == "https"; v.site.EnableHTTP2 {
		v.site.StartTLS()
	} else {
		v.site.Start()
	}
	t.Cleanup(v.site.Close)
	var err error
	if v.Page, err = b.NewPage(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.Close)
	v.Monitor.SetHooks(Hooks{Allow: v.allow})
	v.load("/")
	return v
}

func (v *visit) note(arrival string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.arrived = append(v.arrived, arrival)
}

func (v *visit) allow(r observed.Request) observed.Permit {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.asked = append(v.asked, r)
	words := r.URL
	if r.Kind == observed.Socket {
		words = pairs(r.Body)
	}
	switch {
	case strings.Contains(words, "refused"):
		return observed.Refuse
	case strings.Contains(words, "write"), r.Method != http.MethodGet && !strings.Contains(words, "read"):
		return observed.Write
	}
	return observed.Pass
}

func (v *visit) load(path string) {
	v.t.Helper()
	if err := v.Navigate(v.t.Context(), v.site.URL+path); err != nil {
		v.t.Fatal(err)
	}
	v.until("the page to load", func() bool {
		page, err := v.Screen.Snapshot(v.t.Context(), nil)
		return err == nil && page.Ready && page.URL == v.site.URL+path
	})
}

// run runs the body of an async function in the page's own world, and returns its result as text.
func (v *visit) run(script string) string {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	result, err := outcome[string](ctx, send(v.Tabs.tab().session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: "(async () => {" + script + "})().then(String)", AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true),
	}))
	if err != nil {
		v.t.Fatalf("%s: %v", script, err)
	}
	return result
}

const patience = 30 * time.Second

func (v *visit) until(what string, done func() bool) {
	v.t.Helper()
	for deadline := time.Now().Add(patience); !done(); {
		if err := v.Pause(v.t.Context(), 10*time.Millisecond); err != nil || time.Now().After(deadline) {
			v.t.Fatalf("waited in vain for %s (%v); the site has %q", what, err, v.arrivals())
		}
	}
}

// logged waits for the first request to a path to be reported in some state.
func (v *visit) logged(path string, state func(observed.Request) bool) (found observed.Request) {
	v.t.Helper()
	v.until(path, func() bool {
		requests := v.Monitor.Since(0, nil).Requests
		i := slices.IndexFunc(requests, func(r observed.Request) bool { return skill.WithoutOrigin(observed.WithoutQuery(r.URL)) == path })
		if i >= 0 {
			found = requests[i]
		}
		return i >= 0 && state(found)
	})
	return found
}

func isAnswered(r observed.Request) bool { return r.Status >= 200 && r.Status/100 != 3 }
func isEnded(r observed.Request) bool    { return r.Ended }
func isHeld(r observed.Request) bool     { return r.Held }

func (v *visit) arrivals() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.arrived)
}

func (v *visit) questions() []observed.Request {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.asked)
}

func (v *visit) checkNothingRefusedArrived() {
	v.t.Helper()
	if arrived := v.arrivals(); strings.Contains(fmt.Sprint(arrived), "refused") {
		v.t.Errorf("the site has %q", arrived)
	}
}

// pairs writes fields as name=value, with @ before a file's name.
func pairs(fields []skill.Pair) string {
	var parts []string
	for _, pair := range fields {
		if pair.File {
			pair.Value = "@" + pair.Value
		}
		parts = append(parts, pair.Name+"="+pair.Value)
	}
	return strings.Join(parts, " ")
}
