package erasure

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"rote/db"
	"rote/internal/automate/batches"
	"rote/internal/automate/library"
	"rote/internal/model/batch"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func (in install) pack(name string) string {
	id := db.NewID()
	must(in.store.Packs.Add(in.ctx, id, pack.Fields{Name: name, Tags: []string{}}))
	return id
}

func (in install) upload(skillID, file string) string {
	return must(in.batches.Create(in.ctx, batches.Upload{SkillID: skillID, Name: "a.csv", Header: "1", Content: []byte(file)}, "ada")).ID
}

func (in install) begin(skillID, file string) string {
	id := in.upload(skillID, file)
	check(in.batches.Begin(in.ctx, id, "ada"))
	check(in.goOn())
	return id
}

func (in install) goOn() error { return in.batches.Job().Work(in.ctx, "") }

// write ends each run that is queued as one that wrote.
func (in install) write() error {
	for _, id := range must(in.store.Runs.Unended(in.ctx, shop)) {
		if r, err := in.store.Runs.Get(in.ctx, id); err == nil {
			r.Status, r.Writes = run.Succeeded, []run.Write{{Status: 200}}
			check(in.store.Runs.End(in.ctx, r, skill.Effort{}))
		}
	}
	return in.goOn()
}

func (in install) states(batchID string) []string {
	return in.sql(`SELECT state FROM batch_rows WHERE batch_id = $1 ORDER BY number`, batchID)
}

func TestRowsThatWroteAreHeldForASkillThatIsTaughtAgain(t *testing.T) {
	in := start(t)
	const task, file = `Add tag "red"`, "Tag\nblue\npink\ngrey\nteal\ngold\n"
	in.begin(in.teach(task, "red", "Runa Eld"), file)
	check(in.write()) // two are done, and two more are queued
	same(t, kindsOf(in.erase("Runa Eld").Matches), "[skill]")
	same(t, in.sql(`SELECT id FROM batches UNION SELECT id FROM runs WHERE status = 'queued'`), "[]")

	second := in.teach(`Please add tag "red".`, "red", "Tom Ek")
	same(t, in.states(in.upload(second, file)), "[held held pending pending pending]")
	same(t, in.states(in.upload(in.teach(`Remove tag "red"`, "red"), file)), "[pending pending pending pending pending]")

	in.begin(second, "Tag\ngold\n")
	check(in.write())
	must(in.library.AddWording(in.ctx, second, `Label with "red"`, "ada"))
	in.erase("Tom Ek")
	same(t, in.states(in.upload(in.teach(`Label with "red"`, "red"), file)), "[held held pending pending held]")

	must(in.store.Hosts.Delete(in.ctx, shop))
	same(t, in.sql(`SELECT host FROM row_marks UNION SELECT host FROM erased_skills`), "[]")
}

func TestARowWithASplitNameGoesWithItsRunAndNoOtherStarts(t *testing.T) {
	in := start(t)
	skillID := in.teach(`Add "Ann" "Lee"`, "Ann", "Lee")
	id := in.upload(skillID, "First,Town,Last\nEdda,Oslo,Quist\nEdda,Oslo,Berg\nTom,Oslo,Quist\nEDDA,Rome,Quíst\n")
	inputs := must(in.batches.Get(in.ctx, id)).Inputs
	check(in.batches.SetPlan(in.ctx, id, *decoded[batches.Plan](`{"columns": {"` + inputs[0].Name + `": 1, "` + inputs[1].Name + `": 3}}`)))
	check(in.batches.Begin(in.ctx, id, "ada"))
	check(in.goOn())

	same(t, kindsOf(in.erase("Edda Quist").Matches), "[run batch_row batch_row]")
	check(in.goOn())
	same(t, in.states(id), "[failed running running skipped]")
}

func TestErasingWhileABatchGoesOn(t *testing.T) {
	in := start(t)
	for round := range 6 {
		file, name := "Tag\n", "Runa Eld"
		for i := range 40 {
			file += "Edda Quist " + strconv.Itoa(round*100+i) + "\nother " + strconv.Itoa(round*100+i) + "\n"
		}
		if round%2 == 1 {
			name = "Edda Quist"
		}
		in.begin(in.teach(`Add tag "red"`, "red", "Runa Eld"), file)
		var worker sync.WaitGroup
		erased := make(chan struct{})
		worker.Go(func() {
			for {
				select {
				case <-erased:
					return
				default:
				}
				if err := in.write(); err != nil {
					t.Error(err)
				}
			}
		})
		traces, err := in.Erase(in.ctx, Request{Value: name})
		close(erased)
		worker.Wait()
		check(in.write())
		if left := must(in.Preview(in.ctx, Request{Value: name})).Matches; err != nil || len(traces.Staying)+len(left) > 0 {
			t.Errorf("erasing %s: %v; there is left %v, and later %v", name, err, traces.Staying, left)
		}
	}
}

