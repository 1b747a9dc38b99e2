package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// WriteIdentity returns the keyed hash under which the ledger knows a write. same is what makes it the same write, and may hold secrets.
func (q runStore) WriteIdentity(same string) []byte { return q.sealer.Hash("write identity", same) }

// Record returns a run's events, its ledger of writes and its call's checkpoints.
func (q runStore) Record(ctx context.Context, runID string) (record run.Record, err error) {
	if record.Events, err = q.Events(ctx, runID, 0); err != nil {
		return record, err
	}
	if record.Ledger, err = q.ledger(ctx, runID); err != nil {
		return record, err
	}
	record.Checkpoints, _, err = q.all.Calls.Checkpoints(ctx, runID)
	return record, err
}

func (q runStore) ledger(ctx context.Context, runID string) ([]run.LedgerEntry, error) {
	scan := func(row pgx.CollectableRow) (e run.LedgerEntry, err error) {
		var address []byte
		err = row.Scan(&e.Attempt, &e.Number, &e.Step, &e.Method, &address, &e.Identity, &e.Left, &e.Status, &e.Redirected, &e.Outcome, &e.Confirmed)
		if err != nil {
			return e, err
		}
		var stored storedAddress
		err = q.openJSON("run write "+runID, address, &stored)
		e.URL = stored.URL
		return e, err
	}
	return collect(ctx, q, scan, `SELECT attempt, number, step, method, address, identity, left_at, status, redirected, outcome, confirmed
		FROM run_writes WHERE run_id = `+visibleRun+` ORDER BY attempt, number`, runID, hiddenHosts(ctx))
}

// storedAddress is where a write went.
type storedAddress struct {
	URL string `json:"url"`
}

// ledgerColumns turns entries into one array for each column, in the order of enterWrites.
func (q runStore) ledgerColumns(runID string, entries []run.LedgerEntry) []any {
	return []any{
		column(entries, func(e run.LedgerEntry) int { return e.Number }),
		column(entries, func(e run.LedgerEntry) int { return e.Step }),
		column(entries, func(e run.LedgerEntry) string { return e.Method }),
		column(entries, func(e run.LedgerEntry) sealedArg { return q.sealed("run write "+runID, storedAddress{e.URL}) }),
		column(entries, func(e run.LedgerEntry) []byte { return e.Identity }),
		column(entries, func(e run.LedgerEntry) time.Time { return e.Left }),
		column(entries, func(e run.LedgerEntry) int { return e.Status }),
		column(entries, func(e run.LedgerEntry) bool { return e.Redirected }),
		column(entries, func(e run.LedgerEntry) string { return string(e.Outcome) }),
		column(entries, func(e run.LedgerEntry) bool { return e.Confirmed }),
	}
}

func column[Row, T any](rows []Row, field func(Row) T) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = field(row)
	}
	return values
}

// enterWrites is the part of AddRecord's statement that adds new entries, and gives known ones their outcome.
const enterWrites = `INSERT INTO run_writes (run_id, attempt, number, step, method, address, identity, left_at, status, redirected, outcome, confirmed)
	SELECT live.id, live.attempt, entry.* FROM live,
		unnest($6::int[], $7::int[], $8::text[], $9::bytea[], $10::bytea[], $11::timestamptz[], $12::int[], $13::bool[], $14::text[], $15::bool[]) AS entry
	ON CONFLICT (run_id, attempt, number) DO UPDATE
		SET status = excluded.status, redirected = excluded.redirected, outcome = excluded.outcome, confirmed = excluded.confirmed`

// doubtWrites takes back that a step's writes were accepted.
func (q runStore) doubtWrites(ctx context.Context, runID string, step int) error {
	return q.exec(ctx, `UPDATE run_writes SET outcome = 'unknown', confirmed = false WHERE run_id = $1 AND step = $2 AND outcome = 'accepted'`, runID, step)
}
