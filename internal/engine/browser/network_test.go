package browser

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestEveryWayOfSendingIsAskedAbout(t *testing.T) {
	const post = `fetch(location.origin + path, {method: 'POST', body: '{"a":1}'}).catch(() => {})`
	ways := []struct {
		name, script string
		kind         observed.RequestKind
		body         string
	}{
		{"fetch", `fetch(path).catch(() => {})`, observed.Data, ""},
		{"xhr", `const x = new XMLHttpRequest; x.open('GET', path); x.send()`, observed.Data, ""},
		{"events", `new EventSource(path)`, observed.Beacon, ""},
		{"beacon", `navigator.sendBeacon(path, '{"a":1}')`, observed.Beacon, "a=1"},
		{"keepalive", `fetch(path, {method: 'POST', body: '{"a":1}', keepalive: true}).catch(() => {})`, observed.Data, "a=1"},
		{"worker", `new Worker('/worker.js').postMessage(path)`, observed.Data, "a=1"},
		{"nested", `new Worker('/outer.js').postMessage(path)`, observed.Data, "a=1"},
		{"shared", `new SharedWorker('/shared.js').port.postMessage(path)`, observed.Data, "a=1"},
		{"service", `navigator.serviceWorker.register('/worker.js'); (await navigator.serviceWorker.ready).active.postMessage(path)`, observed.Beacon, "a=1"},
	}
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{
			"/worker.js": serve("text/javascript", `onmessage = ({data: path}) => `+post),
			"/outer.js":  serve("text/javascript", `onmessage = e => new Worker('/worker.js').postMessage(e.data)`),
			"/shared.js": serve("text/javascript", `onconnect = e => e.ports[0].onmessage = ({data: path}) => `+post),
		})
		for _, way := range ways {
			v.run("const path = '/refused-" + way.name + "';" + way.script)
			held := v.logged("/refused-"+way.name, isHeld)
			v.run("const path = '/" + way.name + "';" + way.script)
			sent := v.logged("/"+way.name, isAnswered)
			if held.Permit != observed.Refuse || sent.Permit == observed.Refuse || sent.Kind != way.kind || pairs(sent.Body) != way.body || sent.Unread {
				t.Errorf("%s: held %+v, and sent %+v", way.name, held, sent)
			}
		}
		v.checkNothingRefusedArrived()
	})
}

func TestWhatAPageSendsAsItGoesIsAskedAbout(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(nil)
		v.run(`onpagehide = () => {
			navigator.sendBeacon('/refused-beacon', 'x');
			fetch('/refused-keepalive', {method: 'POST', keepalive: true});
			navigator.sendBeacon('/last', 'x');
		};
		document.body.innerHTML = '<a href=/next ping=/refused-ping>Next</a>';
		setTimeout(() => document.links[0].click())`)
		v.logged("/refused-beacon", isHeld)
		v.logged("/refused-keepalive", isHeld)
		v.logged("/last", isAnswered)
		v.checkNothingRefusedArrived()
	})
}

func TestNothingWaitsForABeaconOrAnAbortedRequest(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		hang := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
		v := open(routes{"/read": hang, "/events": hang, "/aborted": hang})
		v.run(`navigator.sendBeacon('/read', 'x'); new EventSource('/events');
		for (let i = 0; i < 20; i++) { const stop = new AbortController; fetch('/aborted', {signal: stop.signal}).catch(() => {}); stop.abort() }`)
		v.until("both to arrive", func() bool {
			return slices.Contains(v.arrivals(), "POST /read") && slices.Contains(v.arrivals(), "GET /events")
		})
		v.until("nothing to be in flight", func() bool { return len(v.Monitor.InFlight()) == 0 })
	})
}

func TestBodies(t *testing.T) {
	file := filepath.Join(t.TempDir(), "scan.pdf")
	if err := os.WriteFile(file, []byte("%PDF\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	const form = "tag=a f=@scan.pdf tag=b"
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{"/": serve("text/html", `<form method=post enctype=multipart/form-data action=/refused-form>
			<input name=tag value=a><input type=file name=f id=f><input name=tag value=b></form>`)})
		input, err := call(t.Context(), v.Tabs.tab().session, runtime.Evaluate, runtime.EvaluateParams{Expression: "f"})
		if err == nil {
			_, err = call(t.Context(), v.Tabs.tab().session, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{file}, ObjectID: input.Result.ObjectID})
		}
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range []struct {
			body, want string
			unread     bool
		}{
			{`undefined`, "", false},
			{`''`, "", false},
			{`new URLSearchParams('a=1&a=2')`, "a=1 a=2", false},
			{`new FormData(document.forms[0])`, form, false},
			{`f.files[0]`, "body=@", false},
			{`new Blob(['{"a":[1]}'], {type: 'application/json'})`, "a[]=1", false},
			{`JSON.stringify({a: 'x'.repeat(3e6), z: 1})`, "a=" + strings.Repeat("x", 3e6) + " z=1", false},
			{`new Blob(['a=1']).stream()`, "", true},
		} {
			path := fmt.Sprint("/refused-", i)
			v.run(`fetch('` + path + `', {method: 'POST', duplex: 'half', body: ` + c.body + `}).catch(() => {})`)
			if r := v.logged(path, isHeld); pairs(r.Body) != c.want || r.Unread != c.unread {
				t.Errorf("%s: got %.100q, and Unread is %v", c.body, pairs(r.Body), r.Unread)
			}
		}
		v.run(`document.forms[0].submit()`)
		if r := v.logged("/refused-form", isHeld); pairs(r.Body) != form || r.Unread {
			t.Errorf("the form has %q, and Unread is %v", pairs(r.Body), r.Unread)
		}
	})
}

