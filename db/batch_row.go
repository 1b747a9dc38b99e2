package db

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// RowState is where a row of a batch stands.
type RowState string

// The states of a row.
const (
	RowPending RowState = "pending"
	// RowHeld has the values of another row, and waits for a person to confirm it.
	RowHeld RowState = "held"
	// RowInvalid cannot fill the skill's slots.
	RowInvalid RowState = "invalid"
	RowRunning RowState = "running"
	RowDone    RowState = "done"
	// RowFailed wrote nothing, and is the only kind that can run again.
	RowFailed RowState = "failed"
	// RowRefused sent a write that the site turned down.
	RowRefused RowState = "refused"
	// RowUncertain may have written.
	RowUncertain RowState = "uncertain"
	RowSkipped   RowState = "skipped"
)

// RowStates lists every state.
var RowStates = []RowState{RowDone, RowRunning, RowPending, RowHeld, RowUncertain, RowRefused, RowFailed, RowInvalid, RowSkipped}

// BatchRow is one row of a batch's file, and what became of it.
type BatchRow struct {
	Number int      `json:"row"`
	State  RowState `json:"state"`
	RowContent
	// Wrote is set if the row wrote, or may have.
	Wrote     bool `json:"wrote"`
	Confirmed bool `json:"confirmed"`
	// Erased rows have no content.
	Erased bool `json:"erased,omitempty"`
	// RunID is that of its latest run, for as long as that is kept.
	RunID       string `json:"run_id,omitempty"`
	Fingerprint []byte `json:"-"`
	// Turn is the place of its latest run among the batch's.
	Turn int `json:"-"`
}

// RowContent is the part of a row that is stored sealed.
type RowContent struct {
	Cells []string `json:"cells"`
	// Flaw is what is wrong with the row in the file, whatever the mapping.
	Flaw    string                `json:"flaw,omitempty"`
	Reason  run.Reason            `json:"reason,omitempty"`
	Message string                `json:"message,omitempty"`
	Outputs map[string]run.Output `json:"outputs,omitempty"`
	// Twin is the row for whose sake this one is held.
	Twin *RowRef `json:"same_as,omitempty"`
}

// RowRef names a row of some batch.
type RowRef struct {
	// BatchID is empty if that batch was deleted.
	BatchID string   `json:"batch_id,omitempty"`
	Number  int      `json:"row"`
	State   RowState `json:"state"`
}

// BatchCounts has the number of a batch's rows in each state.
type BatchCounts struct {
	Total     int `json:"total"`
	Pending   int `json:"pending"`
	Held      int `json:"held"`
	Invalid   int `json:"invalid"`
	Running   int `json:"running"`
	Done      int `json:"done"`
	Failed    int `json:"failed"`
	Refused   int `json:"refused"`
	Uncertain int `json:"uncertain"`
	Skipped   int `json:"skipped"`
}

// Of returns the count of one state.
func (c BatchCounts) Of(state RowState) int { return *c.place(state) }

func (c *BatchCounts) place(state RowState) *int {
	return map[RowState]*int{
		RowPending: &c.Pending, RowHeld: &c.Held, RowInvalid: &c.Invalid, RowRunning: &c.Running, RowDone: &c.Done,
		RowFailed: &c.Failed, RowRefused: &c.Refused, RowUncertain: &c.Uncertain, RowSkipped: &c.Skipped,
	}[state]
}

func (q *Queries) countBatchRows(ctx context.Context, batches []Batch) error {
	type count struct {
		ID    string
		State RowState
		Rows  int
	}
	ids := make([]string, len(batches))
	for i, b := range batches {
		ids[i] = b.ID
	}
	counts, err := collect(ctx, q, pgx.RowToStructByPos[count], `SELECT batch_id, state, count(*) FROM batch_rows WHERE batch_id = ANY($1) GROUP BY 1, 2`, ids)
	for _, c := range counts {
		into := &batches[slices.Index(ids, c.ID)].Counts
		*into.place(c.State) = c.Rows
		into.Total += c.Rows
	}
	return err
}

func rowPlace(batchID string, number int) string {
	return fmt.Sprintf("batch row %s %d", batchID, number)
}

// RowFilter picks rows of a batch. Its zero value picks all.
type RowFilter struct {
	States  []RowState
	Numbers []int
	After   int
	Limit   int
}

// BatchRows returns rows in the file's order. The caller has checked that the batch may be seen.
func (q *Queries) BatchRows(ctx context.Context, batchID string, filter RowFilter) ([]BatchRow, error) {
	var c conditions
	c.and(`batch_id = ? AND number > ?::bigint`, batchID, filter.After)
	if len(filter.States) > 0 {
		c.and(`state = ANY(?)`, filter.States)
	}
	if len(filter.Numbers) > 0 {
		c.and(`number = ANY(?::bigint[])`, filter.Numbers)
	}
	if filter.Limit <= 0 {
		filter.Limit = 1 << 30
	}
	return collect(ctx, q, func(row pgx.CollectableRow) (r BatchRow, err error) {
		var sealed []byte
		err = row.Scan(&r.Number, &r.State, &sealed, &r.Fingerprint, &r.Wrote, &r.Confirmed, &r.Turn, &r.RunID)
		if r.Erased = sealed == nil; err == nil && !r.Erased {
			err = q.openJSON(rowPlace(batchID, r.Number), sealed, &r.RowContent)
		}
		return r, err
	}, `SELECT number, state, content, fingerprint, wrote, confirmed, turn, coalesce(run_id, '') FROM batch_rows`+c.where("number", filter.Limit-1), c.args...)
}

// SaveBatchRows stores new or changed rows in one statement. Call it with the host locked.
func (q *Queries) SaveBatchRows(ctx context.Context, batchID string, rows ...BatchRow) (err error) {
	n := len(rows)
	numbers, turns, wrote, confirmed := make([]int, n), make([]int, n), make([]bool, n), make([]bool, n)
	states, runIDs, contents, fingerprints := make([]string, n), make([]string, n), make([][]byte, n), make([][]byte, n)
	for i, r := range rows {
		numbers[i], turns[i], wrote[i], confirmed[i] = r.Number, r.Turn, r.Wrote, r.Confirmed
		states[i], runIDs[i], fingerprints[i] = string(r.State), r.RunID, r.Fingerprint
		if r.Erased {
			continue
		}
		if contents[i], err = q.sealJSON(rowPlace(batchID, r.Number), r.RowContent); err != nil {
			return err
		}
	}
	return q.exec(ctx, `INSERT INTO batch_rows (batch_id, number, state, content, fingerprint, wrote, confirmed, turn, run_id)
		SELECT $1, number, state, content, fingerprint, wrote, confirmed, turn, (SELECT id FROM runs WHERE id = given.run_id)
		FROM unnest($2::int[], $3::text[], $4::bytea[], $5::bytea[], $6::bool[], $7::bool[], $8::int[], $9::text[])
			given (number, state, content, fingerprint, wrote, confirmed, turn, run_id)
		ON CONFLICT (batch_id, number) DO UPDATE SET state = excluded.state, content = excluded.content, fingerprint = excluded.fingerprint,
			wrote = excluded.wrote, confirmed = excluded.confirmed, turn = excluded.turn, run_id = excluded.run_id`,
		batchID, numbers, states, contents, fingerprints, wrote, confirmed, turns, runIDs)
}
