package e2e

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// bank is a site with a skill that pays, on another page than the one where the agent starts.
type bank struct {
	*Site
	rote  *Rote
	model *model
	payID string
}

var payForm = form(field("Payee", "payee") + field("Sum", "sum") + "<button>Pay</button>")

func openBank(t *testing.T, rote *Rote, model *model) *bank {
	t.Helper()
	site := NewSite(t, Pages{
		"/": HTML(`<h1>Bank</h1><p>Due: <b>815</b></p><a href=/pay>Payments</a>`), "/pay": HTML(payForm),
		"/done":      HTML(`<p role=status>` + saved + `</p><p>Receipt: <b id=receipt>R-77</b></p><a href=/note>Notes</a>`),
		"/note":      HTML(`<form method=post action=/note>` + field("Note", "note") + `<button>Keep</button></form>`),
		"POST /note": HTML(`<p role=status>The note was kept.</p>`),
	})
	steps := Steps(Fill("#payee", "Kim"), Fill("#sum", "41"), Click("button"), Read("#receipt", "receipt"))
	taught := rote.Succeed(t, run.Request{Task: `Pay "Kim" the sum "41"`, URL: site.URL + "/pay", Steps: steps})
	site.Change(nil)
	return &bank{Site: site, rote: rote, model: model, payID: taught.Skill.ID}
}

func (b *bank) pay(inputs args) move {
	return move{tool: "run_skill", args: args{"id": b.payID, "inputs": inputs}}
}

// toldAfter returns the result of the model's nth move, counted from 1.
func (b *bank) toldAfter(n int) string {
	messages := b.model.asked()[n].Messages
	return messages[len(messages)-2].Content
}

func (b *bank) paySkill(t *testing.T) skill.Skill {
	return Call[skill.Skill](t, b.rote.Client, http.MethodGet, "/skills/"+b.payID, nil)
}

var keepsNote = []move{click(`link "Notes"`), fill(`textbox "Note"`, "rent"), click(`button "Keep"`), finish("The note was kept.")}

