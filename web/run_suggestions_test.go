package web

import (
	"net/url"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/run"
)

// missedRun stores a run that found no skill, and has one suggestion.
func (s *site) missedRun(task, skillID string, call *run.KeptCall) string {
	r := s.addRun(shop, task)
	r.Call, r.SignIn, r.Failure = call, "clerk", run.Fail(run.NoSkill, "Teach it.")
	r.Failure.Suggestions = []run.Suggestion{{ID: skillID, Task: `Refund order "…"`}}
	s.endRun(r, run.Failed)
	return r.ID
}

func TestASuggestionIsAFormThatAPersonSends(t *testing.T) {
	s := newSite(t).signedIn()
	id, other := s.record(`Refund order "1042"`, refundLog), s.record(`Ship order "1042"`, refundLog)
	missed := s.missedRun("Pay back <b>order</b> 2210", id, &run.KeptCall{Rehearse: true})
	page := "/runs/" + missed
	s.api("GET", page, "").is(200, `"suggestions":[{"id":"`+id+`","task":"Refund order \"…\""}]`)
	s.get(page).is(200, "Did you mean", `value="2210"`, "Rehearse this skill", `value="http://`+shop+`/orders"`).lacks("<b>")

	s.submit(page, page+"/suggestions/"+id, url.Values{"inputs.order": {""}}).is(422, "Order is empty")
	s.submit(page, page+"/suggestions/"+other, url.Values{"inputs.order": {"7"}}).is(404)
	form := url.Values{"inputs.order": {"7"}, "once": {"a"}}
	started := s.submit(page, page+"/suggestions/"+id, form).is(303).header.Get("Location")
	s.post(page+"/suggestions/"+id, form).leadsTo(started)
	picked := must(s.Runner.Get(dbtest.Context(t), strings.TrimPrefix(started, "/runs/")))
	if picked.Task != `Refund order "7"` || !picked.IsRehearsal() || picked.SignIn != "clerk" {
		t.Errorf("the run is %+v, with %+v", picked, picked.Call)
	}

	s.api("DELETE", "/skills/"+id, "").is(200)
	s.get(page).is(200).lacks("Did you mean")
}

func TestARunOffersItsWordsUntilTheyAreKept(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.record(`Refund order "1042"`, refundLog)
	r := s.addRun(shop, `Refund order "7"`)
	r.NewWording = &run.NewWording{SkillID: id, Task: "Pay back {{input:order}}"}
	s.endRun(r, run.Succeeded)
	page := "/runs/" + r.ID
	s.get(page).is(200, "Keep these words", `value="Pay back {{input:order}}"`)
	s.submit(page, page+"/wording", url.Values{"task": {"Pay back {{input:sum}}"}}).is(422, "this skill takes order", `value="Pay back {{input:sum}}"`)
	for range 2 {
		s.submit(page, page+"/wording", url.Values{"task": {r.NewWording.Task}}).leadsTo("/skills/" + id)
	}
	s.api("POST", "/skills/find", `{"host": "`+shop+`", "task": "Pay back 8"}`).is(200, id)
	s.get(page).is(200).lacks("Keep these words")
	s.submit(page, "/runs/"+s.missedRun("Other", id, nil)+"/wording", url.Values{"task": {"Other"}}).is(404)
}
