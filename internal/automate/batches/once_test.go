package batches

import (
	"sync"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func TestRepeatsAreHeldUntilConfirmed(t *testing.T) {
	n := start(t)
	first := n.begin("A100 a100 0100 #N/A")
	n.stands(first, "running: running held running invalid")
	n.end(first, 2, wrote)
	n.end(first, 4, missed)
	n.stands(first, "finished: done held failed invalid")

	second := n.begin("A100 0100 100")
	n.stands(second, "running: held running running")
	n.end(second, 3, wrote)
	n.end(second, 4, wrote)
	check(n.decide(first, Retry))
	n.stands(first, "finished: done held held invalid")
	check(n.decide(first, Confirm, 3))
	check(n.decide(first, Skip))
	n.stands(first, "running: done running skipped invalid")
	n.refuses(n.decide(first, Confirm, 3), fault.KindConflict, "Row 3 is running")
}

func TestOnlyRowsThatFailedWithoutWritingRunAgain(t *testing.T) {
	n := start(t)
	id := n.begin("1 2 3 4 5 6 7")
	for row, result := range []run.Result{missed, refused, wrote, broke, crashed, wrote} {
		n.end(id, row+2, result)
	}
	check(n.store.Runs.AddEvents(dbtest.Context(t), n.runOf(id, 8), []run.Event{{Kind: run.EventWriting, Step: new(1)}}))
	n.end(id, 8, crashed)
	n.stands(id, "finished: failed refused done uncertain failed done uncertain")
	n.stands(n.upload("Order\n1\n2\n3\n4\n5\n6\n7"), "draft: pending held held held pending held held")

	n.refuses(n.decide(id, Retry, 2, 5), fault.KindConflict, "Row 5 is uncertain")
	n.refuses(n.decide(id, MarkDone), fault.KindInvalid, "check each on the site")
	check(n.decide(id, MarkDone, 5))
	check(n.decide(id, MarkNotDone, 8))
	check(n.decide(id, Retry))
	n.stands(id, "running: running refused done done running done pending")
}

func TestAWrittenRowOutlivesItsRunItsContentAndItsBatch(t *testing.T) {
	n := start(t)
	id := n.begin("1 2 3 4")
	n.end(id, 2, wrote)
	n.end(id, 3, run.Result{Outputs: map[string]run.Output{"total": {Text: "5"}}})
	n.end(id, 4, missed)
	n.refuses(n.Delete(dbtest.Context(t), id), fault.KindConflict, "still running")
	n.sql(`DELETE FROM runs RETURNING id`)
	n.goOn()
	n.stands(id, "finished: done done failed uncertain")
	check(n.EraseRows(dbtest.Context(t), id, []int{2}))
	check(n.Delete(dbtest.Context(t), id))
	_, err := n.Get(dbtest.Context(t), id)
	n.refuses(err, fault.KindNotFound, "no such batch")
	n.stands(n.upload("Order\n1\n2\n3\n4"), "draft: held pending pending held")
}

func TestProcessesAndBatchesThatRaceStartEachRowOnce(t *testing.T) {
	n := start(t)
	check(n.SetHostLimit(dbtest.Context(t), host, 4))
	const file = "Order\n1\n2\n3\n4\n5\n6\n7\n8"
	ids, nodes := []string{n.upload(file), n.upload(file)}, []node{n, n.another(), n.another()}
	for _, id := range ids {
		check(n.Begin(dbtest.Context(t), id, "ada"))
	}
	for range 3 {
		var all sync.WaitGroup
		for _, other := range nodes {
			all.Go(other.goOn)
		}
		all.Wait()
		queued := must(n.store.Runs.Unended(dbtest.Context(t), host))
		if len(queued) > 4 {
			t.Errorf("%d runs at once", len(queued))
		}
		for _, id := range queued {
			check(n.store.Runs.End(dbtest.Context(t), run.Run{ID: id, Status: run.Succeeded, Result: wrote}, skill.Effort{}))
		}
	}
	a, b := must(n.Get(dbtest.Context(t), ids[0])), must(n.Get(dbtest.Context(t), ids[1]))
	if runs := n.sql(`SELECT id FROM runs`); len(runs) != 8 || a.Counts.Done+b.Counts.Done != 8 || a.Counts.Held+b.Counts.Held != 8 {
		t.Errorf("%d runs, %+v, %+v", len(runs), a.Counts, b.Counts)
	}
}