func TestTheAgentRunsSkills(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)

	t.Run("a skill that does the whole task is counted, and not copied", func(t *testing.T) {
		b := openBank(t, rote, model)
		model.plays(move{tool: "list_skills", args: args{"search": "paying"}}, b.pay(args{"payee": "Ann", "sum": 30}), finish(saved))
		done := rote.Succeed(t, byAgent(b.Site, "Please pay out 30 to Ann"))
		wantText(t, told(model.asked()[0]), "Call list_skills")
		if strings.Contains(told(model.asked()[0]), b.payID) {
			t.Error("the library is in the prompt")
		}
		wantText(t, b.toldAfter(1), b.payID+" | Pay ‹Payee› the sum ‹Sum›", "input payee: text", "saves something; returns receipt")
		wantText(t, b.toldAfter(2), `which is "R-77"`, "the site accepted it")
		if paid := b.paySkill(t); done.Skill.ID != b.payID || paid.Replays != 1 || paid.Rev != 1 || done.Outputs["receipt"].Text != "R-77" {
			t.Errorf("the skill is %+v\n%s", paid, rote.Story(t, done))
		}
		if want := map[string]string{"payee": "Ann", "sum": "30"}; done.DoneBy == nil || !maps.Equal(done.DoneBy.Inputs, want) || done.NewWording == nil {
			t.Fatalf("it was done by %+v, with the wording %+v", done.DoneBy, done.NewWording)
		}
		Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+b.payID+"/wordings", args{"task": done.NewWording.Task})
		rote.Succeed(t, run.Request{Task: `Please pay out "7" to "Bob"`, Host: b.Host, Fallback: run.FallbackNone})
		wantWrites(t, b.Site, "/save payee=Ann&sum=30", "/save payee=Bob&sum=7")
	})

	t.Run("called steps become part of a new skill, with its inputs", func(t *testing.T) {
		b := openBank(t, rote, model)
		model.plays(append([]move{b.pay(args{"payee": "Ann", "sum": "30"})}, keepsNote...)...)
		made := rote.Succeed(t, byAgent(b.Site, `Note "rent" after sending 30 to "Ann"`))
		stepsOf(t, rote, made)
		rote.Succeed(t, run.Request{Task: `Note "tax" after sending "950" to "Bob"`, Host: b.Host})
		wantWrites(t, b.Site, "/save payee=Ann&sum=30", "/note note=rent", "/save payee=Bob&sum=950", "/note note=tax")

		b.Change(Pages{"/pay": HTML(strings.Replace(payForm, "<button>", "<input type=hidden name=fee value=9><button>", 1))})
		rote.Fail(t, run.Request{Task: `Note "tax" after sending "5" to "Cyd"`, Host: b.Host, Fallback: run.FallbackNone}, run.WriteHeld)
	})

	t.Run("a value from the page becomes a read, and one from nowhere makes no skill", func(t *testing.T) {
		b := openBank(t, rote, model)
		model.plays(append([]move{b.pay(args{"payee": "Ann", "sum": "815"})}, keepsNote...)...)
		stepsOf(t, rote, rote.Succeed(t, byAgent(b.Site, `Settle with "Ann" and note "rent"`)))
		b.Change(Pages{"/": HTML(`<h1>Bank</h1><p>Due: <b>926</b></p><a href=/pay>Payments</a>`)})
		rote.Succeed(t, run.Request{Task: `Settle with "Bob" and note "tax"`, Host: b.Host})
		wantWrites(t, b.Site, "/save payee=Bob&sum=926", "/note note=tax")

		model.plays(append([]move{b.pay(args{"payee": "Ann", "sum": "12"})}, keepsNote...)...)
		if guessed := rote.Succeed(t, byAgent(b.Site, `Tip "Ann" and note "rent"`)); guessed.Skill != nil || !strings.Contains(guessed.Note, "‹Sum›") {
			t.Errorf("got:\n%s", rote.Story(t, guessed))
		}
	})

	t.Run("a call that cannot be made says why, and sends nothing", func(t *testing.T) {
		b, other := openBank(t, rote, model), openBank(t, rote, model)
		rote.Do(t, http.MethodDelete, "/skills/"+other.payID, nil)
		model.plays(b.pay(args{"payee": "Ann"}), b.pay(args{"payee": "Ann", "sum": "3", "memo": "x"}), other.pay(args{"payee": "Ann", "sum": "3"}))
		rote.Fail(t, byAgent(b.Site, "Pay somebody"), run.AgentGaveUp)
		wantText(t, b.toldAfter(1), "inputs.sum: is missing")
		wantText(t, b.toldAfter(2), `has "memo", but this skill takes payee, sum`)
		wantText(t, b.toldAfter(3), "no skill with that id")
		model.plays(other.pay(args{"payee": "Ann", "sum": "3"}))
		rote.Fail(t, byAgent(other.Site, "Pay somebody"), run.AgentGaveUp)
		wantText(t, b.toldAfter(1), "is deprecated")
		if writes := slices.Concat(b.Writes(), other.Writes()); len(writes) > 0 {
			t.Errorf("the sites saw %q", writes)
		}
	})

	t.Run("no write leaves twice, whoever sent it first", func(t *testing.T) {
		b := openBank(t, rote, model)
		byHand := func(payee string) []move {
			return []move{{tool: "navigate", args: args{"url": "/pay"}}, fill(`textbox "Payee"`, payee), fill(`textbox "Sum"`, "30"), click(`button "Pay"`)}
		}
		toAnn, toBob := b.pay(args{"payee": "Ann", "sum": "30"}), b.pay(args{"payee": "Bob", "sum": "30"})
		model.plays(slices.Concat(byHand("Ann"), []move{toAnn, toBob, toBob}, byHand("Bob"))...)
		rote.Fail(t, byAgent(b.Site, `Give "Ann" and "Bob" each "30"`), run.AgentGaveUp)
		wantWrites(t, b.Site, "/save payee=Ann&sum=30", "/save payee=Bob&sum=30")
		wantText(t, b.toldAfter(5), "never repeated", "Not done: Click the “Pay” button", "Nothing was sent")
		wantText(t, b.toldAfter(7), "has already saved with these inputs")
	})

	t.Run("an input that is left out stays so in the new skill", func(t *testing.T) {
		b := openBank(t, rote, model)
		Call[args](t, rote.Client, http.MethodPost, "/skills/"+b.payID+"/revisions", args{"rev": 1, "inputs": []args{{"from": "sum", "required": false}}})
		model.plays(append([]move{b.pay(args{"payee": "Ann"})}, keepsNote...)...)
		stepsOf(t, rote, rote.Succeed(t, byAgent(b.Site, `Note "rent" after greeting "Ann"`)))
		wantText(t, b.toldAfter(1), "Not needed: Type")
		rote.Succeed(t, run.Request{Task: `Note "tax" after greeting "Bob"`, Host: b.Host, Fallback: run.FallbackNone})
		wantWrites(t, b.Site, "/save payee=Ann&sum=", "/note note=rent", "/save payee=Bob&sum=", "/note note=tax")
	})
}

