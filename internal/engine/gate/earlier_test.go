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
	landed := run.CallWrite{Write: run.Write{Method: r.Method}, Identity: []byte(g.SentWrite(r).Identity())}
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

func TestOnAPageThatHasLostSomethingACorrectionExcusesNoDifference(t *testing.T) {
	step := corrected(stepWith(learned(post("/contacts", "name", "Kim", "urgent", "yes"), skill.ClassWrite)))
	for reopened, want := range map[bool]Verdict{false: Send, true: HoldAndFail} {
		g := newGate()
		if reopened {
			g.Reopened()
		}
		g.Begin(step, false)
		if verdict := g.Decide(save).Verdict; verdict != want {
			t.Errorf("reopened is %t, and the verdict is %d", reopened, verdict)
		}
	}
}
