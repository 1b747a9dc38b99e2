package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
)

func TestTheChecklistLeadsANewcomerThroughThePracticeSite(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	for _, step := range []struct {
		progress, button string
		then             []string
	}{
		{"0 of 5 done", "Demonstrate a task", []string{"Succeeded", "on probation"}},
		{"1 of 5 done", `Run Refund order "1003"`, []string{"Succeeded", "now trusted"}},
		{"2 of 5 done", "Redesign and replay", []string{"Failed", "Fix it"}},
		{"3 of 5 done", "Fix the failed run", []string{"Send money back"}},
		{"4 of 5 done", "Explain the failed run", []string{"“Refund” button"}},
	} {
		p.opens("/")
		p.sees(step.progress)
		p.presses(step.button)
		if p.sees(step.then...); step.button == "Fix the failed run" {
			p.clicks(`(//button[@name="candidate"][contains(., "Send money back")])[1]`)
			p.sees("Succeeded", "Used a correction")
		}
	}
	if p.opens("/"); p.shows("First steps") {
		t.Error("the checklist stays when it is done")
	}
}
