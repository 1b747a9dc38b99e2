package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

func TestTheCopilotExplainsAFailedRunAndItsCorrectionMendsIt(t *testing.T) {
	t.Parallel()
	hold := make(chan struct{})
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		// The script proposes only what the prompt has shown it.
		const target = `{"role":"button","name":"Hand to carrier"}`
		switch _, attached, _ := strings.Cut(r.Last().Content, "# Attached events"); {
		case r.Last().Role == llm.RoleTool:
			return llmtest.Reply{Text: "Apply the card below."}
		case !strings.Contains(attached, `"event":"miss"`) || !strings.Contains(r.Last().Content, target):
			return llmtest.Reply{Text: "The prompt lacks the evidence."}
		}
		return llmtest.Reply{Text: "The button was **renamed**", Hold: hold, Rest: ", so the step missed [1].", Calls: []llmtest.Call{
			{Name: "propose_correction", Arguments: `{"corrected_target": ` + target + `, "reason": "It does the same job."}`},
		}}
	})
	rote := Start(t, func(c *app.Config) { c.Model = llm.Config{BaseURL: model.URL, Model: "scripted"} })
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	const parcel = `<h1>Parcels</h1><label>Parcel <input name=parcel form=f></label>`
	site := NewSite(t, Pages{"/": HTML(parcel + `<form id=f method=post action=/ship><button>Ship</button></form>`)})
	rote.Succeed(t, run.Request{Task: `Ship "bolt"`, URL: site.URL, Steps: Steps(Fill("[name=parcel]", "bolt"), Click("button"))})
	site.Change(Pages{"/": HTML(parcel + `<form id=f method=post action=/carrier><button type=button>Help</button><button>Hand to carrier</button></form>`)})
	failed := rote.Fail(t, run.Request{Task: `Ship "cog"`, URL: site.URL, StepTimeoutMS: 500}, run.TargetNotFound)

	p.opens("/runs/" + failed.ID)
	p.do("ticking the miss", chromedp.Evaluate[chromedp.Void](`{ const box = document.querySelector('li.bad input[name=event]'); box.checked || box.click() }`))
	p.do("asking the copilot", chromedp.Click(`#attach-form button`))
	p.sees("What would you like to know?", "miss: target_not_found")
	p.types("Message", "Why did this stop?")
	p.presses("Send")
	p.sees("The button was renamed", "Answering…")
	p.do("reloading", chromedp.Reload())
	p.sees("Why did this stop?", "The button was renamed", "Answering…")
	close(hold)
	p.sees("The button was renamed, so the step missed [1].", "Apply the card below.", "642 tokens in, 24 out", "Correct step 2")
	if calls := len(model.Requests()); calls != 2 || strings.Contains(p.text(), "Answering…") {
		t.Errorf("the model was called %d times, want once and once after its tool. The page says: %s", calls, p.text())
	}

	chat := Must(chromedp.Run(p.ctx, chromedp.Evaluate[string](`location.pathname`)))
	source := Must(chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector('.chat-sources a').textContent`)))
	p.presses(source)
	eventually(t, "the source to open", func() bool { text := p.text(); return text != "" && !strings.Contains(text, "Why did this stop?") })
	p.sees(strings.Split(source, " › ")...)

	p.opens(chat)
	p.setsAnimationSpeed(nearlyStopped)
	p.presses("Apply")
	p.sees("Applied", "revision 2")
	p.pressesInVain("Run it again") // it comes up where Apply was
	p.presses("Run it again")
	p.sees("Succeeded", "0 model calls")
	if writes := site.Writes(); !slices.Equal(writes, []string{"/carrier parcel=cog"}) {
		t.Errorf("the site saw %q", writes)
	}
}
