package batches

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/format/sheet"
	"rote/internal/platform/fault"
)

// Action is what a person decides about rows.
type Action string

// The actions on rows.
const (
	// Confirm runs a held row after all.
	Confirm Action = "confirm"
	Skip    Action = "skip"
	// Retry runs a row again that failed without writing.
	Retry Action = "retry"
	// MarkDone and MarkNotDone settle a row that may have written. One that is not done has failed, and can be retried.
	MarkDone    Action = "done"
	MarkNotDone Action = "not_done"
)

type transition struct {
	from []db.RowState
	to   db.RowState
	// words begins the row's explanation, which ends with who decided.
	words string
}

var transitions = map[Action]transition{
	Confirm:     {[]db.RowState{db.RowHeld}, db.RowPending, "Confirmed"},
	Skip:        {[]db.RowState{db.RowHeld}, db.RowSkipped, "Skipped as a repeat"},
	Retry:       {[]db.RowState{db.RowFailed}, db.RowPending, "Sent to run again"},
	MarkDone:    {[]db.RowState{db.RowUncertain, db.RowRefused}, db.RowDone, "Marked done"},
	MarkNotDone: {[]db.RowState{db.RowUncertain, db.RowRefused}, db.RowFailed, "Marked not done"},
}

// Allows reports whether an action can be taken on a row of a batch.
func Allows(batch db.Batch, row db.BatchRow, action Action) bool {
	t := transitions[action]
	return slices.Contains(t.from, row.State) && batch.Status != db.BatchDraft && (t.to != db.RowPending || !row.Erased && batch.Status != db.BatchCancelled)
}

// Decision is an action on some rows.
type Decision struct {
	Action Action `json:"action"`
	Rows   []int  `json:"rows,omitempty"`
	// All takes, in place of Rows, every row that can be confirmed, skipped or retried. Rows are marked only by number.
	All bool `json:"all,omitempty"`
}

func (d Decision) check() error {
	_, known := transitions[d.Action]
	switch {
	case !known:
		return fault.Invalid("action", "must be confirm, skip, retry, done or not_done")
	case d.All && (d.Action == MarkDone || d.Action == MarkNotDone):
		return fault.Invalid("all", "cannot mark rows; check each on the site, and give its number")
	case d.All == (len(d.Rows) > 0):
		return fault.Invalid("rows", "must list the rows' numbers, or be left out with all set to true")
	case len(d.Rows) > sheet.MaxRows:
		return fault.Invalid("rows", "has more than %d rows", sheet.MaxRows)
	}
	return nil
}

// Decide applies a decision to all of its rows or to none, and returns how many changed. A finished batch that gets rows to run goes on.
func (b *Batches) Decide(ctx context.Context, id string, d Decision, by string) (changed int, err error) {
	if err := d.check(); err != nil {
		return 0, err
	}
	t := transitions[d.Action]
	err = b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
		if err := checkStarted(*batch); err != nil && (t.to == db.RowPending || batch.Status == db.BatchDraft) {
			return err
		}
		rows, err := d.pick(ctx, q, *batch)
		if err != nil {
			return err
		}
		for i := range rows {
			row := &rows[i]
			// A confirmation is for one attempt: by the next, another row may have written.
			row.State, row.Wrote, row.Confirmed = t.to, t.to == db.RowDone, d.Action == Confirm
			row.Reason, row.Message = "", t.words+" by "+by+"."
			if t.to == db.RowDone || t.to == db.RowSkipped {
				dropSecrets(*batch, row)
			}
		}
		if changed = len(rows); changed > 0 && t.to == db.RowPending && batch.Status == db.BatchComplete {
			resume(ctx, batch, by)
		}
		return q.SaveBatchRows(ctx, id, rows...)
	})
	return changed, err
}

func (d Decision) pick(ctx context.Context, q *db.Queries, batch db.Batch) ([]db.BatchRow, error) {
	if d.All {
		rows, err := q.BatchRows(ctx, batch.ID, db.RowFilter{States: transitions[d.Action].from})
		return slices.DeleteFunc(rows, func(row db.BatchRow) bool { return !Allows(batch, row, d.Action) }), err
	}
	rows, err := q.BatchRows(ctx, batch.ID, db.RowFilter{Numbers: d.Rows})
	if err != nil {
		return nil, err
	}
	for _, number := range d.Rows {
		i, found := slices.BinarySearchFunc(rows, number, func(row db.BatchRow, number int) int { return row.Number - number })
		switch {
		case !found:
			return nil, errNoSuchRow(number)
		case rows[i].Erased && !Allows(batch, rows[i], d.Action):
			return nil, conflict("Row %d has been erased.", number)
		case !Allows(batch, rows[i], d.Action):
			return nil, conflict("Row %d is %s, and this is only for a row that is %s.", number, rows[i].State, transitions[d.Action].from[0])
		}
	}
	return rows, nil
}
