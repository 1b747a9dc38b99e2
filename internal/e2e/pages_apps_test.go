package e2e

import (
	"io"
	"net/http"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// TestPagesAsRealAppsBuildThem has one small page for each kind of fault that trying Rote on a real application showed.
func TestPagesAsRealAppsBuildThem(t *testing.T) {
	t.Parallel()
	script := func(source string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, source)
		}
	}
	const (
		mirror     = `part.oninput = () => copy.value = part.value`
		lazyPage   = `<form method=post action=/save><label>Part <input id=part></label><input type=hidden id=copy name=part><button>Add</button></form><script>import('/app.js')</script>`
		renameForm = `<form method=post action=/save><label>Name <input name=title></label><button>Rename</button></form>`
		dialog     = `<dialog id=box aria-label=Remove><form method=post action=/save><label>Name <input id=sure name=title></label><button id=go>Remove now</button></form></dialog>`
	)
	picker := func(title, value string) string {
		return `<div class=side><div class=picker role=combobox tabindex=0 onclick="this.nextSibling.hidden = false">` + title +
			`</div><form hidden method=post action=/save><button name=kind value=` + title + `>Apply</button></form><span>` + value + `</span></div>`
	}
	notes := &Buffer{}
	runCases(t, []pageCase{
		{
			name: "a script that arrives late gives the field its behaviour", task: `Add "bolt"`, again: `Add "nut"`,
			steps:  Steps(Fill("#part", "bolt"), Click("button")),
			before: Pages{"/": HTML(lazyPage), "/app.js": script(mirror)}, after: Pages{"/app.js": Slow(600*time.Millisecond, script(mirror))},
			writes: []string{"/save part=nut"},
		},
		{
			name: "a field does not heal out of a dialog that failed to open", task: `Remove "atlas"`,
			steps:  Steps(Click("#ask"), Fill("#sure", "atlas"), Press("Enter")),
			before: page(renameForm + `<button id=ask onclick=box.showModal()>Remove</button>` + dialog),
			after:  page(renameForm + `<button id=ask onclick="this.className = 'pressed'">Remove</button>` + dialog),
			stops:  run.TargetNotFound,
		},
		{
			name: "a list with no name is known by its own words, not by its value", task: "Apply the labels",
			steps:  Steps(Click(".side:first-of-type .picker"), Click(".side:first-of-type button")),
			before: page(picker("Labels", "No label") + picker("Projects", "No project")), after: page(picker("Projects", "Spring") + picker("Labels", "urgent")),
			writes: []string{"/save kind=Labels"},
		},
		{
			name: "a save by fetch is followed by a slow form that reloads the page", task: `Note "first"`, again: `Note "second"`,
			steps: Steps(Fill("#note", "first"), Click("button")),
			before: Pages{
				"/": Render(func(*http.Request) string {
					return notes.String() + `<label>Note <input id=note></label><form id=back method=post action=/reload></form><button onclick="` +
						`fetch('/note', {method: 'POST', body: new URLSearchParams({note: note.value})}).then(() => back.submit())">Send</button>`
				}),
				"POST /note": func(_ http.ResponseWriter, r *http.Request) {
					_, _ = io.WriteString(notes, "<p>"+r.FormValue("note")+"</p>")
				},
				"POST /reload": Redirect("/later"), "/later": Slow(400*time.Millisecond, Redirect("/")),
			},
			writes: []string{"/note note=second", "/reload"},
		},
		{
			name: "a shared worker's script is not waited for", task: `Add "bolt"`, again: `Add "nut"`,
			steps:  Steps(Fill("#part", "bolt"), Click("button")),
			before: Pages{"/": HTML(addForm + `<script>new SharedWorker('/worker.js')</script>`), "/worker.js": script("")},
			writes: []string{"/save part=nut"},
		},
	})
}
