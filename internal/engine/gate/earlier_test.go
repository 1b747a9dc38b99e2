package gate

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// after returns a gate in a later run of a call that has sent a request, and whose skill has one step.
func after(r observed.Request, taught observed.Step) *Gate {
	g := newGate()
	g.Expect([]skill.Step{{Action: skill.Click, Effect: taught.Learned}})
	landed := run.CallWrite{Write: run.Write{Method: r.Method, URL: r.URL}, Identity: []byte(g.SentWrite(r).Identity())}
	g.Earlier = Earlier{Landed: []run.CallWrite{landed}, Hash: func(identity string) []byte { return []byte(identity) }}
	return g
}

func TestAWriteOfAnEarlierRunDoesNotLeaveAgain(t *testing.T) {
	taught, link := stepWith(learned(save, skill.ClassWrite)), get(site+"/contacts/7/delete")
	for name, c := range map[string]struct {
		landed, request observed.Request
		events          []event
		leaves          bool
	}{
		"by the agent":                 {save, save, []event{toAgent, begin(click(nil))}, false},
		"by a person":                  {save, save, []event{(*Gate).HandToPerson, begin(click(nil))}, false},
		"by a corrected step":          {save, save, []event{begin(corrected(taught))}, false},
		"by a link":                    {link, link, []event{toAgent, begin(click(nil))}, false},
		"with another value":           {save, post("/contacts", "name", "Lee"), []event{toAgent, begin(click(nil))}, true},
		"by a later step, as taught":   {save, save, []event{begin(taught)}, true},
		"a read beside a landed write": {link, get(site + "/contacts"), []event{toAgent, begin(click(nil))}, true},
	} {
		g := after(c.landed, taught)
		for _, happen := range c.events {
			happen(g)
		}
		if verdict := g.Decide(c.request).Verdict; (verdict == Send || verdict == Pass) != c.leaves {
			t.Errorf("%s: the verdict is %d", name, verdict)
		}
	}
}

func TestAFieldThatTheContractCallsGeneratedMakesNoNewWrite(t *testing.T) {
	first, second := post("/contacts", "name", "Kim", "serial", "41"), post("/contacts", "name", "Kim", "serial", "42")
	write := learned(first, skill.ClassWrite).Decide("serial", []skill.Term{{Field: "serial", Origin: skill.OriginGenerated, Form: skill.AsNext}})
	g := after(first, stepWith(write))
	toAgent(g)
	g.Begin(click(nil), false)
	if verdict := g.Decide(second).Verdict; verdict != HoldAndFail {
		t.Errorf("the verdict is %d", verdict)
	}
}

func TestWithNoContractTheAgentCannotSendTheSameValuesAgain(t *testing.T) {
	g := after(post("/contacts", "name", "Kim", "form", "41"), saving())
	g.PassOver([]skill.Step{{Action: skill.Click, Effect: saving().Learned}})
	toAgent(g)
	g.Begin(click(nil), false)
	for name, want := range map[string]Verdict{"Kim": HoldAndFail, "Lee": Send} {
		if verdict := g.Decide(post("/contacts", "name", name, "form", "42")).Verdict; verdict != want {
			t.Errorf("%s: the verdict is %d", name, verdict)
		}
	}
}

func TestWhatLeavesFromAReopenedPage(t *testing.T) {
	whole := post("/contacts", "name", "Kim", "urgent", "yes")
	taught, forgetful := stepWith(learned(whole, skill.ClassWrite)), Reopened{Forgetful: true}
	opening := observed.Step{Index: -1, Template: skill.Step{Action: skill.Navigate}}
	for name, c := range map[string]struct {
		page    Reopened
		step    observed.Step
		request observed.Request
		verdict Verdict
	}{
		"a correction, on a page that is whole":  {Reopened{}, corrected(taught), save, Send},
		"a correction, without a tick":           {forgetful, corrected(taught), save, HoldAndFail},
		"a correction that only moves the write": {forgetful, corrected(taught), post("/people", "name", "Kim", "urgent", "yes", "do", "lodge"), Send},
		"a write with no contract":               {forgetful, saving(), save, HoldAndFail},
		"a hidden field that is new":             {Reopened{NewMarks: []string{"order=8"}}, click(nil), post("/ship", "order", "8"), HoldAndFail},
		"an id that is new":                      {Reopened{NewMarks: []string{"7004"}}, click(nil), post("/orders/7004/ship"), HoldAndFail},
		"an id that was there":                   {Reopened{NewMarks: []string{"7004"}}, click(nil), post("/orders/7003/ship"), Send},
		"what the page sends of the task":        {Reopened{}, opening, post("/pay", "name", "Kim"), Drop},
		"what it sends of its own":               {Reopened{}, opening, post("/session/renew"), Pass},
	} {
		g := newGate()
		g.HasReopened(c.page)
		g.CorrectedControl("do")
		g.Begin(c.step, false)
		if verdict := g.Decide(c.request).Verdict; verdict != c.verdict {
			t.Errorf("%s: the verdict is %d", name, verdict)
		}
	}
}
