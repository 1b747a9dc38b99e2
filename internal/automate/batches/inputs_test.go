package batches

import (
	"fmt"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// payments is a node whose skill pays a sum to a payee, with a memo.
func payments(t *testing.T) node {
	return start(t).teach("pay.test", `Pay "Orion" the sum "3000" for "rent"`, "#payee", "#sum", "#memo")
}

func (n node) rewrite(change library.Rewrite) {
	change.Rev, change.Confirm = must(n.library.Get(dbtest.Context(n.t), n.skillID)).Rev, true
	must(n.library.Rewrite(dbtest.Context(n.t), n.skillID, change, "ada"))
}

func (n node) editInput(edit skill.InputEdit) {
	n.rewrite(library.Rewrite{Inputs: []skill.InputEdit{edit}})
}

func (n node) startFile(file string) string {
	id := n.upload(file)
	check(n.Begin(dbtest.Context(n.t), id, "ada"))
	n.goOn()
	return id
}

// gave checks the values that a row's run was given.
func (n node) gave(id string, number int, want string) {
	n.t.Helper()
	started := must(n.store.Runs.Get(dbtest.Context(n.t), n.runOf(id, number)))
	if got := fmt.Sprint(started.Call.Inputs); got != want {
		n.t.Errorf("row %d gave %s, want %s", number, got, want)
	}
}

func TestAnOptionalInputNeedsNoColumnAndNoValue(t *testing.T) {
	n := payments(t)
	n.editInput(skill.InputEdit{From: "memo", Default: new("monthly")})
	id := n.startFile("Sum,Payee\n10,Lyra")
	n.stands(id, "running: running")
	if task := n.rows(id)[0].Task; task != `Pay "Lyra" the sum "10" for "monthly"` {
		t.Errorf("the row asks %s", task)
	}
	n.end(id, 2, wrote)
	n.stands(n.upload("Payee,Sum,Memo\nLyra,10,Monthly\nVega,20,\nVega,20,gift"), "draft: held pending pending")
}

func TestACellMustSuitItsInputAndMayBeLong(t *testing.T) {
	n := payments(t)
	n.editInput(skill.InputEdit{From: "sum", Name: new("amount"), Label: new("To pay"), Type: new(skill.NumberInput)})
	for _, header := range []string{"amount", "To pay", "Sum"} {
		id := n.upload("Memo," + header + ",Payee\nrent,plenty,Lyra\n" + strings.Repeat("long ", 15_000) + ",20,Vega")
		n.stands(id, "draft: invalid pending")
		if rows := n.rows(id); rows[0].Message != "To pay must be a number, such as 12 or 12.50." || len(rows[1].Task) > 300 {
			t.Errorf("%s: the first row says %q, and the second asks %.400s", header, rows[0].Message, rows[1].Task)
		}
	}
}

func TestARunningBatchFollowsItsInputsByName(t *testing.T) {
	n := payments(t)
	id := n.startFile("Payee,Sum,Memo\nLyra,10,a\nVega,20,b\nRigel,30,c\nDeneb,40,d\nMira,50,e")
	n.rewrite(library.Rewrite{Task: new("For {{input:memo}} send {{input:sum}} to {{input:payee}}")})
	n.editInput(skill.InputEdit{From: "sum", Name: new("amount")})
	n.end(id, 2, wrote)
	n.gave(id, 4, "[{memo c} {amount 30} {payee Rigel}]")

	kept := func(from int) skill.StepEdit { return skill.StepEdit{From: &from} }
	typing := skill.StepEdit{Action: skill.Fill, Target: &skill.Target{CSS: "#ref"}, Value: new("{{input:reference}}")}
	n.rewrite(library.Rewrite{
		Inputs: []skill.InputEdit{{Name: new("reference"), Required: new(false)}}, Steps: []skill.StepEdit{kept(0), kept(1), kept(2), typing, kept(3)},
	})
	n.end(id, 3, wrote)
	n.gave(id, 5, "[{memo d} {amount 40} {payee Deneb} {reference }]")
	n.stands(n.upload("Payee,Sum,Memo\nLyra,10,a\nAltair,10,a"), "draft: held pending")

	n.editInput(skill.InputEdit{From: "reference", Required: new(true)})
	n.end(id, 4, wrote)
	n.stands(id, "paused: done done done running pending")
	n.refuses(n.Resume(dbtest.Context(t), id, "ada"), fault.KindConflict, "now needs Reference")
}

func TestABatchPausesWhenTwoInputsHaveTradedNames(t *testing.T) {
	n := payments(t)
	id := n.startFile("Payee,Sum,Memo\nLyra,10,a\nVega,20,b\nRigel,30,c")
	for _, rename := range [][2]string{{"payee", "spare"}, {"memo", "payee"}, {"spare", "memo"}} {
		n.editInput(skill.InputEdit{From: rename[0], Name: new(rename[1])})
	}
	n.end(id, 2, wrote)
	n.stands(id, "paused: done running pending")
}
