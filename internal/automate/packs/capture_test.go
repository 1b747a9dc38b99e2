package packs_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
)

func TestTheAutomaticPackAndTheSameFixAreMadeOnce(t *testing.T) {
	in := start(t)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() { in.capture(fmt.Sprintf(`{"new_target": "#b%d"}`, i%2), "") })
	}
	all.Wait()
	list := must(in.List(dbtest.Context(t), "", "", 0)).Items
	equal(t, len(list), 1)
	equal(t, []any{list[0].Name, list[0].Tags, list[0].Category, list[0].CorrectionCount}, []any{packs.AutoPackName, []string{"auto", "coaching"}, "learning", 2})
	again := in.capture(`{"corrected_target": {"css": "#b0"}, "description": "other words"}`, "")
	equal(t, []any{again.Merged, again.SourceCount, again.SessionID, again.Action}, []any{true, 5, "unknown", "unknown"})
}

func TestThePackIsTheNamedThenTheConfiguredThenTheAutomatic(t *testing.T) {
	in := start(t)
	_, err := in.with(packs.Settings{DefaultPack: "Gone", NoAutoPack: true}).Capture(dbtest.Context(t), packs.Capture{Fix: fixOf(letsGo)})
	says(t, err, "switched off")
	_, err = in.Capture(dbtest.Context(t), packs.Capture{Fix: fixOf(letsGo), Pack: "nowhere"})
	says(t, err, "pack_id: names no pack")

	named, configured := in.pack("Named"), in.pack("Configured")
	in = in.with(packs.Settings{DefaultPack: "configured"})
	equal(t, []string{in.capture(letsGo, named.ID).PackID, in.capture(letsGo, "").PackID}, []string{named.ID, configured.ID})
	must(in.Delete(dbtest.Context(t), configured.ID))
	got := in.capture(letsGo, "")
	equal(t, []any{got.PackName, strings.Contains(got.Notice, "“configured” does not exist")}, []any{packs.AutoPackName, true})
}

func TestASensitiveLiteralIsLeftOutAndSaidSo(t *testing.T) {
	got := start(t).capture(`{"type": "fill", "original_target": "#password", "new_params": {"value": "larch-wood"}}`, "")
	if stored := string(must(json.Marshal(got))); strings.Contains(stored, "larch") || !strings.Contains(got.Notice, "not stored") {
		t.Errorf("captured as %s", stored)
	}
}

func TestACorrectionRevisesItsSkillAndTheQuarantinedOnesThatItMends(t *testing.T) {
	in := start(t)
	order, gift, other := in.teach(`Order "tea"`, "Place order"), in.teach(`Give "tea"`, "Place order"), in.teach(`Drop "tea"`, "Remove")
	trusted := in.teach(`Send "tea"`, "Place order")
	in.replay(trusted, true)
	in.replay(gift, false)
	in.replay(other, false)
	failed := in.replay(order, false)

	got := in.correct(failed, letsGo)
	equal(t, got.Source, correction.Source{SessionID: failed.ID, WorkflowID: order.ID, NodeID: "1"})
	equal(t, []string{got.Host, got.Action, got.ElementType, got.FailureReason, got.OriginalTarget.Name}, []string{host, "click", "button", "target_not_found", "Place order"})
	stands := func(s skill.Skill) string {
		d := in.skill(s)
		return fmt.Sprint(d.State, " ", d.Rev, " ", d.Steps[1].Target.Name, " ", len(d.Steps[1].Corrected))
	}
	equal(t, []string{stands(order), stands(gift), stands(other), stands(trusted)},
		[]string{"probation 2 Let's go 1", "probation 2 Let's go 0", "quarantine 1 Remove 0", "trusted 1 Place order 0"})

	equal(t, len(in.correct(failed, letsGo).Revised), 0)
	in.correct(failed, `{"new_target": {"role": "button", "name": "Buy"}}`)
	equal(t, stands(order), "probation 3 Buy 1")

	_, err := in.InRun(dbtest.Context(t), packs.Capture{}, failed, new(2))
	says(t, err, "step: must be from 0 to 1")
}

func TestWhereACorrectionMatches(t *testing.T) {
	in := start(t)
	pack := in.pack("Shop")
	own, hostless := in.capture(placeFix, pack.ID), in.capture(letsGo, pack.ID)
	equal(t, [][]string{in.active(host), in.active("other.test")}, [][]string{{own.ID}, nil})
	must(in.Update(dbtest.Context(t), pack.ID, packs.PackChange{Everywhere: new(true)}, "ann"))
	equal(t, in.active("other.test"), []string{hostless.ID})
	equal(t, len(must(in.ForHost(dbtest.Hiding(t, host), host))), 0)

	found := must(in.ForSteps(dbtest.Context(t), host, in.skill(in.teach(`Order "tea"`, "Place order")).Steps, []string{"tea"}))
	equal(t, []any{len(found), found[0].Step, found[0].ID}, []any{1, 1, own.ID})

	must(in.Update(dbtest.Context(t), pack.ID, packs.PackChange{Enabled: new(false)}, "ann"))
	equal(t, in.active(host), nil)
}

func TestACorrectionThatKeepsFailingIsSwitchedOffAndFlagged(t *testing.T) {
	in := start(t)
	s, id := in.teach(`Order "tea"`, "Place order"), in.capture(placeFix, "").ID
	for _, ok := range []bool{true, false, false, true, false, false} {
		in.replay(s, ok, id, id, "deleted meanwhile")
	}
	equal(t, in.active(host), []string{id})
	in.replay(s, false, id)
	flagged := must(in.Flagged(dbtest.Context(t), 5))
	equal(t, []any{in.active(host), len(flagged), flagged[0].Applied, flagged[0].Succeeded}, []any{[]string(nil), 1, 7, 2})
}
