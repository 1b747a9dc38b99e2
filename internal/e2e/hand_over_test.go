package e2e

import (
	"net/http"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestHandOver(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	teach := func(t *testing.T, site *Site, more ...skill.Step) run.Run {
		taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: append(Steps(Fill("#part", "bolt"), Click("button")), more...)})
		site.Change(nil)
		return taught
	}

	t.Run("a write is never repeated, and the next revision is the whole task", func(t *testing.T) {
		review := func(label string) Pages {
			return Pages{"POST /save": HTML(`<h1>Review</h1><a href=/>Start over</a><form method=post action=/finish><button>` + label + `</button></form>`)}
		}
		site := NewSite(t, page(addForm))
		site.Change(review("Approve"))
		teach(t, site, Click("button"))
		site.Change(review("Release"))
		model.plays(click(`link "Start over"`), fill(`textbox "Part"`, "nut"), click(`button "Add"`))
		rote.Fail(t, byAgent(site, `Add part "nut"`), run.AgentGaveUp)
		wantText(t, told(model.asked()[3]), "Already done", "Type “nut” into the “Part” field", "the site answered 200", "a write is never repeated")
		wantWrites(t, site, "/save part=nut")

		site.Change(review("Approve"))
		teach(t, site, Click("button"))
		site.Change(review("Release"))
		model.plays(click(`button "Release"`), finish(saved))
		if got := rote.Succeed(t, byAgent(site, `Add part "nut"`)); got.Via != run.ViaReplayAgent || got.Skill.Rev != 2 || len(stepsOf(t, rote, got)) != 3 {
			t.Errorf("via %s, skill %+v", got.Via, got.Skill)
		}
		rote.Succeed(t, run.Request{Task: `Add part "cog"`, Host: site.Host})
		wantWrites(t, site, "/save part=nut", "/finish", "/save part=cog", "/finish")
	})

	t.Run("a step whose write was accepted counts as done", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		teach(t, site)
		site.Change(Pages{"POST /save": Redirect("/queue"), "/queue": HTML(`<p role=status>Filed under Parts.</p>`)})
		model.plays(finish("Filed under Parts."))
		rote.Succeed(t, byAgent(site, `Add part "nut"`))
		if got := rote.Succeed(t, byAgent(site, `Add part "cog"`)); got.Via != run.ViaReplay || got.Skill.Rev != 2 {
			t.Errorf("via %s, skill %+v", got.Via, got.Skill)
		}
		wantWrites(t, site, "/save part=nut", "/save part=cog")
	})

	t.Run("what is not the skill's fault goes to no agent", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		teach(t, site)
		site.Change(Pages{"POST /save": Status(409, "<p role=alert>That part exists already.</p>")})
		if got := rote.Fail(t, byAgent(site, `Add part "nut"`), run.WriteRefused); got.ModelCalls != 0 || got.Skill.State != skill.Probation {
			t.Errorf("%d model calls, skill %+v", got.ModelCalls, got.Skill)
		}
	})

	t.Run("a quarantined skill's task goes straight to the agent", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		id := teach(t, site).Skill.ID
		Call[struct{}](t, rote.Client, http.MethodPost, "/skills/"+id+"/replays", args{"rev": 1, "ok": false})
		model.plays(addMoves...)
		if got := rote.Succeed(t, byAgent(site, `Add part "bolt"`)); got.Via != run.ViaAgent || *got.Skill != (run.SkillRef{ID: id, Rev: 1, State: skill.Quarantine}) {
			t.Errorf("via %s, skill %+v", got.Via, got.Skill)
		}
	})

	t.Run("replay takes over on a host that knows the task", func(t *testing.T) {
		depot := NewSite(t, page(addForm))
		id := teach(t, depot).Skill.ID
		portal := NewSite(t, page(`<a href=`+depot.URL+`>Depot</a>`))
		model.plays(click(`link "Depot"`))
		request := byAgent(portal, `Add part "nut"`)
		request.AllowHosts = []string{depot.Host}
		if got := rote.Succeed(t, request); got.ModelCalls != 1 || *got.Skill != (run.SkillRef{ID: id, Rev: 1, State: skill.Trusted}) {
			t.Errorf("%d model calls, skill %+v", got.ModelCalls, got.Skill)
		}
		portal.Change(Pages{"/": Redirect(depot.URL)})
		if got := rote.Succeed(t, byAgent(portal, `Add part "cog"`)); got.ModelCalls != 0 {
			t.Errorf("a start address that leads there took %d model calls", got.ModelCalls)
		}
		wantWrites(t, depot, "/save part=nut", "/save part=cog")
		Call[struct{}](t, rote.Client, http.MethodDelete, "/hosts/"+depot.Host, nil)
		if left := Call[host.Host](t, rote.Client, http.MethodGet, "/hosts/"+portal.Host, nil); left.Runs != 0 {
			t.Errorf("forgetting the skill's host left %d of the runs that used it", left.Runs)
		}
	})

	t.Run("the agent lists and deprecates only this host's skills", func(t *testing.T) {
		site, other := NewSite(t, page(addForm)), NewSite(t, page(addForm))
		own, foreign := teach(t, site).Skill.ID, teach(t, other).Skill.ID
		deprecate := func(id string) move {
			return move{tool: "deprecate_skill", args: args{"id": id, "reason": "Obsolete."}}
		}
		model.plays(move{tool: "list_skills"}, deprecate(foreign), deprecate(own))
		rote.Fail(t, byAgent(site, "Retire old skills"), run.AgentGaveUp)
		wantText(t, told(model.asked()[1]), "1 skills:", own+" | Add part ‹Part› | probation", "input part: text\n saves something; starts at "+site.URL)
		for id, want := range map[string]bool{own: true, foreign: false} {
			if got := Call[skill.Skill](t, rote.Client, http.MethodGet, "/skills/"+id, nil); got.Deprecated != want {
				t.Errorf("%s: deprecated is %t", got.Host, got.Deprecated)
			}
		}
	})
}
