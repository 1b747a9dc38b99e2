package batches

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

func TestThreeFailuresInARowPause(t *testing.T) {
	n := start(t)
	id := n.begin("1 2 3 4 5 6 7 8 9")
	// Three failures end one after another, but a success started between them.
	n.end(id, 3, wrote)
	n.end(id, 2, missed)
	n.end(id, 4, missed)
	n.end(id, 5, refused)
	n.stands(id, "running: failed done failed refused running running pending pending pending")
	n.end(id, 6, missed)
	n.end(id, 7, missed)
	n.stands(id, "paused: failed done failed refused failed failed pending pending pending")
	check(n.Resume(dbtest.Context(t), id, "ada"))
	n.goOn()
	n.end(id, 8, missed)
	n.stands(id, "running: failed done failed refused failed failed failed running running")
}

func TestPauseAndCancel(t *testing.T) {
	n := start(t)
	id := n.begin("1 2 3 4 5 1")
	check(n.Pause(dbtest.Context(t), id, "ada"))
	n.end(id, 2, wrote)
	n.stands(id, "paused: done running pending pending pending held")
	check(n.Resume(dbtest.Context(t), id, "ada"))
	n.goOn()
	claimed, err := n.store.Runs.Claim(dbtest.Context(t), n.runOf(id, 3), n.options.Process.ID)
	if request := claimed.Request; err != nil || request.Task != `Refund order "2"` || request.Fallback != run.FallbackNone {
		t.Errorf("%+v, %v", claimed, err)
	}
	check(n.Cancel(dbtest.Context(t), id, "ada"))
	n.end(id, 3, wrote)
	n.stands(id, "cancelled: done done failed skipped skipped skipped")
	n.refuses(n.Resume(dbtest.Context(t), id, "ada"), fault.KindConflict, "was cancelled")
	n.refuses(n.decide(id, Retry), fault.KindConflict, "was cancelled")
}

func TestABatchPausesWhenItsSkillCannotRun(t *testing.T) {
	n := start(t)
	id := n.begin("1 2 3")
	must(n.library.Report(dbtest.Context(t), n.skillID, 1, false, "agent"))
	n.end(id, 2, wrote)
	n.stands(id, "paused: done running pending")
	n.refuses(n.Resume(dbtest.Context(t), id, "ada"), fault.KindConflict, "in quarantine")
}

func TestBatchesTakeTurnsAndLeaveRoomForSingleRuns(t *testing.T) {
	n := start(t)
	single := must(n.runner.Submit(dbtest.Context(t), run.Call{Request: run.Request{Task: `Refund order "9"`, Host: host}}, "bo", ""))
	first, second := n.begin("1 2 3"), n.begin("4 5")
	n.stands(first, "running: running pending pending")
	must(n.runner.Cancel(dbtest.Context(t), single.ID))
	n.goOn()
	n.stands(second, "running: running pending")
	n.end(second, 2, wrote)
	n.stands(first, "running: running running pending")

	check(n.SetHostLimit(dbtest.Context(t), host, MaxHostLimit))
	n.goOn()
	n.stands(n.teach("other.test", `Refund order "1"`, "#order").begin("1"), "running: pending")
	if !hasRoom(db.BatchLoad{}, 1) || hasRoom(db.BatchLoad{Rows: 1}, 1) {
		t.Error("with one worker, batches get one run at a time")
	}
}
