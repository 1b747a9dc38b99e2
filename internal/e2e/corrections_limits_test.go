package e2e

import (
	"net/http"
	"slices"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestCorrectionsOnHarderPages(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	teach := func(t *testing.T, body string, steps ...skill.Step) *Site {
		site := NewSite(t, page(body))
		rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: steps})
		return site
	}
	offer := func(t *testing.T, site *Site, fix args) string {
		fix["host"] = site.Host
		return Call[correction.Correction](t, rote.Client, http.MethodPost, "/corrections", fix).ID
	}
	named := func(role, name string) args { return args{"role": role, "name": name} }

	t.Run("a target that loses the value's name stays in the value's row", func(t *testing.T) {
		t.Parallel()
		cards := func(label string) string {
			return `<ul>` + repeated(`<li><h3>@</h3>`+form(`<button id=b-@ name=part value=@>`+label+`</button>`), "bolt", "nut", "cog") + `</ul>`
		}
		site := teach(t, cards("Take @"), Click("#b-bolt"))
		site.Change(page(cards("Go")))
		offer(t, site, args{"original_target": named("button", "Take {{slot:1}}"), "corrected_target": "#b-nut"})
		site.Change(nil)
		rote.Fail(t, replayOn(site, `Add part "pin"`), run.ValueNotOnPage)
		rote.Succeed(t, replayOn(site, `Add part "nut"`))
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save part=nut", "/save part=cog")
	})

	t.Run("a target and a value are borrowed after a write, which is not repeated", func(t *testing.T) {
		t.Parallel()
		body := func(label, id, option string) string {
			return `<button id=start>Start</button>` + form(partField+`<label>`+label+` <select id=`+id+` name=`+id+`><option>Post<option>`+option+`</select></label>`+saveButton) +
				js(`start.onclick = () => post('/start', 1).then(() => say('Started'))`)
		}
		site := teach(t, body("Shipping", "way", "Courier"), Click("#start"), Fill("#part", "bolt"), Select("#way", "Courier"), Click("#save"))
		site.Change(page(body("Carrier", "by", "Van")))
		offer(t, site, args{"original_target": named("combobox", "Shipping"), "corrected_target": named("combobox", "Carrier")})
		offer(t, site, args{"original_target": named("combobox", "Shipping"), "original_params": args{"value": "Courier"}, "corrected_params": args{"value": "Van"}})
		if got := rote.Succeed(t, replayOn(site, `Add part "nut"`)); len(got.Corrections) != 2 {
			t.Errorf("applied %v", got.Corrections)
		}
		wantWrites(t, site, "/start 1", "/save by=Van&part=nut")
	})

	t.Run("a borrowed target gets time to become usable", func(t *testing.T) {
		t.Parallel()
		site := teach(t, partForm, Fill("#part", "bolt"), Click("#save"))
		site.Change(page(`<form method=post action=/save oninput="veil.hidden = false">` + partField + `<button>Go</button></form>
			<div id=veil role=dialog hidden style="position:fixed;inset:0;background:#fff">News <button onclick="veil.hidden = true">Close</button></div>`))
		offer(t, site, args{"original_target": named("button", "Save"), "corrected_target": named("button", "Go")})
		request := replayOn(site, `Add part "nut"`)
		request.StepTimeoutMS = 2 * brief
		rote.Succeed(t, request)
		wantWrites(t, site, "/save part=nut")
	})

	t.Run("a skill that was lent a correction keeps its own write when that is deleted", func(t *testing.T) {
		t.Parallel()
		body := func(label, path string) string {
			return partField + `<button id=save>` + label + `</button>` + js(`save.onclick = () => post('`+path+`', part.value).then(() => say('Saved'))`)
		}
		site := teach(t, body("Save", "/save"), Fill("#part", "bolt"), Click("#save"))
		site.Change(page(body("Go", "/elsewhere")))
		rote.Fail(t, replayOn(site, `Add part "nut"`), run.TargetNotFound)
		rote.Do(t, http.MethodDelete, "/corrections/"+offer(t, site, args{"original_target": named("button", "Save"), "corrected_target": named("button", "Go")}), nil)
		rote.Fail(t, replayOn(site, `Add part "nut"`), run.WriteHeld)
		wantWrites(t, site)
	})

	t.Run("a corrected step does not make a later one write a second time", func(t *testing.T) {
		t.Parallel()
		body := partField + saveButton + js(`save.onclick = () => post('/save', part.value).then(() => say('Saved'))`)
		site := teach(t, `<button id=look onclick="this.textContent = 'Looked'">Look</button>`+body, Fill("#part", "bolt"), Click("#look"), Click("#save"))
		site.Change(page(body))
		correct(t, rote, rote.Fail(t, replayOn(site, `Add part "nut"`), run.TargetNotFound), args{"corrected_target": named("button", "Save")})
		rote.Fail(t, replayOn(site, `Add part "nut"`), run.WriteHeld)
		wantWrites(t, site, `/save "nut"`)
	})

	t.Run("a coach's second thought replaces the first", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(page(form(partField + `<button type=button>Later</button><button>Go</button>`)))
		request := replayOn(site, `Add part "nut"`)
		request.Fallback = run.FallbackCoach
		sitAt(t, rote, request, run.NeedsHelp).points("Later", "").says(run.Approve).points("Go", "").says(run.Approve).ends(run.Succeeded)
		made := Call[paging.Page[pack.Correction]](t, rote.Client, http.MethodGet, "/corrections?host="+site.Host, nil).Items
		if len(made) != 2 || slices.ContainsFunc(made, func(c pack.Correction) bool {
			return c.OriginalTarget.Name != "Save" || (c.Succeeded == 1) != (c.CorrectedTarget.Name == "Go")
		}) {
			t.Errorf("captured %+v", made)
		}
	})

	t.Run("skipping a step that has never run is no success", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, page(partForm))
		Call[args](t, rote.Client, http.MethodPost, "/skills", args{"host": site.Host, "task": `Add part "bolt"`, "action_log": []args{
			{"tool": "BrowserType", "input": args{"selector": "#part", "text": "bolt"}}, {"tool": "BrowserClick", "input": args{"selector": "#save"}},
		}})
		request := run.Request{Task: `Add part "nut"`, URL: site.URL + "/", Coach: true}
		sitAt(t, rote, request, run.NeedsReview).says(run.Approve).says(run.Skip).ends(run.Cancelled)
		sitAt(t, rote, request, run.NeedsReview).says(run.Skip).says(run.TakeOver).expects(run.NeedsTeaching).says(run.Stop).ends(run.Cancelled)
	})

	t.Run("teaching takes no password in a prompt, and doubts a refusal", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, page(`<button id=lock onclick="prompt('Password?')">Unlock</button>`+partForm))
		site.Change(Pages{"POST /save": HTML(`<p role=alert>That failed.</p>` + form(`<input name=part aria-invalid=true>`))})
		s := sitAt(t, rote, run.Request{Task: "Save it", URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
		wantText(t, s.points("Unlock", "").enters("larch-wood").Problem, "looks like a secret")
		wantText(t, s.says(run.Dismiss).points("Save", "").says(run.Finish).expects(run.NeedsTeaching).Problem, "seemed to refuse")
		s.says(run.Stop)
	})
}
