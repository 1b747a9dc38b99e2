package library_test

import (
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestASkillOfAnEarlierReleaseAsksAboutChanceToo(t *testing.T) {
	const task = `Pay "Orion" the sum "30"`
	n := start(t)
	ctx := dbtest.Context(t)
	must(n.RecordLog(ctx, host, task, paymentLog("Orion", "30", "net 30 days"), "ann"))
	teaching := run.Run{ID: db.NewID(), Host: host, Task: task, Via: run.ViaDemonstration}
	must(n.store.Runs.Add(ctx, db.NewRun{Run: teaching, Task: must(skill.ParseTask(task))}))
	n.sql(`UPDATE revisions SET script = (script::jsonb - 'inputs')::json, origin = 'demonstration', run_id = '` + teaching.ID + `'`)
	n.sql(`UPDATE skills SET title = NULL`)

	if got := typed(t, n.another().Library, `Pay "Lyra" the sum "950"`); !strings.Contains(got, "perhaps by chance") {
		t.Errorf("it types %s", got)
	}
}
