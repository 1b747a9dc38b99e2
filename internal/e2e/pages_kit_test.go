package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// lesson begins a case that is taught on one page. The methods below each return a changed copy.
func lesson(name, task, body string, steps ...skill.Step) pageCase {
	return pageCase{name: name, task: task, before: page(body), steps: steps}
}

// serving adds a page to the site as it is taught.
func (c pageCase) serving(path string, handler http.HandlerFunc) pageCase {
	c.before = withPage(c.before, path, handler)
	return c
}

// changing replaces a page before the replay.
func (c pageCase) changing(path string, handler http.HandlerFunc) pageCase {
	c.after = withPage(c.after, path, handler)
	return c
}

func (c pageCase) becomes(body string) pageCase { return c.changing("/", HTML(body)) }

func (c pageCase) asked(task string) pageCase {
	c.again = task
	return c
}

func (c pageCase) sends(writes ...string) pageCase {
	c.writes = writes
	return c
}

func (c pageCase) reads(outputs string) pageCase {
	c.outputs = outputs
	return c
}

func (c pageCase) stopsAs(reason run.Reason) pageCase {
	c.stops = reason
	return c
}

func (c pageCase) revised() pageCase {
	c.rev = 2
	return c
}

func (c pageCase) overTLS() pageCase {
	c.tls = true
	return c
}

func withPage(pages Pages, path string, handler http.HandlerFunc) Pages {
	all := Pages{}
	maps.Copy(all, pages)
	all[path] = handler
	return all
}

// repeated writes a piece of a page once for each item, which stands in for every @.
func repeated(piece string, items ...string) string {
	var all strings.Builder
	for _, item := range items {
		all.WriteString(strings.ReplaceAll(piece, "@", item))
	}
	return all.String()
}

// postButton is a form of one button, which sends "/save name=value".
func postButton(label, name, value string) string {
	return form(fmt.Sprintf(`<button name=%s value="%s">%s</button>`, name, value, label))
}

// js is a script that can call post(path, value, method), which sends JSON, and say(text), which shows a status.
func js(code string) string {
	return `<p id=note role=status></p><script>
	var post = (path, value, method = 'POST') => fetch(path, {method, headers: {'Content-Type': 'application/json'}, body: JSON.stringify(value)});
	var say = text => { note.textContent = text };` + code + `</script>`
}

func answerJSON(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, body)
	}
}

func accepting(step skill.Step) skill.Step {
	step.Dialog = "accept"
	return step
}

const (
	saveButton = "<button id=save>Save</button>"
	// partWrite is what addPart sends when it is replayed on partForm.
	partWrite = "/save part=Washer"
)

var (
	partField = field("Part", "part")
	partForm  = form(partField + saveButton)
)

// addPart types a value into #part and presses #save. It is taught with a bolt and replayed with a washer.
func addPart(name, body string, frames ...string) pageCase {
	return lesson(name, `Add part "Bolt"`, body, Fill("#part", "Bolt", frames...), Click("#save", frames...)).asked(`Add part "Washer"`)
}
