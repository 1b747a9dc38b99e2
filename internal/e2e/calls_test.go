package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/handlers/api"
	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
)

// depot is a site where a part is ordered and then shipped. The order is known only to the session that made it.
type depot struct {
	*Site
	t     *testing.T
	rote  *Rote
	skill string
}

// shipping is the page after an order. A redesign renames its button and moves its write, so that no heal mends it.
func shipping(label, path string) http.HandlerFunc {
	return Render(func(r *http.Request) string {
		order, err := r.Cookie("order")
		if err != nil {
			return `<h1>Shipping</h1><p>There is no open order.</p>`
		}
		return fmt.Sprintf(`<h1>Shipping</h1><a href=/>Start over</a><form method=post action=%s><input type=hidden name=part value=%q><button>%s</button></form>`, path, order.Value, label)
	})
}

func takeOrder(then http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "order", Value: r.FormValue("part"), Path: "/"})
		then(w, r)
	}
}

func openDepot(t *testing.T, rote *Rote) depot {
	t.Helper()
	site := NewSite(t, Pages{
		"/":           HTML(`<h1>Order</h1><form method=post action=/order>` + field("Part", "part") + `<button>Order</button></form>`),
		"POST /order": takeOrder(Redirect("/shipping")),
		"/shipping":   shipping("Ship", "/ship"),
	})
	taught := rote.Succeed(t, run.Request{Task: `Order "bolt"`, URL: site.URL, Steps: Steps(Fill("[name=part]", "bolt"), Click("button"), Click("button"))})
	site.Change(nil)
	return depot{Site: site, t: t, rote: rote, skill: taught.Skill.ID}
}

func (d depot) redesign() { d.Change(Pages{"/shipping": shipping("Hand to carrier", "/carrier")}) }

func (d depot) order() run.Request {
	return run.Request{Task: `Order "nut"`, Host: d.Host, StepTimeoutMS: 1000}
}

// stopAfterOrder returns a run that has made its first write, and has missed the button for its second.
func (d depot) stopAfterOrder() run.Run {
	d.t.Helper()
	d.redesign()
	return d.rote.Fail(d.t, d.order(), run.TargetNotFound)
}

func (d depot) saw(want ...string) {
	d.t.Helper()
	siteSaw(d.t, d.Site, want...)
}

func siteSaw(t *testing.T, site *Site, want ...string) {
	t.Helper()
	if got := site.Writes(); !slices.Equal(got, want) {
		t.Errorf("the site saw %q, want %q", got, want)
	}
}

const ordered, shipped, handedOver = "/order part=nut", "/ship part=nut", "/carrier part=nut"

func pointAt(t *testing.T, rote *Rote, r run.Run, button string) {
	t.Helper()
	Call[any](t, rote.Client, http.MethodPost, "/runs/"+r.ID+"/feedback", args{"verdict": "incorrect", "corrections": args{"corrected_target": args{"role": "button", "name": button}}})
}

// retried returns the call's next run, which must come to a status.
func retried(t *testing.T, rote *Rote, r run.Run, retry run.Retry, want run.Status) run.Run {
	t.Helper()
	next := Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+r.ID+"/retry?wait=120", retry)
	if next.Status != want || next.CallID != r.CallID {
		t.Fatalf("the retry is %s in call %s, want %s in %s\n%s", next.Status, next.CallID, want, r.CallID, rote.Story(t, next))
	}
	return next
}

func refusedRetry(t *testing.T, rote *Rote, r run.Run, retry run.Retry, want int) (problem api.Problem) {
	t.Helper()
	status, body := rote.Do(t, http.MethodPost, "/runs/"+r.ID+"/retry", retry)
	if status != want {
		t.Fatalf("the retry answered %d, want %d: %s", status, want, body)
	}
	Must(0, json.Unmarshal(body, &problem))
	return problem
}

