package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func (p *person) choosesFile(name string, content []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.do("choosing "+name, chromedp.SetUploadFiles(`//main//input[@type="file"]`, []string{path}))
}

func TestImportingTheSameStepsBringsTheirAskFirst(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site, taught := teachPart(t, rote)
	approval := "/skills/" + taught.Skill.ID + "/approval"
	Call[skill.Skill](t, rote.Client, http.MethodPost, approval, args{"approve_writes": true})
	file := Call[json.RawMessage](t, rote.Client, http.MethodGet, "/skills/export", nil)
	Call[skill.Skill](t, rote.Client, http.MethodPost, approval, args{"approve_writes": false})

	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/skills/import")
	p.choosesFile("skills.json", file)
	p.presses("Preview")
	p.sees("Already here", "No skill to add")
	if !p.shows("Ask first will be switched on for 1 skill") {
		t.Fatalf("the preview says: %s", p.text())
	}
	p.presses("Import")
	p.sees("Ask first was switched on for 1 skill", "Wait for approval")
	sitAt(t, rote, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.NeedsConsent).says(run.Stop).ends(run.Cancelled)
	wantWrites(t, site)
}

func TestAFileAndPastedTextAreBothImported(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/conversations/import")
	p.choosesFile("one.json", []byte(`{"sender_id": "from-the-file", "event": "user", "text": "Hello"}`))
	p.types("Or paste it", `{"sender_id": "from-the-box", "event": `)
	p.presses("Import")
	eventually(t, "an answer", func() bool { return p.shows("cut short") || p.shows("Imported") })
	if !p.shows("The pasted text") {
		t.Fatalf("the page says: %s", p.text())
	}
	// The refusal has kept both the text and the file.
	p.do("ending the text", chromedp.Evaluate[chromedp.Void](`void (document.querySelector('textarea').value += '"user", "text": "Hi"}')`))
	p.presses("Import")
	p.sees("Imported 2 conversations", "from-the-file", "from-the-box")
}
