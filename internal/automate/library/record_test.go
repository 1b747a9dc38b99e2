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

func TestAnActionOutsideTheTableIsNotStored(t *testing.T) {
	n := start(t)
	task := must(skill.ParseTask("save the draft"))
	draft := must(skill.DistilLog(task, clicks("Edit", "Save")))
	draft.Steps[1].Action = "evaluate"
	equal(t, n.store.Hosts.Add(dbtest.Context(t), host), nil)
	err := n.store.Tx(dbtest.Context(t), func(q *db.Queries) error {
		_, err := n.Record(dbtest.Context(t), q, library.Recording{Host: host, Task: task, Draft: draft, Origin: skill.FromDemonstration, By: "ann"})
		return err
	})
	refused(t, err, fault.KindInvalid)
	equal(t, n.found("save the draft"), "")
}

func confirmedBy(message string) skill.Draft {
	draft := renewal(renewLog(), "49")
	draft.Start = "https://shop.test/"
	draft.Steps[1].Effect.Signs = &skill.Signs{All: []skill.Sign{{Kind: skill.Says, Text: message}}}
	return draft
}

func changedLines(d library.Detail) (lines []string) {
	signs := map[library.Change]string{library.Added: "+ ", library.Removed: "- "}
	for _, line := range library.Diff(d.Revisions[1].Script, d.Revisions[0].Script) {
		if line.Change != library.Unchanged {
			lines = append(lines, signs[line.Change]+line.Text)
		}
	}
	return lines
}

func TestEveryChangeIsARevisionWithADiff(t *testing.T) {
	n := start(t)
	for _, c := range []struct {
		why    string
		change func(*skill.Draft)
		lines  []string
	}{
		{"another start address", func(d *skill.Draft) { d.Start += "new" }, []string{"- Start at https://shop.test/", "+ Start at https://shop.test/new"}},
		{"another saved sign-in", func(d *skill.Draft) { d.SignIn = "clerk" }, []string{"+ Use the saved sign-in “clerk”"}},
		{"another write", func(d *skill.Draft) { d.Steps[1].Effect.Writes[0].Path.Pattern = "/v2/pay" }, []string{"- POST /pay is a write", "+ POST /v2/pay is a write"}},
		{"another confirmation", func(d *skill.Draft) { *d = confirmedBy("Filed") }, []string{"- Confirmation: the page says “Paid”", "+ Confirmation: the page says “Filed”"}},
		{"New steps", func(d *skill.Draft) {
			*d = confirmedBy("Filed")
			d.Steps[1].Target.Name = "Send"
		}, []string{"- Click the “Pay” button", "+ Click the “Send” button", "- Confirmation: the page says “Paid”", "+ Confirmation: the page says “Filed”"}},
	} {
		s := n.teach(confirmedBy("Paid")).Skill
		n.report(s, true)
		n.teach(confirmedBy("Paid"))
		n.record(renew, renewLog())
		n.stands(s, skill.Trusted, s.Rev)

		changed := confirmedBy("Paid")
		c.change(&changed)
		if got := n.teach(changed); !got.Revised || !strings.Contains(got.Skill.Why, c.why) {
			t.Errorf("%s: revised is %t, because %q", c.why, got.Revised, got.Skill.Why)
		}
		n.stands(s, skill.Probation, s.Rev+1)
		equal(t, changedLines(n.get(s)), c.lines)

		must(n.Rollback(dbtest.Context(t), s.ID, s.Rev+1, s.Rev, "ann"))
		equal(t, n.get(s).Script, confirmedBy("Paid").Script)
	}
}

func TestAnActionLogLeavesAMemoryOnlySkillInMemory(t *testing.T) {
	n := start(t)
	draft := confirmedBy("Paid")
	draft.Start, draft.Sensitive = "https://shop.test/?for=kim@example.com", "The start address holds an e-mail address."
	s := n.teach(draft).Skill
	n.record(renew, renewLog())
	n.stands(s, skill.Probation, 1)
	equal(t, n.sql("SELECT count(script)::text FROM revisions"), []string{"0"})
}
