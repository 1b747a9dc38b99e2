package e2e

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/host"
	"rote/internal/model/people"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/practice"
)

func TestAQueuedRunHasTheAccessOfWhenItBegins(t *testing.T) {
	t.Parallel()
	server, site := Start(t, func(c *app.Config) { c.NoWorkers = true }), NewSite(t, page(addForm+`<input id="password" type="password" aria-label="Password">`))
	store := dbtest.Open(t, server.Config.DatabaseURL, server.Config.Key)
	Must(store.People.Add(t.Context(), people.Person{ID: "e", Name: "eve", Role: "builder"}))
	service, eve := Must(auth.New(store, "")), auth.Actor{PersonID: "e", Role: auth.Builder}

	// Each token queues a run that types its name, and a password.
	queued := map[string]run.Run{}
	for _, name := range []string{"kept", "left out", "revoked", "lowered"} {
		steps := Steps(Fill("#part", name), Fill("#password", "quincetree"), Click("button"))
		request := run.Request{Task: `Add part "` + name + `" with "quincetree"`, URL: site.URL, Steps: steps}
		queued[name] = submitWith(t, server, Must(service.CreateToken(t.Context(), name, "", eve)), request)
	}
	Must(0, pgtest.Execute(server.Config.DatabaseURL, `DELETE FROM api_tokens WHERE name = 'revoked'; UPDATE api_tokens SET role = 'viewer' WHERE name = 'lowered'`))
	Must(service.CreateToken(t.Context(), "revoked", "", eve))
	access := host.Access{Restricted: true, Tokens: []string{"kept", "revoked", "lowered"}}
	Call[host.Access](t, server.Client, http.MethodPut, "/hosts/"+skill.HostOf(site.URL)+"/access", access)

	config := server.Config
	config.NoWorkers = false
	defer Must(app.StartWorker(t.Context(), config)).Close()
	if r := ended(t, server, queued["kept"]); r.Status != run.Succeeded {
		t.Error(server.Story(t, r))
	}
	for name, why := range map[string]string{"left out": "no longer has access to its host", "revoked": "has ended", "lowered": "only a viewer"} {
		r := ended(t, server, queued[name])
		if r.Status != run.Cancelled || !strings.Contains(r.Failure.Message, why) {
			t.Errorf("%s: %s", name, server.Story(t, r))
		}
		if strings.Contains(r.Task, "quincetree") {
			t.Errorf("%s: the task was %s, and is now %s", name, queued[name].Task, r.Task)
		}
	}
	if writes := site.Writes(); len(writes) != 1 || !strings.Contains(writes[0], "kept") {
		t.Errorf("the site got %v", writes)
	}
}

func TestAWaitingRunEndsWhenItsOwnerLosesAccess(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(addForm))
	taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/approval", args{"approve_writes": true})
	site.Change(nil)
	store := dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key)
	waitsAs := func(name string) run.Run {
		Must(store.People.Add(t.Context(), people.Person{ID: name, Name: name, Role: "builder"}))
		token := Must(Must(auth.New(store, "")).CreateToken(t.Context(), name, "", auth.Actor{PersonID: name, Role: auth.Builder}))
		r := submitWith(t, rote, token, run.Request{Task: `Add part "` + name + `"`, URL: site.URL})
		Call[run.ShownScene](t, rote.Client, http.MethodGet, "/runs/"+r.ID+"/scene?wait=60", nil)
		return r
	}
	endsAs := func(r run.Run, why string) {
		t.Helper()
		if r = ended(t, rote, r); r.Status != run.Cancelled || r.Failure.Reason != run.AccessLost || !strings.Contains(r.Failure.Message, why) {
			t.Error(rote.Story(t, r))
		}
	}
	approve := run.Move{Turn: 1, Kind: run.Approve}

	unanswered := waitsAs("eve")
	Call[people.Person](t, rote.Client, http.MethodPut, "/people/eve", args{"disabled": true})
	endsAs(unanswered, "token eve, whose access has ended")

	approved := waitsAs("fay")
	Call[people.Person](t, rote.Client, http.MethodPut, "/people/fay", args{"role": "viewer"})
	rote.Do(t, http.MethodPost, "/runs/"+approved.ID+"/moves", approve)
	endsAs(approved, "only a viewer")
	wantWrites(t, site)

	// A run that keeps its access goes on, once somebody knows that its skill is deprecated.
	kept := waitsAs("gus")
	Call[skill.Skill](t, rote.Client, http.MethodDelete, "/skills/"+taught.Skill.ID, nil)
	if scene := Call[run.ShownScene](t, rote.Client, http.MethodGet, "/runs/"+kept.ID+"/scene", nil); !scene.SkillDeprecated {
		t.Error("the scene does not say that its skill is deprecated")
	}
	Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+kept.ID+"/moves?wait=60", approve)
	if writes := site.Writes(); len(writes) != 1 || !strings.Contains(writes[0], "gus") {
		t.Errorf("the site got %v", writes)
	}
}

func TestOnlyARunThatNobodyHelpedCountsAsAReplay(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(addForm))
	taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	store := dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key)
	answers := func(request run.Request, need run.Need, move run.MoveKind) (total run.Tally) {
		id := sitAt(t, rote, request, need).run.ID
		if r := Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+id+"/moves?wait=60", run.Move{Turn: 1, Kind: move}); r.Status != run.Succeeded || r.Via != run.ViaReplay {
			t.Fatal(rote.Story(t, r))
		}
		for _, day := range Must(store.Runs.DailyTallies(dbtest.Context(t), 2)) {
			total.Runs, total.Replays = total.Runs+day.Runs, total.Replays+day.Replays
			total.Saved.DurationMS += day.Saved.DurationMS
		}
		return total
	}
	if total := answers(run.Request{Task: `Add part "nut"`, URL: site.URL, Coach: true}, run.NeedsReview, run.RunOn); total.Replays != 0 || total.Saved.DurationMS != 0 {
		t.Errorf("a coached run gives %+v", total)
	}
	Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/approval", args{"approve_writes": true})
	if total := answers(run.Request{Task: `Add part "cog"`, URL: site.URL}, run.NeedsConsent, run.Approve); total.Replays != 1 || total.Runs != 3 {
		t.Errorf("an approved write gives %+v", total)
	}
}

func submitWith(t *testing.T, rote *Rote, token string, asked run.Request) (r run.Run) {
	request := Must(http.NewRequestWithContext(t.Context(), http.MethodPost, rote.URL+"/api/v1/runs", bytes.NewReader(Must(json.Marshal(asked)))))
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	Must(0, json.Unmarshal([]byte(readAll(Must(http.DefaultClient.Do(request)).Body)), &r)) //nolint:bodyclose // readAll does
	return r
}

func TestAnOpenPageShowsNothingMoreOnceItsSignInHasEnded(t *testing.T) {
	t.Parallel()
	rote := Start(t, func(c *app.Config) { c.NoWorkers = true })
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.runs("Count the quinces", practice.URL)
	p.sees("Queued", "Count the quinces")

	Must(0, pgtest.Execute(rote.Config.DatabaseURL, `DELETE FROM sessions; NOTIFY `+db.AccessChannel))
	p.sees("You have been signed out")
	if p.shows("quinces") || p.shows("not answering") {
		t.Errorf("the page says: %s", p.text())
	}
	p.presses("Sign in")
	p.types("User name", "admin")
	p.types("Password", adminPassword)
	p.presses("Sign in")
	p.sees("Count the quinces")
}
