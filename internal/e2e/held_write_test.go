package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// licenceDesk has a form that pays a fee for a licence, after one that saves a note. hidden are further fields of the payment.
func licenceDesk(fee string, hidden ...string) Pages {
	pay := `<form method=post action=/pay><input type=hidden name=fee value=` + fee + `>` + strings.Join(hidden, "") +
		field("Licence", "licence") + field("Reason", "reason") + `<button id=pay>Pay</button></form>`
	return Pages{
		"/":          HTML(`<h1>Licences</h1>` + pay),
		"/memo":      HTML(`<h1>Memo</h1><form method=post action=/memo>` + field("Memo", "memo") + `<button id=keep>Keep</button></form>`),
		"POST /memo": Redirect("/"),
		"/done":      HTML(`<p role=status>The licence is paid.</p>`),
	}
}

var payingSteps = Steps(Fill("[name=licence]", "heron"), Fill("[name=reason]", "Yearly"), Click("#pay"))

// desk is an install with a site of its own.
type desk struct {
	*Rote
	t    *testing.T
	site *Site
}

func newDesk(t *testing.T, rote *Rote) desk { return desk{rote, t, NewSite(t, licenceDesk("49.00"))} }

func (d desk) teach(verb string) run.Run {
	d.t.Helper()
	return d.Succeed(d.t, run.Request{Task: verb + ` "heron"`, URL: d.site.URL, Steps: payingSteps})
}

func (d desk) task(verb string) run.Request {
	d.site.Change(nil)
	return run.Request{Task: verb + ` "stork"`, Host: skill.HostOf(d.site.URL)}
}

func (d desk) saw(writes ...string) {
	d.t.Helper()
	if !slices.Equal(d.site.Writes(), writes) {
		d.t.Errorf("the site saw %q, want %q", d.site.Writes(), writes)
	}
}

func (d desk) pays(verb, fee string, rev int) run.Run {
	d.t.Helper()
	ended := d.Succeed(d.t, d.task(verb))
	d.saw("/pay fee=" + fee + "&licence=stork&reason=Yearly")
	if ended.Skill.Rev != rev {
		d.t.Errorf("%s is at revision %d, want %d\n%s", verb, ended.Skill.Rev, rev, d.Story(d.t, ended))
	}
	return ended
}

func (d desk) isHeld(verb string) run.Run {
	d.t.Helper()
	ended := d.Fail(d.t, d.task(verb), run.WriteHeld)
	d.saw()
	return ended
}

func (d desk) answers(held run.Run, fields string) packs.Heard {
	d.t.Helper()
	heard := Call[packs.Heard](d.t, d.Client, http.MethodPost, "/runs/"+held.ID+"/feedback",
		json.RawMessage(`{"verdict": "incorrect", "corrections": {"fields": `+fields+`}}`))
	if heard.CaptureError+heard.Notice != "" {
		d.t.Fatalf("%+v", heard.Feedback)
	}
	return heard
}

// heldRenewal returns a run that was held because its fee has risen.
func heldRenewal(t *testing.T, rote *Rote) run.Run {
	d := newDesk(t, rote)
	d.teach("Renew")
	d.site.Change(licenceDesk("59.00"))
	return d.isHeld("Renew")
}

func TestAPersonAcceptsANewFeeAndThenChangesItsRule(t *testing.T) {
	t.Parallel()
	d := newDesk(t, Start(t))
	p := newPerson(t, d.URL)
	p.becomesAdmin(d.App.SetupLink)
	d.teach("Renew")
	d.site.Change(licenceDesk("59.00"))
	held := d.isHeld("Renew")

	p.opens("/runs/" + held.ID)
	p.sees("Nothing was sent to the site.", "49.00", "59.00")
	p.clicks(`//button[@id="accept-0"]`)
	p.sees("Accepted")
	p.presses("Run it again")
	p.sees("Succeeded")
	d.saw("/pay fee=59.00&licence=stork&reason=Yearly")
	d.site.Change(licenceDesk("590.00"))
	d.isHeld("Renew")

	p.opens("/skills/" + held.Skill.ID)
	p.sees("As taught: “49.00”")
	p.clicks(`//div[@class="request"]//a`)
	p.sees("Rule for fee")
	p.types("Rule for fee", "May")
	p.presses("Save as revision 3")
	p.sees("Saved as revision 3", "fee may vary")
	d.pays("Renew", "590.00", 3)
	if again := d.teach("Renew"); again.Skill.Rev != 3 {
		t.Errorf("teaching the same again made revision %d", again.Skill.Rev)
	}
	d.site.Change(licenceDesk("7.00"))
	d.pays("Renew", "7.00", 3)
}

