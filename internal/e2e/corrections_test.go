package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/agent"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// brief keeps short the waits that these tests mean to run out.
const brief = 600

func replayOn(site *Site, task string) run.Request {
	return run.Request{Task: task, Host: site.Host, StepTimeoutMS: brief}
}

func correct(t *testing.T, rote *Rote, failed run.Run, fix args) correction.Correction {
	t.Helper()
	return Call[struct{ Correction correction.Correction }](t, rote.Client, http.MethodPost, "/runs/"+failed.ID+"/feedback",
		args{"verdict": "incorrect", "corrections": fix}).Correction
}

func TestEachTypeOfCorrectionMendsItsOwnSkillAndAnother(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	shipping := func(options ...string) string {
		return form(partField + `<label>Shipping <select id=way name=way><option>Post` + repeated("<option>@", options...) + `</select></label>` + saveButton)
	}
	strip := func(live string) string {
		return partField + `<canvas id=save aria-label=Save role=button width=300 height=40></canvas>` +
			js(`save.onclick = e => { if (`+live+`) post('/save', part.value).then(() => say('Saved ' + part.value)) }`)
	}
	late := partField + js(`setTimeout(() => { note.insertAdjacentHTML('beforebegin', '`+saveButton+`');
		save.onclick = () => post('/save', part.value).then(() => say('Saved ' + part.value)) }, @)`)
	for _, c := range []struct {
		kind          correction.Type
		before, after string
		middle        []skill.Step
		fix           args
		sends         string
	}{
		{correction.TargetChange, partForm, form(partField + `<button name=go value=0>Not now</button><button name=go value=1>Let's go</button>`), nil,
			args{"corrected_target": args{"role": "button", "name": "Let's go"}}, "/save go=1&part=%s"},
		{correction.ParameterChange, shipping("Courier"), shipping("Van", "Bicycle"), Steps(Select("#way", "Courier")),
			args{"corrected_params": args{"value": "Van"}}, "/save part=%s&way=Van"},
		{correction.TimingAdjust, repeated(late, "0"), repeated(late, "2500"), nil, args{"wait_time": 20}, `/save "%s"`},
		{correction.CoordinatesAdjust, strip("true"), strip("e.offsetX > 250"), nil, args{"offset": args{"x": 900, "y": 0}}, `/save "%s"`},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			t.Parallel()
			site := NewSite(t, page(c.before))
			for _, task := range []string{`Add part "bolt"`, `Order the part "bolt"`} {
				rote.Succeed(t, run.Request{Task: task, URL: site.URL + "/", Steps: slices.Concat(Steps(Fill("#part", "bolt")), c.middle, Steps(Click("#save")))})
			}
			site.Change(page(c.after))
			failed := rote.Run(t, replayOn(site, `Add part "nut"`))
			if failed.Status != run.Failed {
				t.Fatalf("the changed page did not stop the replay:\n%s", rote.Story(t, failed))
			}
			fix := correct(t, rote, failed, c.fix)
			for _, task := range []string{`Add part "nut"`, `Order the part "cog"`} {
				if got := rote.Succeed(t, replayOn(site, task)); fix.Type != c.kind || !slices.Equal(got.Corrections, []string{fix.ID}) || got.Skill.Rev < 2 {
					t.Errorf("%s: a %s, applied %v, skill %+v", task, fix.Type, got.Corrections, got.Skill)
				}
			}
			if kept := rote.Succeed(t, replayOn(site, `Order the part "pin"`)); len(kept.Corrections) > 0 || kept.Skill.State != skill.Trusted {
				t.Errorf("the borrower did not keep the correction: applied %v, skill %+v", kept.Corrections, kept.Skill)
			}
			wantWrites(t, site, fmt.Sprintf(c.sends, "nut"), fmt.Sprintf(c.sends, "cog"), fmt.Sprintf(c.sends, "pin"))
			if counted := Call[pack.Correction](t, rote.Client, http.MethodGet, "/corrections/"+fix.ID, nil); counted.Applied != 2 || counted.Succeeded != 2 {
				t.Errorf("applied %d times, and worked %d", counted.Applied, counted.Succeeded)
			}
		})
	}
}

