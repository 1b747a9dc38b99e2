package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"rote/internal/access/auth"
	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

// pair is two builders who look at the same failure.
type pair struct {
	*testing.T
	rote     *Rote
	ada, ben *person
}

func newPair(t *testing.T, rote *Rote) pair {
	p := pair{T: t, rote: rote, ada: newPerson(t, rote.URL), ben: newPerson(t, rote.URL)}
	p.ada.becomesAdmin(rote.App.SetupLink)
	link := Call[auth.Link](t, rote.Client, http.MethodPost, "/people", args{"name": "ben", "role": "builder"})
	p.ben.opens(strings.TrimPrefix(link.URL, rote.URL))
	p.ben.types("Password", adminPassword)
	p.ben.clicks(`//main//button`)
	p.ben.sees("Sign out")
	return p
}

// aimsAt finds a button, for doubleClicks. A live page may take it away before then.
func (p *person) aimsAt(name string) *person {
	p.t.Helper()
	p.do("finding "+name, chromedp.WaitVisible(buttonNamed(name)),
		chromedp.Evaluate[chromedp.Void]("void (window.aimedAt = document.evaluate(`"+buttonNamed(name)+"`, document).iterateNext())"))
	return p
}

// doubleClicks sends the button's form in the background, as the first half of a double click does, and then presses the button.
func (p *person) doubleClicks() {
	p.t.Helper()
	p.do("pressing twice", chromedp.Evaluate[chromedp.Void](`{
		const body = new URLSearchParams(new FormData(aimedAt.form, aimedAt))
		void fetch(aimedAt.form.getAttribute('action'), {method: 'POST', body, keepalive: true}).catch(() => {})
		aimedAt.form.requestSubmit(aimedAt)
	}`))
}

func buttonNamed(name string) string {
	return `(//main//button[contains(normalize-space(), ` + xpathText(name) + `)])[1]`
}

// bothPress has both people open a page, and then press one of its buttons twice, at the same time.
func (p pair) bothPress(path, name string) {
	p.Helper()
	p.ada.opens(path)
	p.ben.opens(path)
	p.ada.aimsAt(name)
	p.ben.aimsAt(name)
	var pressing sync.WaitGroup
	pressing.Go(p.ada.doubleClicks)
	p.ben.doubleClicks()
	pressing.Wait()
}

func (p pair) bothSee(texts ...string) {
	p.Helper()
	p.ada.sees(texts...)
	p.ben.sees(texts...)
}

const passedOver = "Not done again, because its write has landed"

func TestEveryWayOfTryingAgainWritesOnce(t *testing.T) {
	t.Parallel()
	agent := &model{}
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		switch {
		case !strings.Contains(r.Messages[0].Content, "copilot"):
			return agent.answer(r)
		case r.Last().Role == llm.RoleTool:
			return llmtest.Reply{Text: "Apply the card below."}
		}
		const correction = `{"corrected_target": {"role":"button","name":"Hand to carrier"}, "reason": "It does the same job."}`
		return llmtest.Reply{Calls: []llmtest.Call{{Name: "propose_correction", Arguments: correction}}}
	})
	agent.Server = server
	p := newPair(t, Start(t, func(c *app.Config) { c.Model = llm.Config{BaseURL: server.URL, Model: "scripted"} }))
	for name, way := range map[string]func(pair, depot){
		"Fix it": pair.fixIt, "Coach it": pair.coachIt, "Run it again": pair.runItAgain, "the copilot's card": pair.useTheCard,
		"a batch's retry": pair.retryTheBatch, "a write in doubt": pair.answerForAWrite, "It worked": pair.sayItWorked,
		"a hand-over": func(p pair, d depot) { p.handOver(d, agent) },
	} {
		d := openDepot(t, p.rote)
		way(p, d)
		writes := d.Writes()
		if len(writes) != 2 || writes[0] != ordered || !slices.Contains([]string{shipped, handedOver}, writes[1]) {
			t.Errorf("%s: the site saw %q", name, writes)
		}
	}
}

func (p pair) fixIt(d depot) {
	failed := d.stopAfterOrder()
	p.bothPress("/runs/"+failed.ID+"/fix", "Hand to carrier")
	p.bothSee("Succeeded", passedOver)
	p.ben.opens("/runs/" + failed.ID)
	p.ben.presses("Open its latest run")
	p.ben.sees("Succeeded", passedOver)
}

