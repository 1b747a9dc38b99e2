package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestATaskWithoutQuotes(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page(form(field("Door", "door")+"<label>PIN <input id=pin name=pin type=password></label><button id=save>Save</button>")))
	steps := func(door string) run.Request {
		return run.Request{URL: site.URL + "/", Steps: Steps(Fill("#door", door), Fill("#pin", "hunter-two"), Click("#save"))}
	}
	lesson := steps("1042")
	lesson.Task = `Unlock door "1042" with "hunter-two"`
	taught := rote.Succeed(t, lesson)

	site.Change(nil)
	replayed := rote.Succeed(t, run.Request{Task: `Please unlock the door 2210 with "larch-nine".`})
	if story := rote.Story(t, replayed); !strings.Contains(story, `Read the task as: Unlock door "2210" with "`) || strings.Contains(story+replayed.Task, "larch-nine") {
		t.Errorf("the timeline of %q is\n%s", replayed.Task, story)
	}

	missed := rote.Fail(t, run.Request{Task: "Unlock door 2210 with larch-ten", Host: site.Host}, run.NoSkill)
	if want := []run.Suggestion{{ID: taught.Skill.ID, Task: `Unlock door "…" with "…"`}}; !slices.Equal(missed.Failure.Suggestions, want) {
		t.Errorf("the suggestions are %v", missed.Failure.Suggestions)
	}
	if story := rote.Story(t, missed); strings.Contains(story+missed.Task, "larch-ten") {
		t.Errorf("the password is shown in %q\n%s", missed.Task, story)
	}
	rote.Fail(t, run.Request{Task: `Unlock door 2210 and 2211 with "larch-nine"`, Host: site.Host}, run.NoSkill)
	if writes := site.Writes(); len(writes) != 1 || !strings.HasSuffix(writes[0], "door=2210&pin=larch-nine") {
		t.Errorf("the site got %q", writes)
	}

	for range 3 {
		Call[struct{}](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/replays", map[string]any{"rev": 1, "ok": false})
	}
	rote.Fail(t, run.Request{Task: `Unlock door 2210 with "larch-nine"`, Host: site.Host}, run.SkillQuarantined)
	lesson = steps("3310")
	lesson.Task = `Unlock door 3310 with "hunter-two"`
	if again := rote.Succeed(t, lesson); again.Skill.ID != taught.Skill.ID {
		t.Errorf("teaching it again without quotes made another skill\n%s", rote.Story(t, again))
	}
}

func TestAPersonPicksASuggestionAndKeepsTheWords(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page(form(field("Order", "order")+field("Ticket", "ticket")+"<button id=save>Save</button>")))
	rote.Succeed(t, run.Request{
		Task: `Refund order "1042" for ticket "T-103"`, URL: site.URL + "/", Steps: Steps(Fill("#order", "1042"), Fill("#ticket", "T-103"), Click("#save")),
	})
	site.Change(nil)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.runs("T-7 wants a refund of 2210", site.URL+"/")
	p.sees("Did you mean")
	if len(site.Writes()) > 0 {
		t.Fatal("a suggestion ran by itself")
	}
	p.presses("Run this skill")
	p.sees("Keep these words")
	p.presses("Keep as a wording")
	p.sees("The skill now answers to that wording")
	rote.Succeed(t, run.Request{Task: "T-8 wants a refund of 31"})
	if writes := site.Writes(); len(writes) != 2 || !strings.HasSuffix(writes[0], "order=2210&ticket=T-7") || !strings.HasSuffix(writes[1], "order=31&ticket=T-8") {
		t.Errorf("the site got %q", writes)
	}
}