func TestAFormIsReadInItsDocumentsEncoding(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{"/": serve("text/html", `<meta charset=Shift_JIS><form method=post action=/refused><input name=city></form>`)})
		v.run(`document.forms[0].city.value = '東京'`)
		v.run(`document.forms[0].submit()`)
		if got := pairs(v.logged("/refused", isHeld).Body); got != "city=東京" {
			t.Errorf("the form has %q", got)
		}
	})
}

func TestARedirectIsAskedAboutAsWhatItSends(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{
			"/moved":   http.RedirectHandler("/there", http.StatusTemporaryRedirect).ServeHTTP,
			"/there":   http.RedirectHandler("/result", http.StatusSeeOther).ServeHTTP,
			"/result":  serve("application/json", `{"ok":true}`),
			"/astray":  http.RedirectHandler("/refused", http.StatusPermanentRedirect).ServeHTTP,
			"/refused": serve("text/plain", ""),
		})
		v.run(`await fetch('/moved', {method: 'POST', body: '{"a":1}'})`)
		sent := v.logged("/moved", isAnswered)
		var asked []string
		for _, r := range v.questions() {
			if r.At == sent.At {
				asked = append(asked, fmt.Sprint(r.Method, " ", skill.WithoutOrigin(observed.WithoutQuery(r.URL)), " ", pairs(r.Body), " ", r.Redirected))
			}
		}
		if want := []string{"POST /moved a=1 false", "POST /there a=1 true", "GET /result  true"}; !slices.Equal(asked, want) {
			t.Errorf("the hook was asked %q", asked)
		}
		if !sent.Redirected || sent.Permit != observed.Write || pairs(sent.Answer.Fields) != "ok=true" {
			t.Errorf("the request is %+v", sent)
		}
		v.run(`await fetch('/astray', {method: 'POST', body: 'x'}).catch(() => {})`)
		if r := v.logged("/astray", isEnded); r.Held || r.Error == "" {
			t.Errorf("a write whose redirect was refused is %+v", r)
		}
		v.checkNothingRefusedArrived()
	})
}

func TestTeachingKnowsWhatATimerSent(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(nil)
		v.Tabs.Learn()
		v.run(`fetch('/now'); setTimeout(() => fetch('/later')); const id = setInterval(() => { clearInterval(id); fetch('/often') })`)
		for path, want := range map[string][2]bool{"/now": {false, false}, "/later": {true, false}, "/often": {true, true}} {
			if r := v.logged(path, isAnswered); [2]bool{r.FromTimer, r.Polling} != want {
				t.Errorf("%s: FromTimer is %v, and Polling is %v", path, r.FromTimer, r.Polling)
			}
		}
	})
}

func TestChatterDoesNotPushAWriteOutOfTheLog(t *testing.T) {
	m := &Monitor{tabs: &Tabs{}, underWay: map[string]*loggedRequest{}}
	add := func(kind observed.RequestKind, permit observed.Permit, size int) *loggedRequest {
		r := m.request(session{}, fmt.Sprint(m.now), "", kind, wireRequest{})
		r.decided, r.Permit, r.size = true, permit, size
		m.loggedBytes += size
		if kind != observed.Socket {
			m.end(r)
		}
		return r
	}
	write, load := add(observed.Data, observed.Write, 1), add(observed.Data, observed.Pass, 1)
	for range 2 * maxLogged {
		add(observed.Socket, observed.Pass, 1)
	}
	if m.requests[1] != load || len(m.underWay) > maxLogged {
		t.Errorf("messages pushed a load out, or %d are under way", len(m.underWay))
	}
	for range 200 {
		add(observed.Data, observed.Pass, 1<<20)
	}
	if m.requests[0] != write || m.loggedBytes > maxLoggedBytes+1<<20 {
		t.Errorf("loads pushed the write out, or the log has %d bytes", m.loggedBytes)
	}
}