func TestMatchesCanBeKept(t *testing.T) {
	in := start(t)
	in.pack("Berg one")
	in.pack("Berg two")
	in.teach("Call Berg", "hello")
	preview := must(in.Preview(in.ctx, Request{Value: "berg"}))
	same(t, kindsOf(preview.Matches), "[skill pack pack]")
	_, err := in.Erase(in.ctx, Request{Value: "berg", Keep: []string{"a slip"}})
	same(t, fault.Is(err, fault.KindInvalid), "true")
	same(t, must(in.Erase(in.ctx, Request{Value: "berg", Only: []string{}})).Matches, "[]")

	erased := must(in.Erase(in.ctx, Request{Value: "berg", Keep: []string{preview.Matches[0].ID, preview.Matches[1].ID}}))
	same(t, kindsOf(erased.Staying), "[skill pack]")
	same(t, in.sql(`SELECT name FROM packs ORDER BY id`), "[•••••• one Berg two]")
	must(in.library.Find(in.ctx, shop, "Call Berg"))
}

func TestMaskedNamesStayDistinct(t *testing.T) {
	in := start(t)
	for _, name := range []string{"Edda Quist", "edda_quist", "Quist, Edda"} {
		in.pack(name)
	}
	id := in.upload(in.teach(`Add tag "red"`, "red"), "Edda,Tag,Quist\n1,blue,2\n")
	in.erase("Edda Quist")
	same(t, in.sql(`SELECT name FROM packs ORDER BY name COLLATE "C"`), "[•••••• •••••• 2 •••••• 3]")
	same(t, strings.Join(must(in.batches.Get(in.ctx, id)).Layout.Columns, "|"), "••••••|Tag|•••••• 3")
}

func TestACorrectionOutlivesItsSource(t *testing.T) {
	in := start(t)
	id, _, err := in.store.Corrections.Add(in.ctx, in.pack("Fixes"), correction.Fix{Description: "Wait"})
	check(err)
	same(t, must(in.store.Corrections.Get(in.ctx, id)).SourceCount, "0")
	check(in.store.Corrections.AddSource(in.ctx, id, "api", correction.Source{SessionID: "call-edda-quist", WorkflowID: "refunds"}))
	in.erase("Edda Quist")
	same(t, must(in.store.Corrections.Get(in.ctx, id)).Source, "{call-•••••• refunds  }")
}

func TestChatsThatDrewOnWhatIsErasedGoToo(t *testing.T) {
	in := start(t)
	batch := in.begin(in.teach(`Add tag "red"`, "red"), "Tag\nBerg\nblue\n")
	for i, runID := range in.sql(`SELECT run_id FROM batch_rows WHERE batch_id = $1 ORDER BY number`, batch) {
		check(in.store.Chats.Add(in.ctx, chat.Owner{Identity: "ada"}, chat.Chat{ID: strconv.Itoa(i)}))
		check(in.store.Chats.Tie(in.ctx, strconv.Itoa(i), db.ChatTie{RunID: runID}))
	}
	same(t, kindsOf(must(in.Preview(in.ctx, Request{Value: "Berg"})).Matches), "[run batch_row chat]")
	in.erase("Berg")
	same(t, in.sql(`SELECT id FROM chats`), "[1]")
}

func TestAMarkWhoseContentIsGoneOutlivesItsSkill(t *testing.T) {
	in := start(t)
	first := in.teach(`Add tag "red"`, "red", "Runa Eld")
	check(in.store.Batches.Save(in.ctx, batch.Batch{ID: "b", Host: shop, SkillID: first, Status: batch.Deleted}))
	// The hash is spelled out, because installs have stored it so.
	in.sql(`INSERT INTO batch_rows (batch_id, number, state, fingerprint, wrote) VALUES ('b', 2, 'done', $1, true)`, in.store.Hash("batch row", first, "blue"))
	in.erase("Runa Eld")
	same(t, in.states(in.upload(in.teach(`Add tag "red"`, "red"), "Tag\nBlue\npink\n")), "[held pending]")
}

func TestTheBatchOfASkillThatIsKeptGoesOn(t *testing.T) {
	in := start(t)
	id := in.upload(in.teach(`Tag "red" for Berg`, "red"), "Berg\nblue\n")
	preview := must(in.Preview(in.ctx, Request{Value: "Berg"}))
	same(t, kindsOf(must(in.Erase(in.ctx, Request{Value: "Berg", Keep: []string{preview.Matches[0].ID}})).Staying), "[skill]")
	same(t, in.batches.Begin(in.ctx, id, "ada"), "<nil>")
}

