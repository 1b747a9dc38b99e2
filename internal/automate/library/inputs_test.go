package library_test

import (
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
)

func TestARevisionStoresItsInputs(t *testing.T) {
	n := start(t)
	ctx, log := dbtest.Context(t), append(types("input", "1042"), clicks("Refund")...)
	stored := func() []string { return n.sql(`SELECT concat(input_names, input_types) FROM revisions`) }
	id := must(n.RecordLog(ctx, host, `Refund order "1042"`, log, "ann")).Skill.ID
	equal(t, stored(), []string{"{order}{text}"})

	must(n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Task: new(`Refund parcel "…"`)}, "ann"))
	want := []skill.RevisionInput{{Name: "parcel", Type: skill.TextInput}}
	equal(t, must(n.store.Skills.Revision(ctx, id, 1)).Inputs, want)

	// One that has none stored reads the same, and gets them when it is next saved, with no new revision.
	n.sql(`UPDATE revisions SET input_names = NULL, input_types = NULL`)
	equal(t, must(n.Get(ctx, id)).Revisions[0].Inputs, want)
	must(n.RecordLog(ctx, host, `Refund parcel "1042"`, log, "ann"))
	equal(t, stored(), []string{"{parcel}{text}"})
}
