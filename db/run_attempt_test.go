package db_test

import (
	"errors"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestAWorkerThatWasGivenUpCannotAnnounceAWrite(t *testing.T) {
	t.Parallel()
	ctx, store, r := t.Context(), dbtest.New(t), run.Run{ID: db.NewID(), Host: "shop.example"}
	must(0, store.AddHost(ctx, r.Host))
	must(store.AddRun(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask("Count the orders"))}))
	frozen := must(store.ClaimRun(ctx, r.ID, 7))
	must(0, store.NextAttempt(ctx, r.ID))
	next := must(store.ClaimRun(ctx, r.ID, 8))
	sending := []run.Event{{Kind: run.EventWriting, Name: run.Sending}}
	if err := store.AddAttemptEvents(ctx, r.ID, frozen.Attempt, sending); !errors.Is(err, db.ErrRunEnded) {
		t.Errorf("the first worker got %v", err)
	}
	if err := store.AddAttemptEvents(ctx, r.ID, next.Attempt, sending); err != nil {
		t.Errorf("the second worker got %v", err)
	}
}
