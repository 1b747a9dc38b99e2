package web

import (
	"bufio"
	"net/url"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/practice"
)

func TestAFailedRunExplainsItself(t *testing.T) {
	s := newSite(t).signedIn()
	r := s.addRun(shop, `Refund order "<b>"`)
	r.Usage = run.Usage{ModelCalls: 2, PromptTokens: 1200, CompletionTokens: 30, Cost: 0.0125}
	r.Result = run.Result{
		Outputs: map[string]run.Output{"orders": {Columns: []string{"Order"}, Rows: [][]string{{"<i>1001"}}}},
		Writes:  []run.Write{{Step: 0, Method: "POST", URL: "/refund"}},
		Failure: &run.Failure{
			Step: new(2), Reason: run.TargetNotFound, Message: "No such button.", Awaited: []string{"the button to appear"},
			Candidates: []run.Candidate{{Words: "the “Send money back” button"}},
		},
	}
	s.endRun(r, run.Failed)
	s.get("/runs/"+r.ID).
		is(200, "Stopped at step 3", "The target is not on the page", "the button to appear", "Send money back", "<th>Order</th>", "&lt;i&gt;1001",
			"Step 1", "may have landed", "1,200 in", "0.0125").
		lacks("target_not_found", "<b>", "Cancel run")
}

func TestATaskWithNoSkillCanBeTaughtFromItsRun(t *testing.T) {
	s := newSite(t).signedIn()
	r := s.addRun(shop, "Export the ledger")
	r.Failure = run.Fail(run.NoSkill, "Teach it.")
	s.endRun(r, run.Failed)
	s.get(s.get("/runs/"+r.ID).find(`href="(/\?teach=\w+)"`)).is(200, ">Export the ledger</textarea>", `value="teach"`)
}

func TestAPracticeDemonstrationInvitesAnUnrefundedOrder(t *testing.T) {
	s := newSite(t).signedIn()
	for _, order := range []string{"1002", "1003"} {
		s.post("/practice/orders/"+order+"/refund", url.Values{}).is(303)
	}
	s.get("/").is(200, `name="order" value="1004"`)
	r := s.addRun(practice.Host, `Refund order "1002"`)
	r.Via, r.Skill = run.ViaDemonstration, &run.SkillRef{ID: s.record("Any", refundLog), Rev: 1}
	s.endRun(r, run.Succeeded)
	s.get("/runs/"+r.ID).is(200, `value="Refund order 1004"`)
}

// follow opens a run's stream. Its result reads up to the first event that holds a text, and returns that event.
func (s *site) follow(r run.Run) func(text string) string {
	response := s.open("GET", "/runs/"+r.ID+"/stream", "") //nolint:bodyclose // closed with the test
	s.t.Cleanup(func() { response.Body.Close() })
	if response.Header.Get("X-Accel-Buffering") != "no" {
		s.t.Errorf("the stream may be buffered: %v", response.Header)
	}
	lines := bufio.NewReader(response.Body)
	return func(text string) string {
		s.t.Helper()
		for event := ""; ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				s.t.Fatalf("the stream ended before %q", text)
			}
			if event += line; line == "\n" {
				if strings.Contains(event, text) {
					return event
				}
				event = ""
			}
		}
	}
}

func TestTheStreamSendsWholeSnapshotsAndCloses(t *testing.T) {
	s := newSite(t).signedIn()
	r := s.addRun(shop, "Export")
	s.addEvents(r, run.Event{Kind: run.EventAction, Step: new(0), Text: "Open the menu"})
	s.get("/runs/"+r.ID).is(200, "sse-connect", "Cancel run")
	until := s.follow(r)
	until("Open the menu")

	s.addEvents(r, run.Event{Kind: run.EventAction, Step: new(1), Text: "Read\r\revent: close"})
	if event := until("Read"); !strings.Contains(event, "Open the menu") || strings.Contains(event, "\r") || strings.Contains(event, "\nevent:") {
		t.Errorf("not one whole snapshot: %s", event)
	}
	s.endRun(r, run.Succeeded)
	check(s.DB.Runs.AddFile(dbtest.Context(t), r.ID, run.File{Kind: run.Screenshot, Data: []byte("\x89PNG\r\n\x1a\n")}))
	until("<img")
	until("event: close\ndata: \n")

	again := s.follow(r)
	again("Open the menu")
	again("event: close")
	s.get(s.get("/runs/"+r.ID).lacks("sse-connect").find(`<img src="(/runs/[^"]+)"`)).is(200).has("Content-Type", "image/png")
}

func TestCancellingFromThePage(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/runs/" + s.addRun(shop, "Export").ID
	s.submit(page, page+"/cancel", url.Values{}).leadsTo(page)
	s.get(page).is(200, "Cancelled").lacks("Cancel run")
}
