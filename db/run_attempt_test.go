package db_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func TestAWorkerThatWasGivenUpCannotAnnounceAWrite(t *testing.T) {
	t.Parallel()
	ctx, store, r := dbtest.Context(t), dbtest.New(t), run.Run{ID: db.NewID(), Host: "shop.example"}
	must(0, store.Hosts.Add(ctx, r.Host))
	must(store.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask("Count the orders"))}))
	frozen := must(store.Runs.Claim(ctx, r.ID, 7))
	must(0, store.Runs.NextAttempt(ctx, r.ID))
	next := must(store.Runs.Claim(ctx, r.ID, 8))
	sending := run.Record{Events: []run.Event{{Kind: run.EventWriting, Name: run.Sending}}}
	if err := store.Runs.AddRecord(ctx, r.ID, frozen.Attempt, sending); !errors.Is(err, db.ErrRunEnded) {
		t.Errorf("the first worker got %v", err)
	}
	if err := store.Runs.AddRecord(ctx, r.ID, next.Attempt, sending); err != nil {
		t.Errorf("the second worker got %v", err)
	}
}

func TestQuotationsOutliveStorageAndProseIsStillRead(t *testing.T) {
	t.Parallel()
	ctx, store, r := dbtest.Context(t), dbtest.New(t), run.Run{ID: db.NewID(), Host: "shop.example", Status: run.Interrupted}
	must(0, store.Hosts.Add(ctx, r.Host))
	must(store.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask("Count the orders"))}))
	typed := run.RawEvent{Kind: run.EventPopup, Text: say.Textf("Rote's own “words”.")}.Masked(strings.Clone, time.Now())
	prose := run.Event{Kind: run.EventWriting, Name: run.Sending, Step: new(0), Text: "POST http://shop.example/edda"}
	must(0, store.Runs.AddEvents(ctx, r.ID, []run.Event{typed, prose}))
	r.Failure = run.Fail(run.WasInterrupted, "Lost at %s.", "May")
	r.SetNote(say.Textf("A “note” on %s.", "June"))
	must(0, store.Runs.Conclude(ctx, r, skill.Effort{}, run.Record{}))

	events, ended := must(store.Runs.Events(ctx, r.ID, 0)), must(store.Runs.Get(ctx, r.ID))
	if len(events[0].Said()) > 0 || !slices.Equal(events[1].Said(), []string{"http://shop.example/edda"}) {
		t.Errorf("the events said %q and %q", events[0].Said(), events[1].Said())
	}
	if !slices.Equal(ended.Said(), []string{"http://shop.example/edda", "May", "June"}) || len(ended.Writes) != 1 {
		t.Errorf("the run said %q, and wrote %v", ended.Said(), ended.Writes)
	}
}

func TestWhatCannotBeSealedIsNeitherStoredNorQuoted(t *testing.T) {
	t.Parallel()
	ctx, store, r := dbtest.Context(t), dbtest.New(t), run.Run{ID: db.NewID(), Host: "shop.example"}
	must(0, store.Hosts.Add(ctx, r.Host))
	must(store.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask("Count the orders"))}))
	err := store.Runs.AddEvents(ctx, r.ID, []run.Event{{Text: "Ann Lee"}, {Text: "Ann Lee", Timestamp: math.NaN()}})
	if err == nil || !strings.Contains(err.Error(), "NaN") || strings.Contains(err.Error(), "Ann Lee") {
		t.Errorf("an event that is no JSON got %v", err)
	}
	if events := must(store.Runs.Events(ctx, r.ID, 0)); len(events) > 0 {
		t.Errorf("the run has %v", events)
	}
}