func TestCalls(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	for name, test := range map[string]func(*testing.T, *Rote){
		"it goes on in the same session, over several runs": goesOnOverSeveralRuns,
		"an unknown outcome asks a person":                  asksAboutAnUnknownOutcome,
		"a first write that landed unseen needs a person":   needsAPersonAfterAnUnseenWrite,
		"it worked":                               takesTheWordThatItWorked,
		"a lost checkpoint stops it":              stopsWithoutItsCheckpoint,
		"a coach who takes over mends the skill":  learnsFromATakeOver,
		"fields come back, and outputs are kept":  restoresFields,
		"a choice that is lost holds the write":   holdsAWriteThatLostAChoice,
		"a message that was shown once is gone":   doesNotReadAnotherMessage,
		"a link that wrote is not opened again":   doesNotReopenALink,
		"a secret for one run is asked for again": asksForItsSecret,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, rote)
		})
	}
}

func goesOnOverSeveralRuns(t *testing.T, rote *Rote) {
	d := openDepot(t, rote)
	rote.Succeed(t, d.order())
	first := d.stopAfterOrder()
	second := retried(t, rote, first, run.Retry{}, run.Failed)
	if len(second.Writes) != 0 || !strings.Contains(second.Failure.Message, "An earlier run of this call has written") || second.Skill.State != skill.Trusted {
		t.Errorf("the second run:\n%s", rote.Story(t, second))
	}
	pointAt(t, rote, second, "Hand to carrier")
	third := retried(t, rote, first, run.Retry{}, run.Succeeded)
	if story := rote.Story(t, third); !strings.Contains(story, "because its write has landed: Click") || third.CallNumber != 3 {
		t.Errorf("the third run:\n%s", story)
	}
	if problem := refusedRetry(t, rote, second, run.Retry{SendAgain: true}, http.StatusConflict); problem.RunID != third.ID {
		t.Errorf("got %+v", problem)
	}
	d.saw(ordered, handedOver)
	if kept, _, _ := dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key).Calls.Checkpoints(dbtest.Context(t), first.ID); !kept.IsEmpty() {
		t.Error("the session outlives its call")
	}
}

func asksAboutAnUnknownOutcome(t *testing.T, rote *Rote) {
	for _, landed := range []bool{true, false} {
		d := openDepot(t, rote)
		d.Change(Pages{"POST /ship": Status(http.StatusBadGateway, "Bad gateway")})
		failed := rote.Run(t, d.order())
		d.saw(ordered, shipped)
		d.Change(Pages{"POST /ship": Redirect("/done")})
		cancelled := retried(t, rote, failed, run.Retry{}, run.Waiting)
		if r := Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+cancelled.ID+"/cancel", nil); r.Status != run.Cancelled || !r.MayHaveWritten() {
			t.Fatalf("the question was not cancelled:\n%s", rote.Story(t, r))
		}
		asking := retried(t, rote, failed, run.Retry{}, run.Waiting)
		refusedRetry(t, rote, failed, run.Retry{}, http.StatusConflict)
		d.saw()
		if done := retried(t, rote, asking, run.Retry{Landed: &landed}, run.Succeeded); done.ID != asking.ID {
			t.Error("the answer made another run")
		}
		d.saw(map[bool][]string{false: {shipped}}[landed]...)
	}
}

func needsAPersonAfterAnUnseenWrite(t *testing.T, rote *Rote) {
	d := openDepot(t, rote)
	d.Change(Pages{"POST /order": takeOrder(Status(http.StatusInternalServerError, "Oops"))})
	failed := rote.Run(t, d.order())
	stopped := retried(t, rote, failed, run.Retry{Landed: new(true)}, run.Failed)
	if stopped.Failure.Reason != run.CannotGoOn || !strings.Contains(stopped.Failure.Message, "POST "+d.URL+"/order") {
		t.Errorf("got:\n%s", rote.Story(t, stopped))
	}
	coach := sitAtRetry(t, rote, stopped, run.NeedsTeaching)
	if coach.points("Part", "").enters("nut").points("Order", ""); !strings.Contains(coach.Problem, "never repeated") {
		t.Errorf("ordering again: %q", coach.Problem)
	}
	done := coach.makes(run.Move{Kind: run.Open, Value: d.URL + "/shipping"}).points("Ship", "").says(run.Finish).says(run.Finish).ends(run.Succeeded)
	if d.saw(ordered, shipped); done.Skill.Rev != 1 {
		t.Errorf("a part of the task became revision %d", done.Skill.Rev)
	}
}