func TestACorrectionNeverMakesAWrongRunRight(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	rename := args{"corrected_target": args{"role": "button", "name": "Go"}}
	teach := func(t *testing.T, body string, steps ...skill.Step) *Site {
		site := NewSite(t, page(body))
		for _, task := range []string{`Add part "bolt"`, `Order the part "bolt"`} {
			rote.Succeed(t, run.Request{Task: task, URL: site.URL + "/", Steps: steps})
		}
		return site
	}

	t.Run("only the corrected skill may write elsewhere, and its outcome is still checked", func(t *testing.T) {
		t.Parallel()
		site := teach(t, partForm, Fill("#part", "bolt"), Click("#save"))
		moved := page(form(partField + `<button formaction=/elsewhere>Go</button>`))
		site.Change(moved)
		fix := correct(t, rote, rote.Fail(t, replayOn(site, `Add part "nut"`), run.TargetNotFound), rename)
		site.Change(Pages{"POST /elsewhere": HTML(`<p role=alert>That failed.</p>`)})
		rote.Fail(t, replayOn(site, `Add part "nut"`), run.WriteRefused)
		site.Change(Pages{"POST /elsewhere": Redirect("/done")})
		rote.Succeed(t, replayOn(site, `Add part "nut"`))
		rote.Succeed(t, replayOn(site, `Add part "pin"`))
		rote.Fail(t, replayOn(site, `Order the part "cog"`), run.WriteHeld)
		wantWrites(t, site, "/elsewhere part=nut", "/elsewhere part=pin")
		if counted := Call[pack.Correction](t, rote.Client, http.MethodGet, "/corrections/"+fix.ID, nil); counted.Applied != 2 || counted.Succeeded != 1 {
			t.Errorf("applied %d times, and worked %d", counted.Applied, counted.Succeeded)
		}
	})

	t.Run("it stays in its row, and is not tried when that is missing or ambiguous", func(t *testing.T) {
		t.Parallel()
		card := func(label string) string { return `<li><h3>@</h3>` + postButton(label, "part", "@") + `</li>` }
		site := teach(t, `<ul>`+repeated(card("Take"), "bolt", "nut", "cog")+`</ul>`, Click(`[value=bolt]`))
		site.Change(page(`<ul>` + repeated(card("Go"), "bolt", "nut", "cog") + repeated(card("Wait"), "cog") + `</ul>`))
		failed := rote.Fail(t, replayOn(site, `Add part "nut"`), run.TargetNotFound)
		if first := failed.Failure.Candidates[0]; first.Target.Name != "Go" || first.Box == nil {
			t.Errorf("the first candidate is %+v", first)
		}
		correct(t, rote, failed, rename)
		rote.Fail(t, replayOn(site, `Order the part "pin"`), run.ValueNotOnPage)
		rote.Succeed(t, replayOn(site, `Add part "nut"`))
		rote.Fail(t, replayOn(site, `Order the part "cog"`), run.TargetNotFound)
		wantWrites(t, site, "/save part=nut")
	})
}

func TestTheAgentIsToldTheFewCorrectionsOfItsPage(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	site := NewSite(t, page(form(partField+`<button>Go</button>`)))
	add := func(from, to string) {
		Call[correction.Correction](t, rote.Client, http.MethodPost, "/corrections", args{
			"host": site.Host, "action_type": "click", "original_target": args{"role": "button", "name": from}, "corrected_target": args{"role": "button", "name": to},
		})
	}
	add("Cancel", "Leave it")
	for i := range 30 {
		add(fmt.Sprint("Save number ", i), "Go")
	}
	model.plays(fill(`textbox "Part"`, "nut"), click(`button "Go"`), finish(saved))
	got := rote.Succeed(t, byAgent(site, `Add part "nut"`))
	_, hints, _ := strings.Cut(model.asked()[0].Last().Content, "</page>")
	if wantText(t, hints, "“Save number 29” button → the “Go” button"); strings.Contains(hints, "Leave it") || len(hints) > agent.MaxHintBytes || len(got.Corrections) != 1 {
		t.Errorf("followed %v, and was told:%s", got.Corrections, hints)
	}
}
