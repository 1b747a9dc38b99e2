package e2e

import (
	"net/http"
	"testing"

	"rote/handlers/api"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestPagesThatCannotTakeTheCallersValue(t *testing.T) {
	t.Parallel()
	entry := func(attributes string) string {
		return form("<label>Entry <input id=entry name=entry " + attributes + "></label><button id=save>Save</button>")
	}
	bad := func(name, attributes, taught, given string) pageCase {
		return pageCase{
			name: name, task: `Enter "` + taught + `"`, again: `Enter "` + given + `"`, steps: Steps(Fill("#entry", taught), Click("#save")),
			before: page(entry(attributes)), stops: run.ValueRejected,
		}
	}
	runCases(t, []pageCase{
		bad("a day that does not exist", "type=date", "2027-03-04", "2027-02-30"),
		bad("no colour", "type=color", "#112233", "reddish"),
		bad("past a range's end", "type=range max=60", "20", "75"),
		bad("no number", "type=number", "20", "many"),
		bad("nothing for a required field", "required", "bolt", ""),
		bad("a pattern keeps the button disabled", `pattern="[a-z]+" oninput="save.disabled = !validity.valid"`, "bolt", "B0LT"),
		bad("a date field that has stopped taking dates", "type=date", "2027-03-04", "2027-05-06").
			becomes(entry(`type=date onchange="value = ''"`)).stopsAs(run.ValueNotHeld),
	})
}

func TestAValueThatAScriptTurnsDownLeavesTheSkillInUse(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	for _, c := range []struct{ script, taught, unsuitable string }{
		{`oninput="if (/[a-z]/.test(value)) value = ''"`, "4.3.2027", "soon"},
		{`onblur="if (/[a-z]/.test(value)) value = ''"`, "4.3.2027", "soon"},
		{`onblur="if (/[a-z]/.test(value)) value = '1.1.2027'"`, "4.3.2027", "soon"},
		{`oninput="value = Math.min(value, 99)"`, "20", "250"},
		{`type=date onchange="if (valueAsDate?.getUTCDay() === 0) value = ''"`, "2027-03-04", "2027-03-07"},
	} {
		site := NewSite(t, page(form("<label>Entry <input id=entry name=entry "+c.script+"></label>"+field("Note", "note")+"<button id=save>Save</button>")))
		task := `Enter "` + c.taught + `"`
		rote.Succeed(t, run.Request{Task: task, URL: site.URL + "/", Steps: Steps(Fill("#entry", c.taught), Fill("#note", "by post"), Click("#save"))})
		site.Change(nil)
		got := rote.Run(t, run.Request{Task: `Enter "` + c.unsuitable + `"`, Host: site.Host, StepTimeoutMS: caseTimeoutMS})
		if got.Status != run.Failed || got.Skill.State != skill.Probation || len(site.Writes()) > 0 {
			t.Errorf("%s: the skill is in %s, and the site saw %q\n%s", c.script, got.Skill.State, site.Writes(), rote.Story(t, got))
		}
	}
}

func TestAnInputReachesTheSiteWhole(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site, taught := teachPart(t, rote)
	value := `"a" “b” 「c」 『d』 ＂e＂ «f» ` + site.URL + "/other"
	got := Call[run.Run](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/runs?wait=30", api.SkillRunRequest{
		Inputs: map[string]skill.InputValue{"part": skill.InputValue(value)},
	})
	if got.Status != run.Succeeded {
		t.Errorf("%s: %v", got.Status, got.Failure)
	}
	wantWrites(t, site, "/save part="+value)
}