func TestAnotherSkillBorrowsAnAcceptedFeeAndNoOther(t *testing.T) {
	t.Parallel()
	d := newDesk(t, Start(t))
	for _, verb := range []string{"Renew", "Extend", "Prolong"} {
		d.teach(verb)
	}
	noting := run.Request{Task: `Note and pay "heron"`, URL: d.site.URL + "/memo", Steps: append(Steps(Fill("[name=memo]", "Due"), Click("#keep")), payingSteps...)}
	d.Succeed(t, noting)
	d.site.Change(licenceDesk("59.00"))
	correction := d.answers(d.isHeld("Renew"), `{"fee": "accept"}`).CorrectionID

	if borrowed := d.pays("Extend", "59.00", 2); !slices.Equal(borrowed.Corrections, []string{correction}) {
		t.Errorf("it lists the corrections %q", borrowed.Corrections)
	}
	if kept := d.pays("Extend", "59.00", 2); len(kept.Corrections) > 0 {
		t.Errorf("it borrowed %q again", kept.Corrections)
	}

	// Starting again would save the memo twice.
	d.Fail(t, d.task("Note and pay"), run.WriteHeld)
	d.saw("/memo memo=Due")
	d.Succeed(t, d.task("Note and pay"))
	d.saw("/memo memo=Due", "/pay fee=59.00&licence=stork&reason=Yearly")

	d.site.Change(licenceDesk("590.00"))
	d.isHeld("Extend")
	d.isHeld("Prolong")
}

func TestALoggedSkillLearnsItsContractAndKeepsItsRevision(t *testing.T) {
	t.Parallel()
	d := newDesk(t, Start(t))
	logged := Call[skill.Skill](t, d.Client, http.MethodPost, "/skills", json.RawMessage(fmt.Sprintf(`{"host": %q, "task": "Renew \"heron\"", "action_log": [
		{"tool": "BrowserNavigate", "input": {"url": %q}}, {"tool": "BrowserType", "input": {"selector": "[name=licence]", "text": "heron"}},
		{"tool": "BrowserType", "input": {"selector": "[name=reason]", "text": "Yearly"}}, {"tool": "BrowserClick", "input": {"selector": "#pay"}}]}`,
		skill.HostOf(d.site.URL), d.site.URL)))
	if first := d.pays("Renew", "49.00", 1); first.Skill.State != skill.Trusted {
		t.Errorf("it is %s", first.Skill.State)
	}
	d.site.Change(licenceDesk("59.00"))
	d.isHeld("Renew")

	// Another typed text keeps the fee checked. A step less learns the contract again, and keeps what a person has said.
	edit := func(change library.Rewrite) {
		Call[library.Rewritten](t, d.Client, http.MethodPost, "/skills/"+logged.ID+"/revisions", change)
	}
	edit(library.Rewrite{Rev: 1, Steps: []skill.StepEdit{{From: new(0)}, {From: new(1)}, {From: new(2), Value: new("Monthly")}, {From: new(3)}}})
	d.answers(d.isHeld("Renew"), `{"fee": "vary"}`)
	d.Succeed(t, d.task("Renew"))
	d.saw("/pay fee=59.00&licence=stork&reason=Monthly")
	edit(library.Rewrite{Rev: 3, Confirm: true, Steps: []skill.StepEdit{{From: new(0)}, {From: new(1)}, {From: new(3)}}})
	for _, fee := range []string{"69.00", "79.00"} {
		d.site.Change(licenceDesk(fee))
		d.Succeed(t, d.task("Renew"))
		d.saw("/pay fee=" + fee + "&licence=stork&reason=")
	}
	d.site.Change(licenceDesk("79.00", `<input type=hidden name=express value=yes>`))
	if held := d.isHeld("Renew"); held.Skill.Rev != 4 {
		t.Errorf("it is at revision %d", held.Skill.Rev)
	}
}

func TestAnAcceptedSensitiveValueIsStoredNowhereInClear(t *testing.T) {
	t.Parallel()
	d := newDesk(t, Start(t))
	charging := func(card, pin string) Pages {
		return licenceDesk("49.00", `<input type=hidden name=card value="`+card+`"><input type=hidden name=pin value=`+pin+`>`)
	}
	d.site.Change(charging("4111 1111 1111 1111", "plum"))
	id := d.teach("Renew").Skill.ID
	d.site.Change(charging("5555 5555 5555 4444", "quince"))
	d.answers(d.isHeld("Renew"), `{"card": "accept", "pin": "accept"}`)
	d.Succeed(t, d.task("Renew"))
	for _, path := range []string{"/skills/" + id + "/revisions", "/skills/" + id, "/corrections", "/feedback"} {
		_, stored := d.Do(t, http.MethodGet, path, nil)
		for _, value := range []string{"1111 1111", "5555 4444", "plum", "quince"} {
			if strings.Contains(string(stored), value) {
				t.Errorf("%s holds %q", path, value)
			}
		}
	}
}

func TestTheAgentDoesNotSendAWriteThatWasHeld(t *testing.T) {
	t.Parallel()
	d := newDesk(t, startWithACopilot(t))
	d.teach("Renew")
	d.site.Change(licenceDesk("59.00"))
	for _, reason := range []run.Reason{run.WriteHeld, run.SkillQuarantined} {
		task := d.task("Renew")
		task.Fallback = run.FallbackAgent
		if ended := d.Fail(t, task, reason); ended.ModelCalls > 0 {
			t.Errorf("%s: the model was called", reason)
		}
		d.saw()
	}
}
