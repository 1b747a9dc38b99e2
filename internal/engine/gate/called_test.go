package gate

import (
	"testing"

	"rote/internal/model/skill"
)

func TestACalledSkillRepeatsNoWriteOfTheRun(t *testing.T) {
	numbered := func(number string) skill.Write {
		return learned(post("/contacts", "name", "Kim", "try", number), skill.ClassWrite)
	}
	write := numbered("1").MapTerms(func(term skill.Term) skill.Term {
		if term.Field == "try" {
			return skill.Term{Field: "try", Origin: skill.OriginGenerated, Form: skill.AsNumber}
		}
		return term
	})
	step := stepWith(write)
	call := func(g *Gate) { g.Call([]skill.Step{{Action: skill.Click, Effect: step.Learned}}) }
	first, again := post("/contacts", "name", "Kim", "try", "1"), post("/contacts", "name", "Kim", "try", "2")
	for name, c := range map[string]struct {
		events []event
		leaves bool
	}{
		"the first time":                 {[]event{call, begin(step)}, true},
		"twice, as the skill was taught": {[]event{call, begin(step), sent(first), begin(step)}, true},
		"after the agent":                {[]event{begin(click(nil)), sent(first), call, begin(step)}, false},
		"after another call":             {[]event{call, begin(step), sent(first), toAgent, call, begin(step)}, false},
		"by the agent, after a call":     {[]event{call, begin(step), sent(first), toAgent, begin(click(nil))}, false},
	} {
		g := newGate()
		for _, happen := range append([]event{toAgent}, c.events...) {
			happen(g)
		}
		if decision := g.Decide(again); (decision.Verdict == Send) != c.leaves {
			t.Errorf("%s: got %+v", name, decision)
		}
	}
}
