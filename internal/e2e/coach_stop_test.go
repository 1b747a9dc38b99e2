package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
)

func TestARunFromASkillsPageWaitsForACoachWhoIsAskedBeforeStopping(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site, taught := teachPart(t, rote)
	site.Change(Pages{"POST /save": Redirect("/queue"), "/queue": HTML(`<p role=status>Filed under Parts.</p>`)})
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/skills/" + taught.Skill.ID)
	p.types("Part", "nut")
	p.clicks(`//input[@name="fallback"]`)
	p.presses("Run")
	p.clicks(`//main//a[contains(@href, "/coach")]`)
	p.sees("Your move", "It worked")
	p.clicks(`//summary[normalize-space()="Stop the run"]`)
	p.sees("This run has already written: it sent POST", "Stopping does not undo that.")
	p.moves("Yes, stop the run", "This run has already written", "Check the site")
	wantWrites(t, site, "/save part=nut")
}
