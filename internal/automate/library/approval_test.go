package library_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
)

const asking = `"approve_writes": true`

// with adds fields to a skill of a file.
func with(entry string, fields ...string) string {
	return "{" + strings.Join(fields, ",") + "," + entry[1:]
}

func (n node) asksFirst(task string) bool {
	match, _ := n.Match(dbtest.Context(n.t), host, must(skill.ParseTask(task)), "")
	return match.Skill.ApproveWrites
}

func (n node) previewSays(file []byte, texts ...string) {
	n.t.Helper()
	preview := string(must(json.Marshal(must(n.Import(dbtest.Context(n.t), file, library.ImportOptions{Preview: true}, "ann")))))
	for _, text := range texts {
		if !strings.Contains(preview, text) {
			n.t.Errorf("the preview lacks %s: %s", text, preview)
		}
	}
}

func TestAnImportSwitchesAskFirstOnAndNeverOff(t *testing.T) {
	save := clicking(host, "Save", "Save")
	for name, c := range map[string]struct {
		file    []byte
		replace bool
	}{
		"the same steps":        {file: libraryOf(with(save, asking))},
		"other steps, kept":     {file: libraryOf(with(clicking(host, "Save", "Keep"), asking))},
		"other steps, replaced": {file: libraryOf(with(clicking(host, "Save", "Keep"), asking)), replace: true},
		"a repeat in the file":  {file: libraryOf(save, with(save, asking))},
		"one of its wordings":   {file: libraryOf(with(clicking(host, "Store", "Store"), asking, `"wordings": ["Save"]`))},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t)
			n.trusted("Save", clicks("Save"))
			n.previewSays(c.file, `"approve_writes":true`, `"approvals_added":`)
			equal(t, n.asksFirst("Save"), false)
			n.imports(c.file, library.ImportOptions{Replace: c.replace})
			equal(t, n.asksFirst("Save"), true)

			silent := libraryOf(clicking(host, "Save", "Commit"))
			n.previewSays(silent, `"approve_writes":true`, `"approvals_added":0`)
			n.imports(silent, library.ImportOptions{Replace: true})
			equal(t, n.asksFirst("Save"), true)
		})
	}
}

func TestTheSameStepsDropNothingUnsaid(t *testing.T) {
	n := start(t)
	save := clicking(host, "Save", "Save")
	n.trusted("Save", clicks("Save"))
	n.trusted("Send", clicks("Send"))
	worded := libraryOf(with(save, `"wordings": ["Keep it", "Send", "Save"]`), with(save, `"wordings": ["Store it", "Keep it"]`))
	n.previewSays(worded, `"wordings_added":2`, "“Send” is left out")
	n.imports(worded, library.ImportOptions{})
	equal(t, []string{n.found("Keep it"), n.found("Store it")}, []string{n.found("Save"), n.found("Save")})
	n.previewSays(worded, `"wordings_added":0`)

	signedIn := libraryOf(with(save, `"sign_in": "main"`))
	equal(t, n.imports(signedIn, library.ImportOptions{}), []library.ImportAction{library.Conflict})
	equal(t, n.imports(signedIn, library.ImportOptions{Replace: true}), []library.ImportAction{library.Replace})
	equal(t, n.imports(libraryOf(save), library.ImportOptions{}), []library.ImportAction{library.Same})
	equal(t, strings.Contains(n.export(), `"sign_in": "main"`), true)
}

func TestAskFirstOutlastsWhateverBecomesOfASkill(t *testing.T) {
	n := start(t)
	id := n.trusted("Save", clicks("Save")).ID
	must(n.SetApproveWrites(dbtest.Context(t), id, true, "ann"))
	equal(t, strings.Contains(n.export(), asking), true)

	n.demonstrate("Keep it", clicks("Save"))
	n.imports(libraryOf(clicking(host, "Store it", "Save"), clicking(host, "Print", "Print")), library.ImportOptions{})
	equal(t, []bool{n.asksFirst("Keep it"), n.asksFirst("Store it"), n.asksFirst("Print")}, []bool{true, true, false})

	n.demonstrate("Save", clicks("Save all"))
	equal(t, n.asksFirst("Save"), true)
	equal(t, must(n.Rollback(dbtest.Context(t), id, 2, 1, "ann")).ApproveWrites, true)
	must(n.Deprecate(dbtest.Context(t), id, "", "ann"))
	equal(t, n.asksFirst("Save"), true) // for the agent, which does a task that has no skill
	n.record("Save", clicks("Commit"))
	equal(t, n.asksFirst("Save"), true)
}
