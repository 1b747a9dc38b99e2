package packs_test

import (
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/packs"
	"rote/internal/model/pack"
)

func (in install) take(text string, onConflict packs.OnConflict) packs.Imported {
	return must(in.Import(dbtest.Context(in.t), must(packs.Read([]byte(text))), onConflict, "bea"))
}

func TestAPackFromOneInstallMendsASkillInAnother(t *testing.T) {
	first := start(t)
	packID := first.correct(first.replay(first.teach(`Order "tea"`, "Place order"), false), letsGo).PackID
	for _, syntax := range []packs.Syntax{packs.JSON, packs.YAML} {
		file := string(must(must(first.Export(dbtest.Context(t), packID)).Encode(syntax)))
		second := newInstall(t)
		gift := second.teach(`Give "tea"`, "Place order")
		second.replay(gift, false)

		done := second.take(file, "")
		equal(t, []any{done.Created, done.Added, done.Category, len(done.Revised), len(done.Notices)}, []any{true, 1, "learning", 1, 0})
		equal(t, second.skill(gift).Steps[1].Target.Name, "Let's go")
		for _, in := range []install{first, second} {
			again := in.take(file, "")
			held := must(in.Correction(dbtest.Context(t), in.active(host)[0]))
			equal(t, []any{again.Created, again.Added, again.Merged, again.CorrectionCount, held.SourceCount}, []any{false, 0, 1, 1, 1})
		}
	}
}

func TestAConflictIsPreviewedAndSettledAsAsked(t *testing.T) {
	in := start(t)
	for onConflict, want := range map[packs.OnConflict]string{packs.KeepPacks: "Buy", packs.TakeFiles: "Let's go", packs.KeepBoth: "Let's go,Buy"} {
		p := in.pack("SHOP")
		in.capture(strings.Replace(placeFix, "Let's go", "Buy", 1), p.ID)
		plan := must(in.Preview(dbtest.Context(t), must(packs.Read([]byte(shopJSON)))))
		equal(t, []any{plan.PackID, len(plan.Add), len(plan.Merge), len(plan.Conflicts), must(in.Get(dbtest.Context(t), p.ID)).CorrectionCount}, []any{p.ID, 1, 0, 1, 1})

		in.take(shopJSON, onConflict)
		equal(t, in.take(shopJSON, onConflict).Added, 0)
		var names []string
		for _, c := range must(in.Corrections(dbtest.Context(t), db.CorrectionFilter{State: pack.CorrectionOn})).Items {
			names = append(names, c.CorrectedTarget.Name)
		}
		equal(t, strings.Join(names, ","), want)
		must(in.Delete(dbtest.Context(t), p.ID))
	}
}

func TestAHiddenHostsCorrectionsStayOutOfReach(t *testing.T) {
	in := start(t)
	outsider := dbtest.Hiding(t, host)
	_, err := in.Import(outsider, must(packs.Read([]byte(shopJSON))), "", "bea")
	says(t, err, "restricted")
	equal(t, len(must(in.List(dbtest.Context(t), "", "", 0)).Items), 0)

	id := in.take(shopJSON, "").ID
	equal(t, []int{must(in.Get(outsider, id)).CorrectionCount, len(must(in.Export(outsider, id)).Corrections), must(in.Statistics(outsider, id)).Corrections,
		len(must(in.Corrections(outsider, db.CorrectionFilter{})).Items)}, []int{1, 1, 1, 1})
	_, err = in.DeleteCorrection(outsider, in.active(host)[0])
	says(t, err, "no such correction")
	_, err = in.Delete(outsider, id)
	says(t, err, "restricted")
}

func TestAnEmptyPackAndOddTextsAreImported(t *testing.T) {
	in := start(t)
	equal(t, in.take("name: Empty\ncorrections: []", "").Created, true)
	const odd = `{"name": "Odd", "corrections": [{"new_params": {"value": "a\u0000b'\\\"{"}, "new_target": {"name": "\u0000 %_"}}]}`
	equal(t, []int{in.take(odd, "").Added, in.take(odd, "").Added}, []int{1, 0})
}
