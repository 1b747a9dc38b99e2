package browser

import (
	"context"
	"errors"
	"net/http"
	"os"
	"slices"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const busyPage = `<body><a id=file href=/file download></a><script>
const post = path => fetch(path, {method: 'POST', keepalive: true}).then(r => r.text());
onpagehide = onvisibilitychange = onunload = () => { navigator.sendBeacon('/refused-beacon'); post('/refused-late') };
setInterval(() => post('/refused-often'), 400);
post('/refused-write');
open('/popup');
file.click();
const agreed = confirm('Sure?');
post('/query').then(answer => document.body.append([answer, agreed, document.cookie, sessionStorage.token].join(' ')));
</script>`

func TestAPageAsideOnlyReadsAndLeavesNoTrace(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{
			"/form": serve("text/html", busyPage), "/query": serve("text/plain", "found"), "/file": serve("text/csv", "a,b"),
			"/popup": serve("text/html", `<script>fetch('/refused-popup', {method: 'POST'}); onpagehide = () => navigator.sendBeacon('/refused-gone')</script>`),
		})
		v.Monitor.SetHooks(Hooks{Allow: v.allow, Answer: func(observed.Dialog) (bool, string) { return true, "" }})
		v.run(`document.cookie = 'user=kim'; sessionStorage.token = 't1'`)
		before, asked := v.Monitor.Now(), len(v.questions())
		for range 2 {
			shown := false
			isQuery := func(r observed.Request) bool { return skill.WithoutOrigin(observed.WithoutQuery(r.URL)) == "/query" }
			err := v.LoadAside(t.Context(), v.site.URL+"/form", isQuery, func(ctx context.Context, screen Screen) (err error) {
				shown, err = screen.ShowsText(ctx, "found false user=kim t1")
				return err
			})
			if err != nil || !shown {
				t.Fatalf("the page aside did not show its text: %v", err)
			}
		}
		files, _ := os.ReadDir(v.Monitor.folder)
		if v.Monitor.Now() != before || len(v.questions()) != asked || len(v.Tabs.list()) != 1 || v.URL() != v.site.URL+"/" || len(files) > 0 {
			t.Errorf("the run's page has done %+v, and has the files %v", v.Monitor.Since(before, nil), files)
		}
		v.run(`await fetch('/after', {method: 'POST'}); open('/own')`)
		v.until("the run's own new tab", func() bool { return v.Tabs.Follow(before) })
		v.checkNothingRefusedArrived()
		if !slices.Contains(v.arrivals(), "POST /after") {
			t.Errorf("the site has %q", v.arrivals())
		}
	})
}

func TestAnAddressThatGivesNoPageIsNotLookedAt(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{"/gone": http.NotFound, "/file": serve("application/zip", "PK")})
		for _, path := range []string{"/gone", "/file"} {
			err := v.LoadAside(t.Context(), v.site.URL+path, nil, func(context.Context, Screen) error { return nil })
			if !errors.Is(err, ErrNotLoaded) || v.Err() != nil {
				t.Errorf("%s: got %v, and the page has %v", path, err, v.Err())
			}
		}
	})
}
