package db

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/batch"
)

func (q batchStore) countBatchRows(ctx context.Context, batches []batch.Batch) error {
	type count struct {
		ID    string
		State batch.RowState
		Rows  int
	}
	ids := make([]string, len(batches))
	for i, b := range batches {
		ids[i] = b.ID
	}
	counts, err := collect(ctx, q, pgx.RowToStructByPos[count], `SELECT batch_id, state, count(*) FROM batch_rows WHERE batch_id = ANY($1) GROUP BY 1, 2`, ids)
	for _, c := range counts {
		into := &batches[slices.Index(ids, c.ID)].Counts
		into.Set(c.State, c.Rows)
		into.Total += c.Rows
	}
	return err
}

func rowPlace(batchID string, number int) string {
	return fmt.Sprintf("batch row %s %d", batchID, number)
}

// RowFilter picks rows of a batch. Its zero value picks all.
type RowFilter struct {
	States  []batch.RowState
	Numbers []int
	RunID   string
	After   int
	Limit   int
}

// Rows returns rows in the file's order. A batch on a hidden host has none.
func (q batchStore) Rows(ctx context.Context, batchID string, filter RowFilter) ([]batch.Row, error) {
	c := conditions{args: []any{hiddenHosts(ctx)}}
	c.and(`batch_id = (SELECT id FROM batches WHERE id = ? AND host <> ALL($1)) AND number > ?::bigint`, batchID, filter.After)
	if len(filter.States) > 0 {
		c.and(`state = ANY(?)`, filter.States)
	}
	if len(filter.Numbers) > 0 {
		c.and(`number = ANY(?::bigint[])`, filter.Numbers)
	}
	c.andGiven(`run_id = ?`, filter.RunID)
	if filter.Limit <= 0 {
		filter.Limit = 1 << 30
	}
	return collect(ctx, q, func(row pgx.CollectableRow) (r batch.Row, err error) {
		var sealed []byte
		err = row.Scan(&r.Number, &r.State, &sealed, &r.Fingerprint, &r.Wrote, &r.Confirmed, &r.Turn, &r.RunID, &r.RunHidden)
		if r.Erased = sealed == nil; err == nil && !r.Erased {
			err = q.openJSON(rowPlace(batchID, r.Number), sealed, &r.RowContent)
		}
		return r, err
	}, `SELECT number, state, content, fingerprint, wrote, confirmed, turn, coalesce(run_id, ''), coalesce(other_host, '') = ANY($1)
		FROM batch_rows`+c.where("number", filter.Limit-1), c.args...)
}

// SaveRows stores new or changed rows in one statement. Call it with the host locked.
func (q batchStore) SaveRows(ctx context.Context, batchID string, rows ...batch.Row) error {
	n := len(rows)
	numbers, turns, wrote, confirmed := make([]int, n), make([]int, n), make([]bool, n), make([]bool, n)
	states, runIDs, contents, fingerprints := make([]string, n), make([]string, n), make([]sealedArg, n), make([][]byte, n)
	for i, r := range rows {
		numbers[i], turns[i], wrote[i], confirmed[i] = r.Number, r.Turn, r.Wrote, r.Confirmed
		states[i], runIDs[i], fingerprints[i] = string(r.State), r.RunID, r.Fingerprint
		if !r.Erased {
			contents[i] = q.sealed(rowPlace(batchID, r.Number), r.RowContent)
		}
	}
	return q.exec(ctx, `INSERT INTO batch_rows (batch_id, number, state, content, fingerprint, wrote, confirmed, turn, run_id, other_host)
		SELECT $1, number, state, content, fingerprint, wrote, confirmed, turn, (SELECT id FROM runs WHERE id = given.run_id),
			(SELECT other_host FROM runs WHERE id = given.run_id)
		FROM unnest($2::int[], $3::text[], $4::bytea[], $5::bytea[], $6::bool[], $7::bool[], $8::int[], $9::text[])
			given (number, state, content, fingerprint, wrote, confirmed, turn, run_id)
		ON CONFLICT (batch_id, number) DO UPDATE SET state = excluded.state, content = excluded.content, fingerprint = excluded.fingerprint,
			wrote = excluded.wrote, confirmed = excluded.confirmed, turn = excluded.turn, run_id = excluded.run_id,
			other_host = coalesce(excluded.other_host, batch_rows.other_host)`,
		batchID, numbers, states, contents, fingerprints, wrote, confirmed, turns, runIDs)
}
