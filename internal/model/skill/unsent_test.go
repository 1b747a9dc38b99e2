package skill

import "testing"

func TestUnsentForms(t *testing.T) {
	wrote := Effect{Writes: []Write{{Class: ClassWrite}}}
	do := func(action Action, e Effect) Step {
		return Step{Action: action, Target: &Target{Role: "button"}, Effect: &e}
	}
	link := func(e Effect) Step { return Step{Action: Click, Target: &Target{Role: "link"}, Effect: &e} }
	fill := do(Fill, Effect{})
	for name, c := range map[string]struct {
		steps             []Step
		warns, didNothing bool
	}{
		"sent":                       {steps: []Step{fill, fill, do(Click, wrote)}},
		"saves by itself":            {steps: []Step{do(Fill, wrote)}},
		"filters a list":             {steps: []Step{do(Fill, Effect{Changes: true, Entry: Entry{Filters: true}})}},
		"asks the site":              {steps: []Step{do(Fill, Effect{Loads: []Path{{}}})}},
		"a search form":              {steps: []Step{fill, do(Press, Effect{Navigates: true})}},
		"a sum that is read":         {steps: []Step{fill, do(Fill, Effect{Changes: true}), do(Read, Effect{})}},
		"a box that was ticked":      {steps: []Step{do(Check, Effect{Untried: true})}},
		"not learned yet":            {steps: []Step{{Action: Fill}}},
		"only filled":                {steps: []Step{fill, do(Select, Effect{})}, warns: true, didNothing: true},
		"opened and filled":          {steps: []Step{link(Effect{Navigates: true}), fill, do(Scroll, Effect{})}, warns: true, didNothing: true},
		"a counter moves":            {steps: []Step{do(Fill, Effect{Changes: true})}, warns: true},
		"cancelled":                  {steps: []Step{fill, do(Click, Effect{Changes: true, Removes: true})}, warns: true},
		"left, and another one sent": {steps: []Step{fill, link(Effect{Navigates: true}), do(Click, wrote)}, warns: true},
		"filled after the write":     {steps: []Step{fill, do(Click, wrote), fill}, warns: true},
	} {
		if warns, didNothing := UnsentCaution(c.steps) != "", DidNothing(c.steps); warns != c.warns || didNothing != c.didNothing {
			t.Errorf("%s: warns is %v, and did nothing is %v", name, warns, didNothing)
		}
	}
}
