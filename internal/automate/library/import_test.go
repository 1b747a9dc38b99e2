package library_test

import (
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func libraryOf(skills ...string) []byte {
	return []byte(`{"format": "rote.library", "version": 1, "skills": [` + strings.Join(skills, ",") + `]}`)
}

func clicking(host, task, name string) string {
	return `{"host": "` + host + `", "task": "` + task + `", "steps": [{"action": "click", "target": {"role": "button", "name": "` + name + `"}}]}`
}

func (n node) imports(file []byte, options library.ImportOptions) (actions []library.ImportAction) {
	for _, item := range must(n.Import(dbtest.Context(n.t), file, options, "ann")).Items {
		actions = append(actions, item.Action)
	}
	return actions
}

func (n node) export() string { return string(must(n.Export(dbtest.Context(n.t), db.SkillFilter{}))) }

func TestAnImportReplacesStepsOnlyWhenAsked(t *testing.T) {
	n := start(t)
	save, send := n.trusted("Save", clicks("Save")), n.trusted("Send", clicks("Send"))
	file := libraryOf(clicking(host, "save!", "Save"), clicking(host, "Send", "Send now"), clicking(host, "Print", "Print"), clicking(host, "print", "Print"))
	before := n.export()
	equal(t, n.imports(file, library.ImportOptions{Preview: true, Replace: true}), []library.ImportAction{library.Same, library.Replace, library.Add})
	equal(t, n.export(), before)

	equal(t, n.imports(file, library.ImportOptions{}), []library.ImportAction{library.Same, library.Conflict, library.Add})
	n.stands(send, skill.Trusted, 1)
	equal(t, n.imports(file, library.ImportOptions{Replace: true}), []library.ImportAction{library.Same, library.Replace, library.Same})
	n.stands(save, skill.Trusted, 1)
	n.stands(send, skill.Probation, 2)
	n.stands(skill.Skill{ID: n.found("Print")}, skill.Probation, 1)
}

func TestAnImportIsAllOrNothing(t *testing.T) {
	n := start(t)
	good := clicking(host, "Save", "Save")
	_, err := n.Import(dbtest.Context(t), libraryOf(good, clicking(host, "Save", "Keep")), library.ImportOptions{}, "ann")
	refused(t, err, fault.KindInvalid)
	_, err = n.Import(dbtest.Hiding(t, "hr.test"), libraryOf(good, clicking("hr.test", "Pay", "Pay")), library.ImportOptions{}, "ann")
	refused(t, err, fault.KindForbidden)

	n.sql(`ALTER TABLE revisions ADD CHECK (script::text NOT LIKE '%Explode%')`)
	if _, err = n.Import(dbtest.Context(t), libraryOf(good, clicking(host, "Fail", "Explode")), library.ImportOptions{}, "ann"); err == nil {
		t.Error("the database refused a skill, and the import did not say so")
	}
	equal(t, n.sql(`SELECT name FROM hosts`), []string{})
}

func TestAnExportLeavesOutWhatMustNotTravel(t *testing.T) {
	n := start(t)
	n.record("Sign in", types("#password", "quincetree"))
	must(n.Deprecate(dbtest.Context(t), n.record("Purge", clicks("Purge")).ID, "", "ann"))
	n.record("Save", clicks("Save"))
	n.imports(libraryOf(clicking("hr.test", "Pay", "Pay")), library.ImportOptions{})
	file := string(must(n.Export(dbtest.Hiding(t, "hr.test"), db.SkillFilter{})))
	for text, want := range map[string]bool{"Save": true, `"memory_only_left_out": 1`: true, "quincetree": false, "Sign in": false, "Purge": false, "hr.test": false} {
		if strings.Contains(file, text) != want {
			t.Errorf("holds %s: %v\n%s", text, !want, file)
		}
	}
}

func TestImportingAgainBringsBackALostMemoryOnlySkill(t *testing.T) {
	n := start(t)
	file := libraryOf(`{"host": "` + host + `", "task": "Sign in", "steps": [{"action": "fill", "target": {"css": "#password"}, "value": "quincetree"}]}`)
	equal(t, n.imports(file, library.ImportOptions{}), []library.ImportAction{library.Add})
	equal(t, n.imports(file, library.ImportOptions{}), []library.ImportAction{library.Same})
	equal(t, n.sql(`SELECT script::text FROM revisions WHERE script IS NOT NULL`), []string{})
	restarted := n.another()
	equal(t, restarted.found("Sign in"), "")
	equal(t, restarted.imports(file, library.ImportOptions{}), []library.ImportAction{library.Replace})
	if restarted.found("Sign in") == "" {
		t.Error("the skill is still lost")
	}
}

func TestOnlyOneOfSeveralEditsAtOnceIsSaved(t *testing.T) {
	n := start(t)
	s, results := n.record("Save", clicks("Save")), make(chan error)
	for _, name := range []string{"Keep", "Store", "Commit", "Apply"} {
		go func() {
			_, err := n.Rewrite(dbtest.Context(t), s.ID, library.Rewrite{Rev: 1, Steps: []skill.StepEdit{{From: new(0), Name: &name}}}, "ann")
			results <- err
		}()
	}
	conflicts := 0
	for range 4 {
		if fault.Is(<-results, fault.KindConflict) {
			conflicts++
		}
	}
	equal(t, conflicts, 3)
	n.stands(s, skill.Probation, 2)
}
