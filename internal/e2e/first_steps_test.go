package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/practice"
)

// lastChange comes with the screenshot, after which a run's page stands still and can be clicked.
const lastChange = "The page at the end"

func TestTheChecklistLeadsANewcomerThroughThePracticeSite(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	// Each step is offered where the one before ends, and Home keeps count.
	p.sees("0 of 5 done")
	amiss := rote.Succeed(t, run.Request{Task: `Refund order "1002"`, URL: practice.URL + "orders", Steps: Steps(ClickNamed("link", "Customers"))})
	p.opens("/runs/" + amiss.ID)
	p.sees("Next: Teach a task", "0 of 5 done", lastChange)
	p.presses("Demonstrate a task")
	p.sees("Succeeded", "Now replay it", lastChange)
	p.presses("Replay")
	p.sees("Succeeded", "now trusted", "Next: Redesign the site", "2 of 5 done", lastChange)
	p.presses("Redesign and replay")
	p.sees("Failed", "Fix it", "Next: Correct it")
	p.opens("/")
	p.sees("3 of 5 done")
	p.presses("Fix the failed run")
	p.clicks(`(//button[@name="candidate"][contains(., "Send money back")])[1]`)
	p.sees("Succeeded", "Used a correction", "4 of 5 done", lastChange)
	p.presses("Explain the failed run")
	p.sees("“Refund” button", "the last of the first steps")
	if p.opens("/"); p.shows("First steps") {
		t.Error("the checklist stays when it is done")
	}
}
