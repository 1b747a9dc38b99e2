package e2e

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func crateForm(action string) http.HandlerFunc {
	return HTML(`<h1>Crates</h1><form method=post action=` + action + `><label>Part <input name=part></label> <label>Port <input name=port></label>
		<label for=size>Size</label><select id=size name=size><option value=s>Small<option value=l>Large</select>
		<label>PIN <input type=password name=pin></label> <button>Ship</button></form>`)
}

func TestALibraryWorksInAnotherInstallAndStaysCheckedWhenEdited(t *testing.T) {
	t.Parallel()
	first, second, site := Start(t), Start(t), NewSite(t, Pages{"/": crateForm("/ship")})
	secrets := map[string]string{"pin": "quincetree"}
	ships := func(task, want string) {
		t.Helper()
		site.Change(nil)
		ended := second.Succeed(t, run.Request{Task: task, Secrets: secrets})
		if !slices.Equal(site.Writes(), []string{want}) || ended.Skill.State != skill.Trusted {
			t.Fatalf("%s: the site saw %q, and the skill is %+v", task, site.Writes(), ended.Skill)
		}
	}
	first.Succeed(t, run.Request{Task: `Ship "bolt"`, URL: site.URL, Secrets: secrets, Steps: Steps(
		Fill("[name=part]", "bolt"), Fill("[name=port]", "Bergen"), Select("#size", "Large"), Fill("[name=pin]", "{{secret:pin}}"), Click("button"))})

	file := Call[json.RawMessage](t, first.Client, http.MethodGet, "/skills/export", nil)
	path := "/skills/" + Call[library.Imported](t, second.Client, http.MethodPost, "/skills/import", file).Items[0].ID
	if imported := Call[skill.Skill](t, second.Client, http.MethodGet, path, nil); imported.State != skill.Probation {
		t.Errorf("the import is %s", imported.State)
	}
	ships(`Ship "nut"`, "/ship part=nut&pin=quincetree&port=Bergen&size=l")

	Call[library.Rewritten](t, second.Client, http.MethodPost, path+"/revisions", library.Rewrite{
		Rev: 1, Task: new(`To "Bergen" ship "…"`), Steps: []skill.StepEdit{{From: new(1)}, {From: new(0)}, {From: new(2), Value: new("Small")}, {From: new(3)}, {From: new(4)}},
	})
	ships(`To "Oslo" ship "cog"`, "/ship part=cog&pin=quincetree&port=Oslo&size=s")

	// The edited revision still knows its write, so it does not send another.
	site.Change(Pages{"/": crateForm("/scrap")})
	second.Fail(t, run.Request{Task: `To "Oslo" ship "cog"`, Secrets: secrets}, run.WriteHeld)

	site.Change(Pages{"/": crateForm("/ship")})
	Call[library.Imported](t, second.Client, http.MethodPost, "/skills/import", json.RawMessage(`{"title": "Send \"bolt\"", "steps": [
		{"type": "navigate", "url": "`+site.URL+`"}, {"type": "change", "selectors": [["aria/Part"]], "value": "bolt"},
		{"type": "click", "selectors": [["aria/Size"]], "offsetX": 5, "offsetY": 5}, {"type": "change", "selectors": [["aria/Size"]], "value": "l"},
		{"type": "click", "selectors": [["aria/Ship"]], "offsetX": 5, "offsetY": 5}]}`))
	ships(`Send "nut"`, "/ship part=nut&pin=&port=&size=l")
	site.Change(Pages{"POST /ship": HTML(`<p role=alert>The crate could not be shipped.</p>`)})
	second.Fail(t, run.Request{Task: `Send "cog"`, StepTimeoutMS: 1000}, run.WriteRefused)
}
