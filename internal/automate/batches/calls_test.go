package batches

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// stopAfter ends a row's run as one that has made a write, and has then missed its next target.
func (n node) stopAfter(id string, number, step int, confirmed bool) (runID string) {
	runID = n.runOf(id, number)
	write := run.Write{Step: step, Method: "POST", URL: "https://shop.test/order", Status: 200}
	entry := run.LedgerEntry{Write: write, Number: 1, Identity: []byte{1}, Outcome: run.OutcomeAccepted, Confirmed: confirmed}
	check(n.store.Runs.AddRecord(dbtest.Context(n.t), runID, 0, run.Record{Ledger: []run.LedgerEntry{entry}}))
	n.end(id, number, run.Result{Writes: []run.Write{write}, Failure: missed.Failure})
	return runID
}

func (n node) retry(runID string) error {
	_, err := n.runner.Retry(dbtest.Context(n.t), runID, run.Retry{}, "ben")
	n.goOn()
	return err
}

func (n node) standing(id string, number int) run.Standing {
	return must(n.store.Calls.Tries(dbtest.Context(n.t), n.runOf(id, number))).Standing()
}

func TestARetryOnTheRunsPageSettlesItsRow(t *testing.T) {
	n := start(t)
	id := n.begin("1 2")
	failed := n.runOf(id, 2)
	n.end(id, 2, missed)
	n.end(id, 3, wrote)
	check(n.retry(failed))
	n.stands(id, "finished: running done")
	n.refuses(n.decide(id, Retry, 2), fault.KindConflict, "Row 2 is running")
	n.end(id, 2, wrote)
	check(n.decide(id, Retry))
	n.stands(id, "finished: done done")
}

func TestABatchsRetryGoesOnOnlyWhereNoWriteIsInDoubt(t *testing.T) {
	n := start(t)
	id := n.begin("1 2")
	landed, doubted := n.stopAfter(id, 2, 1, true), n.stopAfter(id, 3, 1, false)
	check(n.decide(id, Retry))
	n.stands(id, "running: running uncertain")
	if standing := n.standing(id, 2); len(standing.Landed) != 1 {
		t.Errorf("the row's new run does not know of its write: %+v", standing)
	}
	n.refuses(n.retry(landed), fault.KindConflict, "already at work")

	check(n.decide(id, MarkNotDone, 3))
	check(n.decide(id, Retry))
	n.stands(id, "running: running running")
	if standing := n.standing(id, 3); len(standing.Lost) != 1 || n.runOf(id, 3) == doubted {
		t.Errorf("the person's word was not taken: %+v", standing)
	}
}

func TestARowThatIsDoneElsewhereIsNotTriedAgain(t *testing.T) {
	n := start(t)
	id := n.begin("1 2")
	marked, twinned := n.stopAfter(id, 2, 1, true), n.runOf(id, 3)
	n.end(id, 3, missed)
	check(n.decide(id, MarkDone, 2))
	n.refuses(n.retry(marked), fault.KindConflict, "row done")
	n.end(n.begin("2"), 2, wrote)
	n.refuses(n.retry(twinned), fault.KindConflict, "has done the same values")
	check(n.Delete(dbtest.Context(t), id))
	n.refuses(n.retry(marked), fault.KindConflict, "row done")
	if runs := must(n.store.Runs.List(dbtest.Context(t), db.RunFilter{Status: run.Queued, Limit: 5})).Items; len(runs) > 0 {
		t.Errorf("a refused retry left %+v", runs)
	}
}

func TestARowThatWroteDoesNotStartAnewOnceItsRunsAreGone(t *testing.T) {
	n := start(t)
	id := n.begin("1 2")
	n.stopAfter(id, 2, 1, true)
	n.end(id, 3, missed)
	n.sql(`DELETE FROM runs RETURNING id`)
	check(n.decide(id, Retry))
	n.stands(id, "running: uncertain running")
	n.explains(id, 0, "Finish it on the site")
}

func TestNotDoneSaysNothingOfAWriteThatOthersFollow(t *testing.T) {
	n := start(t)
	id := n.begin("1 2")
	n.stopAfter(id, 2, 0, false)
	n.stopAfter(id, 3, 0, false)
	check(n.decide(id, MarkNotDone, 2, 3))
	check(n.decide(id, Retry))
	if r := must(n.store.Runs.Get(dbtest.Context(t), n.runOf(id, 2))); !r.AsksOutcome {
		t.Errorf("the row's run is %s, and does not ask", r.Status)
	}
	n.stands(n.begin("3 4"), "running: running running") // the two questions take no browser
}