func TestACalledSkillKeepsItsSafeguards(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)

	t.Run("a failure after the write says that it was sent", func(t *testing.T) {
		b := openBank(t, rote, model)
		b.Change(Pages{"/done": HTML(`<p role=status>` + saved + `</p>`)})
		model.plays(b.pay(args{"payee": "Ann", "sum": "30"}))
		failed := rote.Fail(t, byAgent(b.Site, `Give "Ann" "30"`), run.AgentGaveUp)
		wantText(t, b.toldAfter(1), "the skill stopped", "Done: Click the “Pay” button", "Not done: Read", "/save, and the site accepted it")
		if paid := b.paySkill(t); len(failed.Writes) != 1 || paid.State != skill.Probation {
			t.Errorf("the skill is %s\n%s", paid.State, rote.Story(t, failed))
		}
	})

	t.Run("Ask first holds for the call, and for the skill that has its steps", func(t *testing.T) {
		b := openBank(t, rote, model)
		Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+b.payID+"/approval", args{"approve_writes": true})
		model.plays(append([]move{b.pay(args{"payee": "Ann", "sum": "30"})}, keepsNote...)...)
		s := sitAt(t, rote, byAgent(b.Site, `Note "rent" after sending "30" to "Ann"`), run.NeedsConsent)
		wantWrites(t, b.Site)
		for !s.run.Status.Ended() {
			s.says(run.Approve)
		}
		stepsOf(t, rote, s.run)
		if made := Call[skill.Skill](t, rote.Client, http.MethodGet, "/skills/"+s.run.Skill.ID, nil); !made.ApproveWrites || made.ID == b.payID {
			t.Errorf("the new skill is %+v", made)
		}
	})

	t.Run("a skill that was taught on one record's page is not run there for another", func(t *testing.T) {
		closer := func(id string) http.HandlerFunc {
			return HTML(`<form method=post action=/jobs/` + id + `/close><button>Close</button></form>`)
		}
		site := NewSite(t, Pages{"/jobs/71": closer("71"), "/jobs/82": closer("82")})
		id := rote.Succeed(t, run.Request{Task: "Close this job", URL: site.URL + "/jobs/71", Steps: Steps(Click("button"))}).Skill.ID
		model.plays(move{tool: "run_skill", args: args{"id": id}}, move{tool: "run_skill", args: args{"id": id, "here": true}}, finish(saved))
		rote.Succeed(t, run.Request{Task: "Shut it", URL: site.URL + "/jobs/82", Fallback: run.FallbackAgent})
		wantText(t, told(model.asked()[1]), "may be about another record")
		wantWrites(t, site, "/jobs/71/close", "/jobs/82/close")
	})

	t.Run("a skill brings its saved sign-in", func(t *testing.T) {
		members := func(r *http.Request) string {
			if _, err := r.Cookie("member"); err != nil {
				return `<form method=post action=/in><button>Enter</button></form>`
			}
			return addForm
		}
		site := NewSite(t, Pages{"/": Render(members), "POST /in": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "member", Value: "1"})
			Redirect("/done")(w, r)
		}})
		rote.Succeed(t, run.Request{Task: "Get in", URL: site.URL + "/", Steps: Steps(Click("button")), SaveSignIn: "clerk"})
		taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"), Click("button")), SignIn: "clerk"})
		site.Change(nil)
		model.plays(move{tool: "run_skill", args: args{"id": taught.Skill.ID, "inputs": args{"part": "nut"}}}, finish(saved))
		rote.Succeed(t, byAgent(site, "Stock a nut"))
		wantWrites(t, site, "/save part=nut")
	})
}
