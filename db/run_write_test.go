package db_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func claimedRun(t *testing.T) (*db.DB, run.Run) {
	t.Helper()
	ctx, store, r := dbtest.Context(t), dbtest.New(t), run.Run{ID: db.NewID(), Host: "shop.example"}
	must(0, store.Hosts.Add(ctx, r.Host))
	must(store.Runs.Add(ctx, db.NewRun{Run: r, Task: must(skill.ParseTask("Pay the bill"))}))
	must(store.Runs.Claim(ctx, r.ID, 7))
	return store, r
}

func entered(store *db.DB, number int, address string, status int) run.LedgerEntry {
	write := run.Write{Step: number, Method: "POST", URL: address, Status: status}
	return run.LedgerEntry{Write: write, Number: number, Identity: store.Runs.WriteIdentity(address), Left: time.Now(), Outcome: write.Outcome()}
}

func TestARunThatWasCutOffHasTheWritesOfItsLedger(t *testing.T) {
	t.Parallel()
	ctx := dbtest.Context(t)
	store, r := claimedRun(t)
	left := []run.LedgerEntry{entered(store, 1, "/lock", 0), entered(store, 2, "/pay", 0), entered(store, 3, "/pay", 0)}
	must(0, store.Runs.AddRecord(ctx, r.ID, 1, run.Record{Ledger: left}))
	lock, paid := left[0], entered(store, 2, "/pay", 201)
	lock.Outcome = run.OutcomeStruck
	must(0, store.Runs.AddRecord(ctx, r.ID, 1, run.Record{Ledger: []run.LedgerEntry{paid, lock}}))

	must(0, store.Runs.EndUnattended(ctx, r.ID, run.Fail(run.WasInterrupted, "Lost.")))
	ended, ledger := must(store.Runs.Get(ctx, r.ID)), must(store.Runs.Record(ctx, r.ID)).Ledger
	if !slices.Equal(ended.Writes, []run.Write{paid.Write, left[2].Write}) || *ended.Failure.Step != 3 {
		t.Errorf("the run wrote %v, and stopped at step %d", ended.Writes, *ended.Failure.Step)
	}
	if !bytes.Equal(ledger[1].Identity, ledger[2].Identity) || bytes.Equal(ledger[0].Identity, ledger[1].Identity) {
		t.Errorf("the identities do not tell the same write from another: %v", ledger)
	}
	if ledger[1].Left.Sub(left[1].Left).Abs() > time.Microsecond {
		t.Errorf("the write left at %v, and the ledger says %v", left[1].Left, ledger[1].Left)
	}
}

func TestAWorkerThatWasGivenUpCannotEnterAWrite(t *testing.T) {
	t.Parallel()
	ctx := dbtest.Context(t)
	store, r := claimedRun(t)
	must(0, store.Runs.NextAttempt(ctx, r.ID))
	err := store.Runs.AddRecord(ctx, r.ID, 1, run.Record{Ledger: []run.LedgerEntry{entered(store, 1, "/pay", 0)}})
	if ledger := must(store.Runs.Record(ctx, r.ID)).Ledger; !errors.Is(err, db.ErrRunEnded) || len(ledger) > 0 {
		t.Errorf("got %v, and the ledger has %v", err, ledger)
	}
}

func TestAWriteThatThePageRefusedIsNotAcceptedInTheLedger(t *testing.T) {
	t.Parallel()
	ctx := dbtest.Context(t)
	store, r := claimedRun(t)
	r.Status, r.Failure = run.Failed, &run.Failure{Reason: run.WriteRefused, Step: new(2)}
	last := run.Record{Ledger: []run.LedgerEntry{entered(store, 1, "/draft", 200), entered(store, 2, "/pay", 200)}}
	must(0, store.Runs.Conclude(ctx, r, skill.Effort{}, last))
	if ledger := must(store.Runs.Record(ctx, r.ID)).Ledger; ledger[0].Outcome != run.OutcomeAccepted || ledger[1].Outcome != run.OutcomeUnknown {
		t.Errorf("the ledger has %v", ledger)
	}
}
