package library_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func (n node) neverStored(text string) {
	n.t.Helper()
	dump := strings.Join(n.sql(`SELECT s::text FROM skills s UNION ALL SELECT w::text FROM wordings w
		UNION ALL SELECT r::text FROM revisions r UNION ALL SELECT e::text FROM skill_events e`), "\n")
	if !strings.Contains(dump, host) || strings.Contains(dump, text) || strings.Contains(dump, hex.EncodeToString([]byte(text))) {
		n.t.Errorf("looking for %q in:\n%s", text, dump)
	}
}

func TestAMemoryOnlySkillLeavesAStub(t *testing.T) {
	n := start(t)
	const task = "Enter as ann / madeup"
	s := n.trusted(task, types("#pwd", "madeup"))
	equal(t, s.Persisted, false)
	equal(t, must(n.Find(dbtest.Context(t), host, task)).Steps[0].Value, "madeup")
	equal(t, []string{n.get(s).Task, n.get(s).Steps[0].Value}, []string{"Enter as ann / " + secret.Hidden, secret.Hidden})

	other := n.another()
	equal(t, other.found(task), "")
	equal(t, other.get(s).Task, "")
	equal(t, must(other.Owner(dbtest.Context(t), host, must(skill.ParseTask(task)))), n.process.ID)

	other.record(task, types("#pwd", "madeup"))
	equal(t, other.found(task), s.ID)
	other.stands(s, skill.Trusted, 1)
	equal(t, must(n.Owner(dbtest.Context(t), host, must(skill.ParseTask(task)))), other.process.ID)
	n.neverStored("madeup")
	n.neverStored("Enter as")
}

func TestAMemoryOnlyRevisionRetiresTheStoredOne(t *testing.T) {
	n := start(t)
	s := n.trusted("Invite", types("#who", "Ann"))
	n.record("Invite", types("#who", "ann@example.com"))
	n.stands(s, skill.Probation, 2)
	equal(t, n.another().found("Invite"), "")

	equal(t, n.record("Invite", types("#who", "{{secret:who}}")).Persisted, true)
	equal(t, must(n.another().Find(dbtest.Context(t), host, "Invite")).Steps[0].Value, "{{secret:who}}")
	equal(t, n.get(s).Wordings, []string{"Invite"})
	n.neverStored("ann@example.com")
}

func TestSlotsAndNamedSecretsAreTheWayOut(t *testing.T) {
	n := start(t)
	equal(t, n.record(`Sign in with "madeup"`, types("#pwd", "madeup")).Persisted, true)
	equal(t, n.record(`Log in with {{secret:shop}}`, types("#pwd", "{{secret:shop}}")).Persisted, true)
	n.neverStored("madeup")
}