func sitAtRetry(t *testing.T, rote *Rote, r run.Run, need run.Need) *sitting {
	t.Helper()
	s := &sitting{t: t, rote: rote, run: Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+r.ID+"/retry", run.Retry{Coach: true})}
	return s.expects(need)
}

func takesTheWordThatItWorked(t *testing.T, rote *Rote) {
	d := openDepot(t, rote)
	first := d.stopAfterOrder()
	pointAt(t, rote, first, "Hand to carrier")
	d.Change(Pages{"/done": HTML(`<h1>Finished</h1><p role=status>Your parcel is on its way.</p>`)})
	failed := retried(t, rote, first, run.Retry{}, run.Failed)
	if problem := refusedRetry(t, rote, failed, run.Retry{}, http.StatusConflict); !failed.Unconfirmed || problem.RunID != failed.ID {
		t.Fatalf("%+v\n%s", problem, rote.Story(t, failed))
	}
	worked := Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+failed.ID+"/worked", nil)
	if worked.ID != failed.ID || worked.Status != run.Succeeded || worked.Failure != nil || worked.Skill.Rev <= failed.Skill.Rev {
		t.Errorf("revision %d:\n%s", worked.Skill.Rev, rote.Story(t, worked))
	}
	d.saw(handedOver)
	rote.Succeed(t, d.order())
}

func stopsWithoutItsCheckpoint(t *testing.T, rote *Rote) {
	d := openDepot(t, rote)
	failed := d.stopAfterOrder()
	pointAt(t, rote, failed, "Hand to carrier")
	Must(0, pgtest.Execute(rote.Config.DatabaseURL, `UPDATE checkpoints SET kept_at = now() - interval '25 hours' WHERE call_id = '`+failed.ID+`'`))
	stopped := retried(t, rote, failed, run.Retry{}, run.Failed)
	if d.saw(ordered); stopped.Failure.Reason != run.CannotGoOn {
		t.Errorf("got:\n%s", rote.Story(t, stopped))
	}
	retried(t, rote, stopped, run.Retry{SendAgain: true}, run.Succeeded)
	d.saw(ordered, ordered, handedOver)
}

func learnsFromATakeOver(t *testing.T, rote *Rote) {
	d := openDepot(t, rote)
	coach := sitAtRetry(t, rote, d.stopAfterOrder(), run.NeedsReview)
	if order := coach.Done[1]; !order.Earlier || len(order.Checks) > 0 {
		t.Errorf("the order is shown as %+v", order)
	}
	coach.says(run.TakeOver).points("Hand to carrier", "").says(run.Finish).ends(run.Succeeded)
	d.saw(ordered, handedOver)
	d.Change(nil)
	rote.Succeed(t, run.Request{Task: `Order "cog"`, Host: d.Host})
	d.saw("/order part=cog", "/carrier part=cog")
}

// claimPage reserves a number by script, and then files a claim with fields that were set before that.
func claimPage(button string) Pages {
	return Pages{
		"POST /reserve": HTML("ok"),
		"/": HTML(`<h1>Claim</h1><p>Desk: <b id=desk>North</b></p><form method=post action=/claim>` + field("Part", "part") + `
			<label><input type=checkbox name=urgent value=yes> Urgent</label><input type=hidden name=cover value=basic>
			<button type=button id=full onclick="form.cover.value='full'; this.after(' Full cover is chosen')">Choose full cover</button>
			<button type=button id=reserve onclick="fetch('/reserve', {method: 'POST', body: new URLSearchParams({slot: 'next'})}).then(() => said.textContent = 'A number is reserved.')">Reserve</button>
			<p role=status id=said></p>` + button + `</form>`),
	}
}

