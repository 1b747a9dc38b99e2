package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/platform/llm/llmtest"
)

// scripted is a page whose one button runs a script, which can send(path, fields) and tell(text).
func scripted(label, onClick, more string) Pages {
	return page(`<p id=told role=status></p><button id=act>` + label + `</button><script>
		const send = (path, fields = {}) => fetch(path, {method: 'POST', body: new URLSearchParams(fields)});
		const tell = text => told.textContent = text;
		act.onclick = async () => {` + onClick + `};</script>` + more)
}

func TestWritesThatAreEasyToMiss(t *testing.T) {
	t.Parallel()
	with := func(pages Pages, path string, answer http.HandlerFunc) Pages {
		pages[path] = answer
		return pages
	}
	alerts := func(state string) Pages {
		return scripted("Help", "", `<label><input type=checkbox `+state+` onchange="send('/alerts')"> Alerts</label>`)
	}
	polled := func(label, fields string) Pages {
		return scripted(label, `await send('/noise/api', `+fields+`); await send('/kept'); tell('Archived')`, `<script>setInterval(() => send('/noise/api', {poll: 1}), 60)</script>`)
	}
	runCases(t, []pageCase{
		{
			name: "a timer sends what the click queued", task: "Post the letter", steps: Steps(Click("#act")),
			before: scripted("Post", `queued = true; tell('Letter posted')`, `<script>var queued; setInterval(() => queued && (queued = false, send('/post')), 100)</script>`),
			writes: []string{"/post"},
		},
		{
			name: "a box that was ticked in teaching saves by itself, and is refused", task: "Switch alerts on", steps: Steps(Check("input")),
			before: alerts("checked"), after: with(alerts(""), "POST /alerts", Status(500, "")),
			writes: []string{"/alerts"}, stops: run.WriteUnanswered,
		},
		{
			name: "a value makes the path look like a beacon's", task: `Shelve "atlas"`, again: `Shelve "analytics"`, steps: Steps(Fill("#name", "atlas"), Click("#act")),
			before: scripted("Shelve", `await send('/projects/' + document.querySelector('#name').value + '/shelve'); tell('Project shelved')`, field("Project", "name")),
			writes: []string{"/projects/analytics/shelve"},
		},
		{
			name: "real work at a path like a beacon's is refused", task: "Drop the chart", steps: Steps(Click("#act")),
			before: scripted("Drop", `tell('Chart dropped'); send('/analytics/charts/drop')`, ""), after: Pages{"POST /analytics/charts/drop": Status(500, "")},
			writes: []string{"/analytics/charts/drop"}, stops: run.WriteUnanswered,
		},
		{
			name: "polling on the same endpoint does not let a healed write through", task: "Archive it", steps: Steps(Click("#act")),
			before: polled("Archive", "{archive: 1}"), after: polled("Archive it", "{purge: 1}"), stops: run.WriteHeld,
		},
	})
}

func TestTheAgentCannotRepeatAWrite(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	pay := click(`button "Pay"`)
	for name, c := range map[string]struct {
		// script is taught ending in tell('Bill paid'), and replayed without it.
		script string
		want   []string
	}{
		"with a generated field":         {`await send('/pay', {reference: Math.random()});`, []string{"/pay"}},
		"that was not its step's first":  {`window.checked ??= await send('/check'); await send('/pay');`, []string{"/check", "/pay"}},
		"that its replay had not taught": {`if (location.search) await send('/extra'); await send('/pay');`, []string{"/extra", "/pay"}},
	} {
		t.Run(name, func(t *testing.T) {
			site := NewSite(t, scripted("Pay", c.script+`tell('Bill paid')`, ""))
			rote.Succeed(t, run.Request{Task: "Pay the bill", URL: site.URL, Steps: Steps(Click("#act"))})
			site.Change(scripted("Pay", c.script, ""))
			model.plays(pay)
			request := byAgent(site, "Pay the bill")
			request.URL += "?again"
			got := rote.Fail(t, request, run.AgentGaveUp)
			paths := site.Writes()
			for i := range paths {
				paths[i], _, _ = strings.Cut(paths[i], " ")
			}
			if !slices.Equal(paths, c.want) || len(got.Writes) != len(c.want) {
				t.Errorf("the site saw %q and the run lists %v, want %q", paths, got.Writes, c.want)
			}
		})
	}

	// A page that is busy when Rote looks at it does what a loaded machine does by chance: the write is held in the middle of the look.
	t.Run("and is told so, also if it was held while Rote looked at the page", func(t *testing.T) {
		const payLate = `await new Promise(r => setTimeout(r));
			for (const until = Date.now() + 400; Date.now() < until;);
			const pay = new XMLHttpRequest();
			pay.open('POST', '/pay', false);
			try { pay.send('bill=1') } catch {}`
		site := NewSite(t, scripted("Pay", payLate, ""))
		model.plays(pay, pay)
		rote.Fail(t, byAgent(site, "Pay the bill"), run.AgentGaveUp)
		wantText(t, told(model.asked()[2]), "a write is never repeated")
		if writes := site.Writes(); len(writes) != 1 {
			t.Errorf("the site saw %q", writes)
		}
	})

	t.Run("that led on to a missing page", func(t *testing.T) {
		site := NewSite(t, Pages{"/": HTML(form("<button>Pay</button>")), "POST /save": Redirect("/missing")})
		model.plays(pay, move{tool: "navigate", args: args{"url": "/"}}, pay)
		rote.Fail(t, byAgent(site, "Pay the bill"), run.AgentGaveUp)
		wantWrites(t, site, "/save")
	})
}

func TestAWriteThatLeavesDuringAHandOverIsListedAndNotRepeated(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	site := NewSite(t, scripted("Pay", `await send('/pay'); tell('Bill paid')`, ""))
	rote.Succeed(t, run.Request{Task: "Pay the bill", URL: site.URL, Steps: Steps(Click("#act"))})
	// The page holds its write back until the model has been asked, and the model answers once the write has arrived.
	asked := make(chan struct{})
	site.Change(scripted("Pay", `while (!(await fetch('/go')).ok) await new Promise(r => setTimeout(r, 50)); await send('/pay'); tell('Bill paid')`, ""))
	site.Change(Pages{"/go": func(w http.ResponseWriter, _ *http.Request) {
		select {
		case <-asked:
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	}})
	model.plays(click(`button "Pay"`))
	model.before = func(request llmtest.Request) {
		if request.Number == 1 {
			close(asked)
			for deadline := time.Now().Add(time.Minute); len(site.Writes()) == 0 && time.Now().Before(deadline); {
				time.Sleep(10 * time.Millisecond)
			}
		}
	}
	if got := rote.Fail(t, byAgent(site, "Pay the bill"), run.AgentGaveUp); len(got.Writes) != 1 {
		t.Errorf("the run lists %v\n%s", got.Writes, rote.Story(t, got))
	}
	wantWrites(t, site, "/pay")
}
