package batches

import (
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestABatchGoesOnAfterItsProcessDiedAndWaitsForNoPoll(t *testing.T) {
	n := start(t)
	check(n.SetHostLimit(dbtest.Context(t), host, 1))
	id := n.upload("Order\n1\n2\n3")
	check(n.Begin(dbtest.Context(t), id, "ada"))
	dbtest.DieDuring(t, n.store, n.Job())

	changed, stop := n.Watch(id)
	defer stop()
	job := n.Job()
	job.Every = time.Hour
	dbtest.Work(t, n.options.Process, job)
	for number := 2; number <= 4; number++ {
		for n.runOf(id, number) == "" {
			<-changed
		}
		r := must(n.store.Runs.Get(dbtest.Context(t), n.runOf(id, number)))
		r.Status, r.Result = run.Succeeded, wrote
		check(n.store.Runs.End(dbtest.Context(t), r, skill.Effort{}))
	}
	must(n.Wait(dbtest.Context(t), id, time.Minute))
	n.stands(id, "finished: done done done")
	if due := must(job.Due(dbtest.Context(t))); len(due) != 0 {
		t.Errorf("with nothing running, %v is due", due)
	}
}
