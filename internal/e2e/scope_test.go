package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/host"
	"rote/internal/model/people"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
)

func TestAQueuedRunHasTheAccessOfWhenItBegins(t *testing.T) {
	t.Parallel()
	server, site := Start(t, func(c *app.Config) { c.NoWorkers = true }), NewSite(t, page(addForm+`<input id="password" type="password" aria-label="Password">`))
	store := dbtest.Open(t, server.Config.DatabaseURL, server.Config.Key)
	Must(store.People.Add(t.Context(), people.Person{ID: "e", Name: "eve", Role: "builder"}))
	service, eve := Must(auth.New(store, "")), auth.Actor{PersonID: "e", Role: auth.Builder}

	// Each token queues a run that types its name, and a password.
	queued := map[string]run.Run{}
	for _, name := range []string{"kept", "left out", "revoked"} {
		steps := Steps(Fill("#part", name), Fill("#password", "quincetree"), Click("button"))
		body := Must(json.Marshal(run.Request{Task: `Add part "` + name + `" with "quincetree"`, URL: site.URL, Steps: steps}))
		request := Must(http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+"/api/v1/runs", strings.NewReader(string(body))))
		request.Header = http.Header{"Authorization": {"Bearer " + Must(service.CreateToken(t.Context(), name, "", eve))}, "Content-Type": {"application/json"}}
		var r run.Run
		Must(0, json.Unmarshal([]byte(readAll(Must(http.DefaultClient.Do(request)).Body)), &r)) //nolint:bodyclose // readAll does
		queued[name] = r
	}
	Must(0, pgtest.Execute(server.Config.DatabaseURL, `DELETE FROM api_tokens WHERE name = 'revoked'`))
	Must(service.CreateToken(t.Context(), "revoked", "", eve))
	access := host.Access{Restricted: true, Tokens: []string{"kept", "revoked"}}
	Call[host.Access](t, server.Client, http.MethodPut, "/hosts/"+skill.HostOf(site.URL)+"/access", access)

	config := server.Config
	config.NoWorkers = false
	defer Must(app.StartWorker(t.Context(), config)).Close()
	if r := ended(t, server, queued["kept"]); r.Status != run.Succeeded {
		t.Error(server.Story(t, r))
	}
	for name, why := range map[string]string{"left out": "no longer has access to its host", "revoked": "has ended"} {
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
