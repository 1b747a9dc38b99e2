package web

import (
	"net/url"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/scope"
)

func TestAnAdminKeepsTheAllowedHosts(t *testing.T) {
	s := newSite(t, func(d *Deps) { d.AllowHosts = []string{"fixed.test"} }).signedIn()
	allow := func(entry string) reply {
		return s.submit("/settings", "/settings/allowed-hosts", url.Values{"entry": {entry}})
	}
	allow(" http://Wiki.test:8080/home ").leadsTo("/settings")
	allow("wiki.test:8080").is(422, "is allowed already")
	allow("a.test,b.test").is(422, "must be one host", `value="a.test,b.test"`)
	remove := s.get("/settings").is(200, "fixed.test", "wiki.test:8080").find(`(/settings/allowed-hosts/\w+/delete)`)
	s.submit("/settings", remove, url.Values{}).leadsTo("/settings")
	s.get("/settings").is(200, "fixed.test").lacks("wiki.test")
	s.get("/settings/audit").is(200, "Allow host", "Remove allowed host", "wiki.test:8080")
}

func TestDisablingAPersonStopsTheWorkThatTheyLeft(t *testing.T) {
	s, ctx := newSite(t).signedIn(), dbtest.Context(t)
	must(s.Auth.Invite(ctx, "bea", "builder"))
	must(s.Auth.Invite(ctx, "cy", "builder"))
	bea := must(s.Auth.Person(ctx, "bea")).ID
	bot := must(s.Auth.ByToken(ctx, must(s.Auth.CreateToken(ctx, "bot", "", auth.Actor{Role: auth.Builder, PersonID: bea}))))
	holders := map[string]scope.Holder{"bea": scope.Person(bea), "token bot": bot.Holder(), "cy": scope.Person(must(s.Auth.Person(ctx, "cy")).ID)}
	skill := must(s.Runner.Callable(ctx, s.record(`Refund order "1042"`, refundLog)))
	leave := func(by string) (batchID, runID string) {
		ctx := scope.With(ctx, scope.Scope{Holder: holders[by]})
		batch := must(s.Batches.Create(ctx, batches.Upload{SkillID: skill.ID, Content: []byte("Order\n1\n")}, by))
		check(s.Batches.Begin(ctx, batch.ID, by))
		return batch.ID, must(s.Runner.Submit(ctx, must(skill.Call([]string{"7"}, run.Request{})), by, "")).ID
	}
	left := map[string][2]string{}
	for _, by := range []string{"bea", "token bot", "cy"} {
		batchID, runID := leave(by)
		left[by] = [2]string{batchID, runID}
	}
	s.api("PUT", "/people/bea", `{"disabled": true}`).is(200)
	for by, ids := range left {
		b, r := must(s.Batches.Get(ctx, ids[0])), must(s.Runner.Get(ctx, ids[1]))
		if stops := by != "cy"; (b.Status == batch.Paused) != stops || (r.Status == run.Cancelled) != stops {
			t.Errorf("of %s, the batch is %s and the run %s", by, b.Status, r.Status)
		}
	}
	s.api("GET", "/runs/"+left["bea"][1], "").is(200, `"reason":"access_lost"`, "it was for bea, whose access has ended")
	s.api("POST", "/batches/"+left["bea"][0]+"/resume?wait=0", "").is(200, `"by":"admin token"`)
}
