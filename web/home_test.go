package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/practice"
)

func TestWaitingRunsStandFirstUnderNeedsAttention(t *testing.T) {
	s, ctx := newSite(t).as("ada", auth.Admin), dbtest.Context(t)
	skillID := s.record(`Refund order "1042"`, refundLog)
	must(s.Library.Report(ctx, skillID, 1, false, "ada"))
	id := s.addRun(shop, "Send the crate").ID
	must(s.DB.Runs.Claim(ctx, id, 1))
	check(s.DB.Scenes.SetWaiting(ctx, id, true))
	s.showWrite(id, 1, "Pack it")

	_, card, _ := strings.Cut(s.get("/").is(http.StatusOK, "Waits for approval").body, `aria-label="Needs attention"`)
	waiting, quarantined := strings.Index(card, "/runs/"+id+"/coach"), strings.Index(card, "/skills/"+skillID)
	if waiting < 0 || quarantined < waiting {
		t.Errorf("the waiting run is at %d, and the skill at %d", waiting, quarantined)
	}
	s.as("vic", auth.Viewer).get("/").is(http.StatusOK, "Waits for approval").lacks(id + "/coach")
}

func TestARetryThatAsksWhetherAWriteLandedNeedsAttention(t *testing.T) {
	s, ctx := newSite(t).as("ada", auth.Admin), dbtest.Context(t)
	asking := s.addRun(shop, "Send the crate")
	check(s.DB.Calls.AskOutcome(ctx, asking, run.Event{Kind: run.EventWaiting, Quotes: []string{}}))
	s.get("/").is(http.StatusOK, "Asks whether a write landed", `href="/runs/`+asking.ID+`"`).lacks(asking.ID + "/coach")
}

func TestHomesFormCanWaitForACoach(t *testing.T) {
	s, ctx := newSite(t).signedIn(), dbtest.Context(t)
	s.get("/").is(http.StatusOK, `<option value="coach">Wait for a coach</option>`)
	s.submit("/", "/runs", url.Values{"task": {"Export"}, "url": {"http://" + shop}, "fallback": {"coach"}}).is(http.StatusSeeOther)
	id := must(s.Runner.List(ctx, db.RunFilter{Limit: 1})).Items[0].ID
	if asked := must(s.DB.Runs.Claim(ctx, id, 1)).Fallback; asked != run.FallbackCoach {
		t.Errorf("the run falls back to %q", asked)
	}
}

func TestFirstStepsCountOnlyWhatWorked(t *testing.T) {
	s, ctx := newSite(t).signedIn(), dbtest.Context(t)
	const task = `Refund order "1042"`
	skillID := s.api(post, "/skills", `{"host": "`+practice.Host+`", "task": "Refund order \"1042\"", "action_log": `+refundLog+`}`).id()
	queued := func() run.Run {
		r := s.addRun(practice.Host, task)
		r.Skill = &run.SkillRef{ID: skillID, Rev: 1}
		return r
	}

	coached := queued()
	check(s.DB.Runs.MarkHelped(ctx, coached.ID))
	s.endRun(coached, run.Succeeded)
	s.get("/").is(http.StatusOK, "1 of 5 done", "0 of 1 run")
	s.endRun(queued(), run.Succeeded)
	s.get("/").is(http.StatusOK, "2 of 5 done", "1 of 2 runs")

	stopped := queued()
	stopped.Failure = run.Fail(run.TargetNotFound, "It is not there.")
	s.endRun(stopped, run.Failed)
	fix := s.api(post, "/corrections", `{"host": "`+practice.Host+`", "type": "target_change", "original_target": "#a", "corrected_target": "#b"}`).id()
	used := func(ok bool) {
		check(s.DB.Corrections.CountUse(ctx, correction.Use{CorrectionID: fix, Host: practice.Host, RunID: queued().ID, OK: ok}))
	}
	used(false)
	s.get("/").is(http.StatusOK, "3 of 5 done")
	used(true)
	s.get("/").is(http.StatusOK, "4 of 5 done")
}
