package browser

import (
	"cmp"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"rote/internal/engine/observed"
)

// inPieces answers without saying how long the answer is, and forbids storing it, which keeps Chromium from reading it for an idle page.
func inPieces(contentType string, pieces ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-store")
		for _, piece := range pieces {
			_, _ = io.WriteString(w, piece)
			w.(http.Flusher).Flush()
		}
	}
}

func endless(contentType string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		inPieces(contentType, "first\n")(w, r)
		<-r.Context().Done()
	}
}

// slowly pauses for longer than the proxy gathers a text.
func slowly(w http.ResponseWriter, r *http.Request) {
	inPieces("text/plain", "No")(w, r)
	time.Sleep(answerGathering * 3 / 2)
	_, _ = io.WriteString(w, "pe")
}

func zipped(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Set-Cookie", "seen=yes")
	packed := gzip.NewWriter(w)
	defer packed.Close()
	_, _ = io.WriteString(packed, `{"ok":"ü"}`)
}

func answerWords(a *observed.Answer) string {
	switch {
	case a == nil:
		return "none"
	case a.Unread:
		return a.MediaType + " unread"
	}
	return a.MediaType + " " + cmp.Or(pairs(a.Fields), a.Text)
}

func TestAnAnswerIsReadBeforeItIsReported(t *testing.T) {
	const (
		ignores   = `return r.status`
		reads     = `return r.text()`
		firstOnly = `return new TextDecoder().decode((await r.body.getReader().read()).value)`
	)
	long := strings.Repeat("x", maxAnswerBytes+1)
	cases := []struct {
		method, path string
		handler      http.HandlerFunc
		// then is what the page does with the answer, and got is what comes of that.
		then, got, want string
	}{
		{"POST", "/ignored", inPieces("application/json", `{"ok":`, `false}`), ignores, "200", "application/json ok=false"},
		{"POST", "/zipped", zipped, `return await r.text() + document.cookie`, `{"ok":"ü"}seen=yes`, "application/json ok=ü"},
		{"POST", "/xml", serve("text/xml", `<r ok="0"/>`), ignores, "200", "text/xml r.@ok=0"},
		{"POST", "/mistyped", serve("text/html", `{"ok":0}`), ignores, "200", "text/html ok=0"},
		{"POST", "/text", serve("text/plain", "Nope"), ignores, "200", "text/plain Nope"},
		{"POST", "/read", inPieces("application/json", `[1,`, `2]`), reads, "[1,2]", "application/json []=1 []=2"},
		{"GET", "/write", serve("application/json", `{"gone":1}`), ignores, "200", "application/json gone=1"},
		{"GET", "/plain", serve("application/json", `{"a":1}`), reads, `{"a":1}`, "none"},
		{"DELETE", "/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }, ignores, "204", " "},
		{"POST", "/events", endless(eventStream), firstOnly, "first\n", "text/event-stream unread"},
		{"POST", "/lines", endless("application/x-ndjson"), firstOnly, "first\n", "application/x-ndjson unread"},
		{"POST", "/watch", endless("application/json"), firstOnly, "first\n", "application/json unread"},
		{"POST", "/slow", slowly, reads, "Nope", "text/plain Nope"},
		{"POST", "/huge", inPieces("application/json", long, "y"), `return (await r.text()).slice(2097151)`, "xxy", "application/json unread"},
		{"POST", "/file", inPieces("application/pdf", "%PDF"), reads, "%PDF", "application/pdf unread"},
		{"POST", "/long", serve("application/json", long), `return (await r.text()).length`, "2097153", "application/json unread"},
		{"POST", "/leaves", inPieces("application/json", `{"ok":false}`), `location = '/next'; return 'left'`, "left", "application/json ok=false"},
	}
	served := routes{}
	for _, c := range cases {
		served[c.path] = c.handler
	}
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(served)
		for _, c := range cases {
			v.run(`window.got = fetch('` + c.path + `', {method: '` + c.method + `'}).then(async r => {` + c.then + `})`)
			if c.path == "/slow" {
				v.logged(c.path, isEnded) // on a busy machine it passes for a stream until then
			}
			if answer := answerWords(v.logged(c.path, isAnswered).Answer); answer != c.want {
				t.Errorf("%s: the answer is %q, want %q", c.path, answer, c.want)
			}
			if c.got == "left" {
				continue
			}
			if got := v.run(`return window.got`); got != c.got {
				t.Errorf("%s: the page got %q, want %q", c.path, got, c.got)
			}
		}
	})
}

func TestAnAnswerThatBreaksOffIsNotWhole(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		broken := make(chan struct{})
		v := open(routes{"/save": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "9000")
			inPieces("application/json", `{"ok":true,`, strings.Repeat(" ", 8000))(w, r)
			<-broken
			panic(http.ErrAbortHandler)
		}})
		v.run(`window.got = fetch('/save', {method: 'POST'}).then(r => r.text()).catch(() => 'failed')`)
		v.logged("/save", func(observed.Request) bool { return v.isTakingAnswer() })
		close(broken)
		r := v.logged("/save", isEnded)
		if got := v.run(`return window.got`); got != "failed" || r.Error == "" || r.Answer != nil && !r.Answer.Unread {
			t.Errorf("the page got %.20q, and the request is %+v with %q", got, r, answerWords(r.Answer))
		}
	})
}

// isTakingAnswer reports whether a write's answer has begun to arrive.
func (v *visit) isTakingAnswer() bool {
	v.Tabs.mu.Lock()
	defer v.Tabs.mu.Unlock()
	return v.Monitor.requests[len(v.Monitor.requests)-1].answer.status != 0
}

func TestReadAnswers(t *testing.T) {
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		record := serve("application/json", `{"id":7}`)
		v := open(routes{"/before": record, "/first": record, "/second": record, "/words": serve("text/plain", "x")})
		v.run(`await (await fetch('/before')).json()`)
		v.logged("/before", isEnded)
		since := v.Monitor.Now()
		v.run(`await (await fetch('/first', {method: 'POST'})).json(); await (await fetch('/words')).text();
			await new Promise(done => { const x = new XMLHttpRequest; x.open('GET', '/second'); x.onload = done; x.send() })`)
		v.logged("/second", isEnded)
		v.Monitor.ReadAnswers(t.Context(), since)
		for path, want := range map[string]string{"/before": "none", "/words": "none", "/second": "application/json id=7"} {
			if got := answerWords(v.logged(path, isEnded).Answer); got != want {
				t.Errorf("%s: got %q, want %q", path, got, want)
			}
		}
		first, next := v.logged("/first", isEnded), v.logged("/words", isEnded)
		if first.AnsweredAt <= first.At || next.At <= first.AnsweredAt {
			t.Errorf("a request at %d was answered at %d, and the next is at %d", first.At, first.AnsweredAt, next.At)
		}
	})
}