func stopAfterReserving(t *testing.T, rote *Rote, before ...skill.Step) (*Site, run.Run) {
	t.Helper()
	site := NewSite(t, claimPage(`<button id=file>File</button>`))
	steps := append(append(Steps(Fill("[name=part]", "bolt")), before...), Click("#reserve"), Click("#file"))
	rote.Succeed(t, run.Request{Task: `Claim "bolt"`, URL: site.URL, Steps: steps})
	site.Change(claimPage(`<button name=draft value=1>Keep for later</button><button>Lodge</button>`))
	failed := rote.Fail(t, run.Request{Task: `Claim "nut"`, Host: site.Host, StepTimeoutMS: 1000}, run.TargetNotFound)
	pointAt(t, rote, failed, "Lodge")
	return site, failed
}

func restoresFields(t *testing.T, rote *Rote) {
	site, failed := stopAfterReserving(t, rote, Check("[name=urgent]"), Read("#desk", "desk"))
	if done := retried(t, rote, failed, run.Retry{}, run.Succeeded); done.Outputs["desk"].Text != "North" {
		t.Errorf("the outputs are %+v", done.Outputs)
	}
	siteSaw(t, site, "/reserve slot=next", "/claim cover=basic&part=nut&urgent=yes")
}

func holdsAWriteThatLostAChoice(t *testing.T, rote *Rote) {
	site, failed := stopAfterReserving(t, rote, Click("#full"))
	if stopped := retried(t, rote, failed, run.Retry{}, run.Failed); stopped.Failure.Reason != run.CannotGoOn {
		t.Errorf("got:\n%s", rote.Story(t, stopped))
	}
	siteSaw(t, site, "/reserve slot=next")
}

