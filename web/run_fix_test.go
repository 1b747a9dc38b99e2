package web

import (
	"net/url"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// missedRefund stores a replay that missed its button, and returns its page and its skill's id.
func (s *site) missedRefund(reason run.Reason, writes ...run.Write) (page, skillID string) {
	r := s.addRun(shop, `Refund order "1042"`)
	r.Skill = &run.SkillRef{ID: s.record(r.Task, refundLog), Rev: 1}
	back := run.NewCandidate(&skill.Target{Role: "button", Name: "Send 1042 back"})
	back.Box = &run.Box{X: 0.25, Y: 0.5, Width: 0.1, Height: 0.05}
	r.Writes, r.Failure = writes, &run.Failure{Step: new(1), Reason: reason, Message: "No such button.", Candidates: []run.Candidate{back}}
	s.addEvents(r, run.Event{Kind: run.EventMiss, Step: new(1)})
	s.endRun(r, run.Failed)
	check(s.DB.Runs.AddFile(dbtest.Context(s.t), r.ID, run.File{Kind: run.Screenshot, Data: []byte("\x89PNG\r\n\x1a\n")}))
	return "/runs/" + r.ID, r.Skill.ID
}

func (s *site) queuedRuns() []run.Run {
	return must(s.Runner.List(dbtest.Context(s.t), db.RunFilter{Status: run.Queued})).Items
}

func TestOneClickFixesARunThatWroteNothingAndRunsItOnce(t *testing.T) {
	s := newSite(t).signedIn()
	page, skillID := s.missedRefund(run.TargetNotFound)
	s.get(page).is(200, "Fix it", "Coach it", `action="/chats/explain"`, `name="event" value="1"`)
	s.as("vic", auth.Viewer).get(page).is(200).lacks("Fix it", "Ask the copilot", `name="verdict"`)
	s.get(page+"/fix").is(200, "Fix step 2", `x="25.00%"`, "Send 1042 back", "runs again at once")
	s.submit(page, page+"/fix", url.Values{"candidate": {"1"}}).is(422, "not one of")

	next := s.submit(page, page+"/fix", url.Values{"candidate": {"0"}}).location()
	s.submit(page, page+"/fix", url.Values{"candidate": {"0"}}).leadsTo(next)
	if queued := s.queuedRuns(); len(queued) != 1 || "/runs/"+queued[0].ID != next {
		t.Errorf("led to %s, and queued %v", next, queued)
	}
	s.api("GET", "/skills/"+skillID, "").is(200, `"rev":2`, "Send {{slot:1}} back")
	s.get(page).is(200, "Open its correction")
}

func TestAFixAfterAWriteInDoubtAsksBeforeAnythingRuns(t *testing.T) {
	s := newSite(t).signedIn()
	page, _ := s.missedRefund(run.TargetNotFound, run.Write{Method: "POST", URL: "/notes", Status: 200})
	next := s.submit(page, page+"/fix", url.Values{"candidate": {"0"}}).location()
	s.get(next).is(200, "Did this write reach the site?", "POST /notes")
	s.get(next + "/coach").leadsTo(next)
	if queued := s.queuedRuns(); len(queued) != 0 {
		t.Fatalf("queued %v", queued)
	}
	s.submit(next, next+"/again", url.Values{"answer": {"not_landed"}}).leadsTo(next)
	s.submit(next, next+"/again", url.Values{"answer": {"landed"}}).leadsTo(next)
	s.get(next).is(200, "Queued", "had not landed").lacks("found that the write had landed")
}

func TestAFixThatWouldDoNothingOrHarmIsNotOffered(t *testing.T) {
	s := newSite(t).signedIn()
	page, skillID := s.missedRefund(run.ValueNotOnPage)
	s.get(page+"/fix").is(200, "What should change?").lacks(`name="candidate"`)
	s.submit(page, page+"/fix", url.Values{"step": {"0"}, "correction_type": {"parameter_change"}, "corrected_value": {"7"}}).is(422, "never replaces a slot", ">7</textarea>")
	s.submit(page, page+"/fix", url.Values{"step": {"0"}, "correction_type": {"coordinates_adjust"}, "x": {"4"}}).is(422, "would not change step 1")
	s.api("GET", "/feedback", "").is(200, `"items":[]`)
	s.submit(page, page+"/fix", url.Values{"step": {"1"}, "correction_type": {"timing_adjust"}, "wait_time": {"8"}}).is(303)
	s.api("GET", "/skills/"+skillID, "").is(200, `"wait_ms":8000`)
}

func TestARunShowsItsCorrectionsAndTakesFeedback(t *testing.T) {
	s := newSite(t).signedIn()
	r := s.addRun(shop, `Refund order "1042"`)
	r.Skill = &run.SkillRef{ID: s.record(r.Task, refundLog), Rev: 1}
	r.Corrections = []string{s.api("POST", "/corrections", buyNow).id(), "gone"}
	s.addEvents(r, run.Event{Kind: run.EventCorrection, Name: r.Corrections[0]})
	s.endRun(r, run.Succeeded)
	page := "/runs/" + r.ID
	s.get(page).is(200, "A correction was applied.", "Buy now", "Since deleted: 1 correction")
	s.submit(page, page+"/feedback", url.Values{"verdict": {"incorrect"}}).leadsTo(page)
	s.get(page).is(200, "the skill is now in quarantine")
}
