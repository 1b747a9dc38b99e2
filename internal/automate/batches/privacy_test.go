package batches

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

func TestCellsAreSealedAndSecretsNeverComeBack(t *testing.T) {
	n := start(t).teach(host, `Add user "Bo" with "plum-tree"`, "#user", "#password")
	id := n.upload("User,Initial,Notes\nzinnia@example.org,orchid-lamp,card 4111 1111 1111 1111")
	check(n.SetPlan(dbtest.Context(t), id, Plan{Columns: map[string]skill.InputValue{"password": "initial"}}))
	check(n.Begin(dbtest.Context(t), id, "ada"))
	n.goOn()
	file, err := n.Results(dbtest.Context(t), id)
	if seen := fmt.Sprint(string(file.Content), n.rows(id)); err != nil || strings.Contains(seen, "orchid") || strings.Contains(seen, "4111") || !strings.Contains(seen, "zinnia") {
		t.Errorf("%s, %v", seen, err)
	}
	if found := must(n.Rows(dbtest.Context(t), id, RowFilter{Search: "orch", Limit: 1})).Items; len(found) > 0 {
		t.Error("a search finds a hidden cell")
	}
	stored := fmt.Sprint(n.sql(`SELECT b::text FROM batches b UNION ALL SELECT r::text FROM batch_rows r`))
	for _, value := range []string{"zinnia", "orchid", "refunds.csv"} {
		if strings.Contains(stored, value) || strings.Contains(stored, hex.EncodeToString([]byte(value))) {
			t.Errorf("%s is stored in clear", value)
		}
	}
	n.end(id, 2, wrote)
	if kept := must(n.store.Batches.Rows(dbtest.Context(t), id, db.RowFilter{}))[0].Cells[1]; kept != secret.Hidden {
		t.Errorf("a done row keeps %q", kept)
	}
}

func TestResultsKeepWhatIdentifiesARow(t *testing.T) {
	n := start(t)
	id := n.upload("Order,Device,Notes\n4000000000006,490154203237518,\n4000000000000002,356938035643809,\n7,,5555555555554444\n4242 4242 4242 4242,,")
	file, err := n.Results(dbtest.Context(t), id)
	check(err)
	for _, row := range []string{"4000000000006,490154203237518,,", "4000000000000002,356938035643809,,", "7,," + secret.Hidden + "4444,", secret.Hidden + "4242,,,"} {
		if !strings.Contains(string(file.Content), "\n"+row) {
			t.Errorf("no row begins %s in %s", row, file)
		}
	}
}

func TestErasedRowsNeverRun(t *testing.T) {
	n := start(t)
	id := n.upload("Order,Note\n1,for Ann Lee\n2,Joann Leeds\n3,\n4,ANN  LEE again")
	check(n.Begin(dbtest.Context(t), id, "ada"))
	n.goOn()
	check(n.EraseRows(dbtest.Context(t), id, []int{2, 5}))
	n.end(id, 2, missed)
	n.stands(id, "running: failed running running skipped")
	n.refuses(n.decide(id, Retry, 2), fault.KindConflict, "erased")
	if file, _ := n.Results(dbtest.Context(t), id); strings.Contains(string(file.Content), "Ann") || !strings.Contains(string(file.Content), "Joann") {
		t.Errorf("%s", file)
	}
}

func TestHiddenAndForgottenHosts(t *testing.T) {
	n := start(t)
	id, outsider := n.begin("1 2 3"), dbtest.Hiding(t, host)
	_, rows := n.Rows(outsider, id, RowFilter{Limit: 1})
	_, results := n.Results(outsider, id)
	_, created := n.Create(outsider, Upload{SkillID: n.skillID}, "eve")
	for _, err := range []error{rows, results, created, n.Pause(outsider, id, "eve"), n.Delete(outsider, id), n.SetHostLimit(outsider, host, 1)} {
		n.refuses(err, fault.KindNotFound, "no such")
	}
	if listed := must(n.List(outsider, db.BatchFilter{})).Items; len(listed) > 0 {
		t.Error("a hidden host's batch is listed")
	}
	other := n.teach("other.test", `Refund order "1"`, "#order").upload("Order\n1")
	must(n.store.Hosts.Delete(dbtest.Context(t), host))
	n.goOn()
	if left := n.sql(`SELECT id FROM batches UNION SELECT batch_id FROM batch_rows`); len(left) != 1 || left[0] != other {
		t.Errorf("the batches %v are left, want only %s", left, other)
	}
}