func doesNotReadAnotherMessage(t *testing.T, rote *Rote) {
	tickets := func(id string) Pages {
		return Pages{"POST /ticket": HTML("ok"), "/": HTML(`<h1>Tickets</h1><div id=box><output id=` + id + `>No ticket yet</output></div><p role=status id=said></p>
			<button onclick="fetch('/ticket', {method: 'POST', body: 'new'}).then(() => { said.textContent = 'The ticket was made.'; box.firstChild.textContent = 'Ticket number ' + Date.now() })">Make</button>`)}
	}
	site := NewSite(t, tickets("number"))
	taught := rote.Succeed(t, run.Request{Task: "Make a numbered ticket", URL: site.URL, Steps: Steps(Click("button"), Expect("Tickets"), Read("#number", "number"))})
	renamed := tickets("number")
	site.Change(Pages{"/": func(w http.ResponseWriter, r *http.Request) {
		renamed["/"](w, r)
		_, _ = w.Write([]byte(`<script>document.querySelector('h1').textContent = 'Help desk'</script>`))
	}})
	failed := rote.Fail(t, run.Request{Task: "Make a numbered ticket", Host: site.Host, StepTimeoutMS: 1000}, run.TextNotFound)
	site.Change(renamed)
	Call[any](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/release", nil)
	if stopped := retried(t, rote, failed, run.Retry{}, run.Failed); stopped.Outputs["number"].Text != "" {
		t.Errorf("it read %q", stopped.Outputs["number"].Text)
	}
	siteSaw(t, site)
}

func doesNotReopenALink(t *testing.T, rote *Rote) {
	locked := make(chan struct{}, 10)
	list := func(r *http.Request) string {
		rows := ""
		for _, part := range []string{"bolt", "cog", "nut", "rivet"} {
			if part != r.FormValue("part") {
				rows += `<tr><td>` + part + `<td><a href="/lock?part=` + part + `">Lock</a>`
			}
		}
		return `<h1>Open parts</h1><table>` + rows + `</table>`
	}
	lockPage := func(button, path string) Pages {
		return Pages{"/": Render(list), "/lock": Render(func(r *http.Request) string {
			locked <- struct{}{}
			return list(r) + `<form method=post action=` + path + `><button>` + button + `</button></form>`
		})}
	}
	site := NewSite(t, lockPage("Notify", "/notify"))
	rote.Succeed(t, run.Request{Task: `Lock "bolt"`, URL: site.URL, Steps: Steps(Click("a[href*=bolt]"), Click("button"))})
	site.Change(lockPage("Tell the owner", "/tell"))
	failed := rote.Fail(t, run.Request{Task: `Lock "nut"`, Host: site.Host, StepTimeoutMS: 1000}, run.TargetNotFound)
	pointAt(t, rote, failed, "Tell the owner")
	before := len(locked)
	if stopped := retried(t, rote, failed, run.Retry{}, run.Failed); stopped.Failure.Reason != run.CannotGoOn || len(locked) != before {
		t.Errorf("the link was opened %d more times:\n%s", len(locked)-before, rote.Story(t, stopped))
	}
}

func asksForItsSecret(t *testing.T, rote *Rote) {
	pinForm := func(button string) Pages {
		return page(form(`<label>PIN <input type=password name=pin></label>` + button))
	}
	site, secrets := NewSite(t, pinForm(`<button>Unlock</button>`)), map[string]string{"pin": "quincetree"}
	rote.Succeed(t, run.Request{Task: "Unlock the till", URL: site.URL, Secrets: secrets, Steps: Steps(Fill("[name=pin]", "{{secret:pin}}"), Click("button"))})
	Call[any](t, rote.Client, http.MethodPut, "/hosts/"+site.Host+"/secrets/pin", args{"value": "another-account"})
	site.Change(pinForm(`<button name=drop value=1>Discard</button><button formaction=/open>Open</button>`))
	failed := rote.Fail(t, run.Request{Task: "Unlock the till", Host: site.Host, Secrets: secrets, StepTimeoutMS: 1000}, run.TargetNotFound)
	pointAt(t, rote, failed, "Open")
	if problem := refusedRetry(t, rote, failed, run.Retry{}, http.StatusUnprocessableEntity); problem.Field != "secrets.pin" {
		t.Errorf("got %+v", problem)
	}
	retried(t, rote, failed, run.Retry{Secrets: secrets}, run.Succeeded)
	siteSaw(t, site, "/open pin=quincetree")
}

func TestAKilledWorkersRunGoesOnAfterItsWriteAndLosesItsCoachsFix(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	d := openDepot(t, rote)
	// What a killed process leaves is a run that is under way and that nobody attends.
	abandon := func(r run.Run) run.Run {
		store := dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key)
		left := db.NewRun{Run: run.Run{ID: db.NewID(), Host: d.Host, Task: r.Task}, Call: run.Call{Request: d.order()}}
		record := Must(store.Runs.Record(dbtest.Context(t), r.ID))
		record.Events = nil
		Must(store.Runs.Add(dbtest.Context(t), left))
		Must(0, store.Runs.AddRecord(dbtest.Context(t), left.Run.ID, 0, record))
		Must(store.Runs.Claim(dbtest.Context(t), left.Run.ID, 7))
		return left.Run
	}
	rote.Succeed(t, d.order())
	failed := d.stopAfterOrder()
	d.Change(Pages{"/shipping": shipping("Ship", "/ship")})
	if r := ended(t, rote, abandon(failed)); r.Status != run.Succeeded || len(r.Writes) != 2 {
		t.Errorf("the run was not taken up:\n%s", rote.Story(t, r))
	}
	d.saw(shipped)

	coached := d.order()
	coached.Coach = true
	coach := sitAt(t, rote, coached, run.NeedsReview).makes(run.Move{Kind: run.CorrectWait, Number: 9}).says(run.Approve)
	if order := coach.says(run.Skip).Done[1]; !order.Skipped || order.Wrote || len(order.Checks) > 0 {
		t.Errorf("a skipped step is shown as %+v", order)
	}
	Must(0, pgtest.Execute(rote.Config.DatabaseURL, `UPDATE runs SET process = 7, attempt = 2 WHERE id = '`+coach.run.ID+`'`))
	ended(t, rote, coach.run)
	// The worker here is alive, as one that was frozen is. It lets the run go, and takes that for no fault of Rote's.
	eventually(t, "the worker lets the run go", func() bool { return strings.Contains(rote.Log.String(), "ended by another process") })
	if steps := Call[library.Detail](t, rote.Client, http.MethodGet, "/skills/"+d.skill, nil).Steps; steps[0].WaitMS != 0 {
		t.Errorf("the skill keeps the fix: %+v", steps[0])
	}
}
