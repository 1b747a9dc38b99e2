package web

import (
	"encoding/json"
	"net/url"
	"path"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/db"
	"rote/db/dbtest"
	"rote/handlers/api"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// failRun ends a queued run as a replay that missed, and returns its page.
func (s *site) failRun(id string) string {
	s.endRunWith(id, run.Failed, run.Result{Failure: &run.Failure{Step: new(1), Reason: run.TargetNotFound, Message: "No such button."}})
	return "/runs/" + id
}

// claim returns what a worker would be given for the run on a page.
func (s *site) claim(page string) db.Claim {
	return must(s.DB.Runs.Claim(dbtest.Context(s.t), path.Base(page), 7))
}

func TestARehearsalIsTriedAgainAsARehearsal(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.record(`Refund order "1042"`, refundLog)
	for route, body := range map[string]string{
		"/runs":                   `{"task": "Refund order \"7\"", "rehearse": true}`,
		"/skills/" + id + "/runs": `{"inputs": {"order": "7"}, "rehearse": true}`,
	} {
		page := s.failRun(s.api("POST", route, body).is(202).id())
		s.get(page).is(200, "Rehearse it again").lacks("Coach it")
		s.submit(page, page+"/coach", url.Values{}).is(409, "was a rehearsal")
		if again := s.claim(s.submit(page, page+"/again", url.Values{}).location()); !again.Rehearse {
			t.Errorf("the retry of a rehearsal from %s would write", route)
		}
	}
}

func TestACallBySkillIsTriedAgainWithItsValuesAndOptions(t *testing.T) {
	const value = `"a" “b” 「c」 『d』 ＂e＂ «f» and http://` + shop + `/other`
	s := newSite(t).signedIn()
	id := s.record(`Refund order "1042"`, refundLog)
	body := must(json.Marshal(api.SkillRunRequest{
		Inputs: map[string]skill.InputValue{"1": value}, Fallback: run.FallbackCoach, AllowHosts: []string{"pay.test"}, Coach: true,
		SignIn: "desk", StepTimeoutMS: 900, Secrets: map[string]string{"pin": "quincetree"},
	}))
	page := s.failRun(s.api("POST", "/skills/"+id+"/runs", string(body)).is(202).id())
	s.api("POST", "/skills/"+id+"/revisions", `{"rev": 1, "task": "Pay back order \"…\""}`).is(200)

	got := s.claim(s.submit(page, page+"/again", url.Values{}).location()).Call
	want := run.Call{
		SkillCall: run.SkillCall{SkillID: id, Wording: `Pay back order "…"`, Inputs: []run.Input{{Name: "order", Value: value}}},
		Request: run.Request{
			Task: `Pay back order "` + value + `"`, Host: shop, Fallback: run.FallbackCoach, AllowHosts: []string{"pay.test"}, Coach: true,
			SignIn: "desk", StepTimeoutMS: 900,
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARetryAsksOnItsPageForTheSecretsThatItNeeds(t *testing.T) {
	s := newSite(t).signedIn()
	page := s.failRun(s.api("POST", "/runs", `{"task": "Unlock", "url": "http://`+shop+`/", "secrets": {"pin": "quincetree"}}`).is(202).id())
	s.submit(page, page+"/coach", url.Values{}).leadsTo(page + "/again?coach=1")
	s.get(page+"/again?coach=1").is(200, "The secret “pin”", `name="coach"`)
	s.submit(page, page+"/again", url.Values{"form": {"1"}}).is(422, "is needed again")
	next := s.submit(page, page+"/again", url.Values{"form": {"1"}, "coach": {"1"}, "secrets.pin": {"quincetree"}}).location()
	if again := s.claim(path.Dir(next)); again.Secrets["pin"] != "quincetree" || !again.Coach {
		t.Errorf("got %+v", again.Request)
	}
}

func TestAnAssistantRetriesOnceAndCannotAnswerForAWrite(t *testing.T) {
	s := newSite(t).signedIn()
	page, _ := s.missedRefund(run.WriteUnanswered, run.Write{Method: "POST", URL: "/notes"})
	a, id := s.assistant("Bearer "+adminToken), path.Base(page)
	a.call("retry_run", `{"id": "`+id+`", "landed": false}`).is(toolError, "landed")
	a.call("retry_run", `{"id": "`+id+`"}`).is(toolOK, "waits for a person")
	a.call("retry_run", `{"id": "`+id+`"}`).is(toolError, "waiting for a person to say")
	s.api("POST", page+"/retry", "").is(409, `"run_id":"`)
	s.api("GET", page+"/call", "").is(200, `"state":"in_doubt"`, `"url":"/notes"`)
}

func TestTheAPIRetriesACallAndTakesTheWordThatItWorked(t *testing.T) {
	s := newSite(t).signedIn()
	page, _ := s.missedRefund(run.TargetNotFound)
	s.api("POST", page+"/worked", "").is(409, "Only a run that made its last write")
	next := must(s.Runner.Get(dbtest.Context(t), s.api("POST", page+"/retry", "").is(202, `"call_number":2`).id()))
	next.Unconfirmed, next.Failure = true, run.Fail(run.EffectMissing, "No confirmation came.")
	next.Writes = []run.Write{{Method: "POST", URL: "/refund", Status: 200}}
	s.endRun(next, run.Failed)
	s.api("POST", page+"/worked", "").is(409, next.ID)
	s.api("POST", "/runs/"+next.ID+"/worked", "").is(200, `"status":"succeeded"`, `"failure":null`)
	s.api("POST", "/runs/"+next.ID+"/worked", "").is(409, "has done the call")
}

func TestARunWithNoKeptCallWritesOnlyIfItWasReal(t *testing.T) {
	s := newSite(t).signedIn()
	for kind, rehearses := range map[run.EventKind]bool{run.EventMiss: true, run.EventSkill: false} {
		r := s.addRun(shop, `Refund order "7"`)
		s.addEvents(r, run.Event{Kind: kind})
		page := s.failRun(r.ID)
		if again := s.claim(s.submit(page, page+"/again", url.Values{}).location()); again.Rehearse != rehearses {
			t.Errorf("after a %s event, rehearse is %t", kind, again.Rehearse)
		}
	}
}

func TestAKeyOfTheFirstReleaseStillFindsACallWithAnAddressInAValue(t *testing.T) {
	const value, start = "http://" + shop + "/orders/7", "http://" + shop + "/orders"
	s := newSite(t)
	id := s.record(`Refund order "1042"`, refundLog)
	s.api("POST", "/skills/"+id+"/revisions", `{"rev": 1, "start": "`+start+`"}`).is(200)
	// That release gave such a call its skill's start address, and then tied the key to it.
	request := run.Request{Task: `Refund order "` + value + `"`, Host: shop, URL: start}
	earlier := run.Run{ID: db.NewID(), Host: shop, Via: run.ViaReplay}
	must(s.DB.Runs.Add(dbtest.Context(t), db.NewRun{Run: earlier, Retry: must(s.DB.Runs.NewRetryKey("admin token", "k", request))}))

	s.api("POST", "/skills/"+id+"/runs", `{"inputs": {"order": "`+value+`"}}`, "Idempotency-Key", "k").is(202, earlier.ID)
}
