package batches

import (
	"strings"
	"testing"

	"rote/db/dbtest"
)

func (n node) explains(id string, index int, words ...string) {
	n.t.Helper()
	message := n.rows(id)[index].Message
	for _, word := range words {
		if !strings.Contains(message, word) {
			n.t.Errorf("%q lacks %q", message, word)
		}
	}
}

func TestARowWithABlankValueIsHeldUntilConfirmed(t *testing.T) {
	n := start(t).teach(host, `Pay order "1042" the amount "5.00"`, "#order", "#amount")
	id := n.upload("order,amount,note\n7,1.50,\n8,,x\n9,\u00a0,x\n10\n,,x\n")
	n.stands(id, "draft: pending held held held invalid")
	n.explains(id, 1, "Amount is blank")

	check(n.Begin(dbtest.Context(t), id, "ada"))
	n.goOn()
	n.end(id, 2, wrote)
	check(n.decide(id, Confirm, 3))
	check(n.decide(id, Skip, 4))
	n.stands(id, "running: done running skipped held invalid")

	n.end(id, 3, missed)
	check(n.decide(id, Retry, 3))
	n.stands(id, "running: done running skipped held invalid")
}

func TestConfirmingABlankDoesNotConfirmARepeat(t *testing.T) {
	n := start(t).teach(host, `Pay order "1042" the amount "5.00"`, "#order", "#amount")
	id := n.upload("order,amount\n8,\n8,\n")
	check(n.Begin(dbtest.Context(t), id, "ada"))
	check(n.decide(id, Confirm))
	n.stands(id, "running: running held")
	n.explains(id, 1, "same values as row 2")
	n.end(id, 2, wrote)

	again := n.upload("order,amount\n8,\n")
	n.explains(again, 0, "Another batch has done", "Amount is blank")
	check(n.Begin(dbtest.Context(t), again, "ada"))
	check(n.decide(again, Confirm))
	n.stands(again, "running: running")
}
