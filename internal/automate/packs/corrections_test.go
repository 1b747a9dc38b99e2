package packs_test

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/packs"
)

func TestMovingOntoTheSameFixJoinsTheirRecords(t *testing.T) {
	in := start(t)
	s, shop := in.teach(`Order "tea"`, "Place order"), in.pack("Shop")
	moved, kept := in.capture(placeFix, ""), in.capture(placeFix, shop.ID)
	in.replay(s, true, moved.ID)
	in.replay(s, false, kept.ID)
	note := in.capture(`{"description": "ask first"}`, "")

	_, err := in.Move(dbtest.Context(t), []string{note.ID, "zz"}, shop.ID, "ann")
	says(t, err, "no such correction")
	equal(t, must(in.Get(dbtest.Context(t), shop.ID)).CorrectionCount, 1)
	equal(t, must(in.Move(dbtest.Context(t), []string{moved.ID, note.ID}, "shop", "ann")).CorrectionCount, 2)
	joined := must(in.Correction(dbtest.Context(t), kept.ID))
	equal(t, []int{joined.Applied, joined.Succeeded, len(joined.Sources), len(joined.Uses)}, []int{2, 1, 2, 2})

	stats := must(in.Statistics(dbtest.Context(t), shop.ID))
	today := stats.Days[len(stats.Days)-1]
	equal(t, []any{stats.ByType, stats.BySource, *stats.SuccessRate, stats.WorkflowsHelped, len(stats.Days), today.Applied, today.Succeeded},
		[]any{map[string]int{"target_change": 1, "other": 1}, map[string]int{"api": 2}, 0.5, 1, packs.StatisticsDays, 2, 1})
}

func TestAnEditKeepsTheRecordOnlyOfTheSameFix(t *testing.T) {
	in := start(t)
	c, other := in.capture(placeFix, ""), in.capture(letsGo, "")
	in.replay(in.teach(`Order "tea"`, "Place order"), true, c.ID)
	edit := func() (packs.Captured, error) {
		return in.Change(dbtest.Context(t), c.ID, packs.CorrectionChange{Fix: &c.Fix}, "ann")
	}
	c.Description = "After the redesign"
	equal(t, must(edit()).Applied, 1)
	equal(t, len(must(in.Corrections(dbtest.Context(t), db.CorrectionFilter{Search: "REDESIGN place"})).Items), 1)
	c.CorrectedTarget.Name = "Buy"
	equal(t, must(edit()).Applied, 0)
	c.Fix = other.Fix
	_, err := edit()
	says(t, err, "already this same fix")
}
