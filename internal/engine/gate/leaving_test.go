package gate

import "testing"

func TestLeavingAnInterposedPage(t *testing.T) {
	g := newGate()
	g.Leaving(func(address string) bool { return address == site+"/new" })
	if g.Decide(get(site+"/accept")).Verdict != Drop || g.Decide(save).Verdict != Drop || g.Decide(asPage(post("/new"))).Verdict != Drop {
		t.Error("a write, or the load of another page, may leave")
	}
	onward := g.Decide(get(site + "/new"))
	if onward.Verdict != Pass {
		t.Fatal("the page that the run was going to is held")
	}
	g.Record(onward.Write)
	if g.Decide(get(site+"/new/start")).Verdict != Pass || g.Decide(save).Verdict != Drop {
		t.Error("the next page must be free to move on, and not to write")
	}
}