func (p pair) coachIt(d depot) {
	failed := d.stopAfterOrder()
	p.bothPress("/runs/"+failed.ID, "Coach it")
	eventually(p.T, "the retry", func() bool {
		failed = Call[run.Run](p.T, p.rote.Client, http.MethodGet, "/runs/"+failed.ID, nil)
		return failed.NextRunID != ""
	})
	coach := &sitting{t: p.T, rote: p.rote, run: run.Run{ID: failed.NextRunID, Status: run.Waiting}}
	coach.expects(run.NeedsReview).points("Hand to carrier", "")
	p.ben.opens("/runs/" + coach.run.ID + "/coach")
	p.ben.moves("Approve", "Succeeded", passedOver)
}

func (p pair) runItAgain(d depot) {
	failed := d.stopAfterOrder()
	pointAt(p.T, p.rote, failed, "Hand to carrier")
	p.bothPress("/runs/"+failed.ID, "Run it again")
	p.bothSee("Succeeded", passedOver)
}

// useTheCard has one person press the card, since a chat is its owner's alone, while the other presses the run's own button.
func (p pair) useTheCard(d depot) {
	failed := d.stopAfterOrder()
	p.ben.opens("/runs/" + failed.ID)
	p.ada.opens("/runs/" + failed.ID)
	p.ada.presses("Ask the copilot")
	p.ada.sees("Apply the card below.")
	p.ada.aimsAt("Apply").doubleClicks()
	p.ada.sees("Applied")
	p.ada.aimsAt("Run it again").doubleClicks()
	p.ben.aimsAt("Run it again").doubleClicks()
	p.bothSee("Succeeded", passedOver)
}

func (p pair) retryTheBatch(d depot) {
	d.redesign()
	path := "/batches/" + uploadRows(p.T, p.rote, d.skill, "Part\nnut\n").ID
	Call[any](p.T, p.rote.Client, http.MethodPut, path+"/plan", args{"step_timeout_ms": 1000})
	Call[any](p.T, p.rote.Client, http.MethodPost, path+"/start?wait=60", nil)
	row := Call[paging.Page[batch.Row]](p.T, p.rote.Client, http.MethodGet, path+"/rows", nil).Items[0]
	pointAt(p.T, p.rote, run.Run{ID: row.RunID}, "Hand to carrier")
	p.bothPress(path, "Run again")
	eventually(p.T, "the row to be done", func() bool { return Call[batch.Batch](p.T, p.rote.Client, http.MethodGet, path, nil).Counts.Done == 1 })
	p.ben.opens("/runs/" + row.RunID)
	p.ben.sees("This call has been tried again, and is done")
}

func (p pair) answerForAWrite(d depot) {
	d.Change(Pages{"POST /ship": Status(http.StatusBadGateway, "Bad gateway")})
	failed := p.rote.Run(p.T, d.order())
	p.bothPress("/runs/"+failed.ID, "Run it again")
	p.bothSee("Did this write reach the site?", "POST "+d.URL+"/ship")
	p.bothPress("/runs/"+Call[run.Run](p.T, p.rote.Client, http.MethodGet, "/runs/"+failed.ID, nil).NextRunID, "It landed")
	p.bothSee("Succeeded", "found that the write had landed")
}

func (p pair) sayItWorked(d depot) {
	d.Change(Pages{"/done": HTML(`<h1>Finished</h1><p role=status>Your parcel is on its way.</p>`)})
	failed := p.rote.Run(p.T, d.order())
	p.bothPress("/runs/"+failed.ID, "It worked")
	p.bothSee("said that it worked", "Revision 2")
}

// handOver has an agent that tries to order again in the first run, gives up, and does the same in the retry before it ships.
func (p pair) handOver(d depot, agent *model) {
	again := []move{click(`link "Start over"`), fill(`textbox "Part"`, "nut"), click(`button "Order"`)}
	agent.plays(again...)
	d.redesign()
	request := d.order()
	request.Fallback = run.FallbackAgent
	failed := p.rote.Fail(p.T, request, run.AgentGaveUp)
	toShipping := move{tool: "navigate", args: args{"url": d.URL + "/shipping"}}
	agent.plays(append(again, toShipping, click(`button "Hand to carrier"`), finish("The record was saved."))...)
	p.bothPress("/runs/"+failed.ID, "Run it again")
	p.bothSee("Succeeded", passedOver, "An earlier run of this call has sent POST")
}
