package library_test

import (
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func paymentLog(payee, sum, memo string) (log []skill.LogEntry) {
	for _, part := range [][]skill.LogEntry{types("#payee", payee), types("#amount", sum), types("#memo", memo), clicks("Pay")} {
		log = append(log, part...)
	}
	return log
}

// typed returns what a task would have the skill type, or why it would not run.
func typed(t *testing.T, l *library.Library, task string) string {
	found, err := l.Find(dbtest.Context(t), host, task)
	if err != nil {
		return err.Error()
	}
	var values []string
	for _, step := range found.Steps {
		if step.Value != "" {
			values = append(values, step.Value)
		}
	}
	return strings.Join(values, "|")
}

func TestValuesGoByNameThroughEveryChange(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	id := must(n.RecordLog(ctx, host, `Pay "Orion" the sum "3000"`, paymentLog("Orion", "3000", "Thanks"), "ann")).Skill.ID
	sends := func(when string) {
		t.Helper()
		for _, task := range []string{`Pay "Lyra" the sum "50"`, `Send "50" to "Lyra"`} {
			if got := typed(t, n.Library, task); !strings.HasPrefix(got, "Lyra|50|") {
				t.Errorf("%s, %s types %s", when, task, got)
			}
		}
	}
	if _, err := n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Task: new(`Send "…" to "…"`)}, "ann"); err == nil || !strings.Contains(err.Error(), "{{input:payee}} and {{input:amount}}") {
		t.Errorf("bare blanks in new words: %v", err)
	}
	if _, err := n.AddWording(ctx, id, `Pay "1" to "2"`, "ann"); err == nil {
		t.Error("a wording with bare blanks was added")
	}
	reworded := must(n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Task: new(`Send {{input:amount}} to {{input:payee}}`)}, "ann")).Skill
	equal(t, []any{reworded.Rev, reworded.Task, reworded.Title}, []any{1, `Send "…" to "…"`, "Send ‹Amount› to ‹Payee›"})
	sends("after rewording")

	must(n.Report(ctx, id, 1, true, "ann"))
	renamed := must(n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Inputs: []skill.InputEdit{{From: "amount", Name: new("total"), Label: new("Total")}}}, "ann")).Skill
	equal(t, []any{renamed.Rev, renamed.State, renamed.Title}, []any{2, skill.Trusted, "Send ‹Total› to ‹Payee›"})
	sends("after renaming")

	equal(t, must(n.RecordLog(ctx, host, `Send "7000" to "Vega"`, paymentLog("Vega", "7000", "Thanks"), "ann")).Revised, false)
	sends("after teaching by the other wording")

	must(n.Rewrite(ctx, id, library.Rewrite{Rev: 2, Task: new(`Say "Thanks" and send {{input:amount}} to {{input:payee}}`)}, "ann"))
	equal(t, typed(t, n.Library, `Say "Bye" and send "50" to "Lyra"`), "Lyra|50|Bye")
	must(n.Rollback(ctx, id, 3, 1, "ann"))
	sends("after a rollback")
	equal(t, must(n.Get(ctx, id)).Inputs.Names(), []string{"payee", "total"})

	url := dbtest.URL(t)
	other := node{t: t, url: url, store: dbtest.Open(t, url, secret.NewKey())}.another()
	must(other.Import(ctx, must(n.Export(ctx, db.SkillFilter{})), library.ImportOptions{}, "ann"))
	n = other
	sends("after an export and an import")
}

func TestAShortValueInALongerTextWaitsForAnAnswer(t *testing.T) {
	for answer, want := range map[skill.ChanceAnswer]string{skill.ChanceFixed: "Lyra|950|net 30 days", skill.ChanceMeant: "Lyra|950|net 950 days"} {
		t.Run(string(answer), func(t *testing.T) { answerChance(t, answer, want) })
	}
}

func answerChance(t *testing.T, answer skill.ChanceAnswer, want string) {
	n := start(t)
	ctx := dbtest.Context(t)
	teach := func() library.Recorded {
		return must(n.RecordLog(ctx, host, `Pay "Orion" the sum "30"`, paymentLog("Orion", "30", "net 30 days"), "ann"))
	}
	id := teach().Skill.ID
	equal(t, typed(t, n.Library, `Pay "Lyra" the sum "30"`), "Lyra|30|net 30 days")
	if got := typed(t, n.Library, `Pay "Lyra" the sum "950"`); !strings.Contains(got, "‹Amount› also stood inside the text of step 3") {
		t.Errorf("before the answer: %s", got)
	}
	must(n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Inputs: []skill.InputEdit{{From: "amount", Chance: answer}}}, "ann"))
	equal(t, typed(t, n.Library, `Pay "Lyra" the sum "950"`), want)
	equal(t, teach().Revised, false)
	equal(t, typed(t, n.Library, `Pay "Lyra" the sum "950"`), want)
}

func TestASkillOfAnEarlierReleaseKeepsItsNames(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	id := must(n.RecordLog(ctx, host, `Refund order "1042"`, append(types("#number", "1042"), clicks("Refund")...), "ann")).Skill.ID
	must(n.RecordLog(ctx, host, `Refund order "1042"`, append(types("#reference", "1042"), clicks("Refund")...), "ann"))
	n.sql(`UPDATE revisions SET script = (script::jsonb - 'inputs')::json`)
	n.sql(`UPDATE skills SET title = NULL`)

	detail := must(n.another().Get(ctx, id))
	equal(t, detail.Title, "Refund order ‹Reference›")
	equal(t, detail.Inputs, skill.Inputs{{Name: "reference", Label: "Reference", Type: skill.TextInput, Required: true, Aliases: []string{"number", "order"}}})
	equal(t, detail.Revisions[1].Script.Inputs, detail.Inputs)
}