func TestAChatStaysWithTheRunThatItDrewOn(t *testing.T) {
	in := start(t)
	batch := in.begin(in.teach(`Add tag "red"`, "red"), "Tag\nBerg one\nBerg two\n")
	runs := in.sql(`SELECT run_id FROM batch_rows WHERE batch_id = $1 ORDER BY run_id DESC`, batch)
	for id, drewOn := range map[string][]string{"kept": runs[:1], "erased": runs[1:], "both": runs} {
		check(in.store.Chats.Add(in.ctx, chat.Owner{Identity: "ada"}, chat.Chat{ID: id}))
		for _, runID := range drewOn {
			check(in.store.Chats.Tie(in.ctx, id, db.ChatTie{RunID: runID}))
		}
	}
	newest := must(in.Preview(in.ctx, Request{Value: "Berg"})).Matches[0]
	must(in.Erase(in.ctx, Request{Value: "Berg", Keep: []string{newest.ID}}))
	same(t, in.sql(`SELECT id FROM chats`), "[kept]")
}

func TestRowsAreHeldWhenTheErasedTaskItselfHadTheName(t *testing.T) {
	in := start(t)
	const file = "Tag\nblue\n"
	older := in.teach(`Remove tag "red"`, "red")
	in.begin(in.teach(`Add tag "red" for Runa Eld`, "red"), file)
	check(in.write())
	in.erase("Runa Eld")
	same(t, in.states(in.upload(in.teach(`Add tag "red" for the desk`, "red"), file)), "[held]")
	same(t, in.states(in.upload(older, file)), "[pending]")
}

func TestAskFirstOutlivesAnErasedSkill(t *testing.T) {
	in := start(t)
	const task = `Add tag "red"`
	asksFirst := func() bool {
		match, _ := in.library.Match(in.ctx, shop, must(skill.ParseTask(task)), "") // the agent goes by a miss's match too
		return match.Skill.ApproveWrites
	}
	first := in.teach(task, "red", "Runa Eld")
	exported := must(in.library.Export(in.ctx, db.SkillFilter{}))
	must(in.library.SetApproveWrites(in.ctx, first, true, "ada"))
	in.erase("Runa Eld")
	same(t, asksFirst(), "true")
	same(t, must(in.library.Import(in.ctx, exported, library.ImportOptions{Preview: true}, "ada")).Items[0].ApproveWrites, "true")
	second := in.teach(task, "red", "Tom Ek")
	same(t, asksFirst(), "true")

	must(in.library.SetApproveWrites(in.ctx, second, false, "ada"))
	in.erase("Tom Ek")
	same(t, asksFirst(), "false")
}

func TestAnErasedRunsIdempotencyKeyStartsNoOther(t *testing.T) {
	in := start(t)
	in.teach(`Add tag "red"`, "red")
	call := run.Call{Request: run.Request{Task: `Add tag "Runa Eld"`, Host: shop}}
	first := must(in.runner.Submit(in.ctx, call, "ada", "ticket-7"))
	must(in.runner.Cancel(in.ctx, first.ID))
	in.erase("Runa Eld")
	if _, err := in.runner.Submit(in.ctx, call, "ada", "ticket-7"); !fault.Is(err, fault.KindConflict) {
		t.Errorf("the same key again gave %v", err)
	}
	must(in.runner.Submit(in.ctx, call, "ada", "ticket-8"))
}

func TestANameSplitInALogOrAFileIsMasked(t *testing.T) {
	in := start(t)
	must(in.conn.Exec(in.ctx, `INSERT INTO assistants (id, name) VALUES ('a', 'Bot')`))
	in.sql(`INSERT INTO assistant_files VALUES ('a', 'staff.csv', $1)`, "Quist,7,Edda\nBerg,9,Edda\nEk,3,Tom\nQuist,8,Tom\n")
	in.sql(`INSERT INTO assistant_logs VALUES ('l', 'a', 'a.log', $1, '', 0)`, "DEBUG slots {'first': 'Edda', 'last': 'Quist'}")
	same(t, in.erase("Edda Quist").Staying, "[]")
	same(t, in.sql(`SELECT content FROM assistant_files UNION ALL SELECT content FROM assistant_logs`),
		"[••••••,7,••••••\nBerg,9,Edda\nEk,3,Tom\nQuist,8,Tom\n DEBUG slots {'first': '••••••', 'last': '••••••'}]")
}

func TestTwoAdminsEraseAtOnce(t *testing.T) {
	in := start(t)
	in.pack("Runa Eld")
	in.begin(in.teach(`Add tag "red"`, "red", "Runa Eld"), "Tag\nblue\nRuna Eld\npink\ngrey\n")
	check(in.write())
	var admins sync.WaitGroup
	for range 3 {
		admins.Go(func() {
			if erased, err := in.Erase(in.ctx, Request{Value: "Runa Eld"}); err != nil || len(erased.Staying) > 0 {
				t.Errorf("%v; there is left %v", err, erased.Staying)
			}
		})
	}
	admins.Wait()
	same(t, in.sql(`SELECT name FROM packs UNION ALL SELECT state FROM row_marks`), "[•••••• done done]")
}
