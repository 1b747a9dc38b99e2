package gate

import (
	"testing"
)

func TestOnlyAStateThatAPageSavesByItselfMayBePutAgain(t *testing.T) {
	for _, c := range []struct {
		method            string
		fromTimer, leaves bool
	}{{"PUT", true, true}, {"PUT", false, false}, {"POST", true, false}} {
		r := post("/layout", "panel", "left")
		r.Method, r.FromTimer = c.method, c.fromTimer
		g := newGate()
		for _, happen := range []event{toAgent, begin(click(nil)), sent(r), begin(click(nil))} {
			happen(g)
		}
		if decision := g.Decide(r); (decision.Verdict == Send) != c.leaves {
			t.Errorf("%+v: got %+v", c, decision)
		}
	}
}
