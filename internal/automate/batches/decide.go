package batches

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

// Action is what a person decides about rows.
type Action string

// The actions on rows.
const (
	// Confirm runs a held row after all.
	Confirm Action = "confirm"
	Skip    Action = "skip"
	// Retry goes on with the call of a row that has failed, or that has stopped after writes which all landed.
	Retry Action = "retry"
	// MarkDone and MarkNotDone settle a row that may have written. One that is not done has failed, and can be retried.
	MarkDone    Action = "done"
	MarkNotDone Action = "not_done"
)

type transition struct {
	from []batch.RowState
	to   batch.RowState
	// words begins the row's explanation, which ends with who decided.
	words string
}

var transitions = map[Action]transition{
	Confirm:     {[]batch.RowState{batch.RowHeld}, batch.RowPending, "Confirmed"},
	Skip:        {[]batch.RowState{batch.RowHeld}, batch.RowSkipped, "Skipped"},
	Retry:       {[]batch.RowState{batch.RowFailed, batch.RowUncertain}, batch.RowPending, "Sent to run again"},
	MarkDone:    {[]batch.RowState{batch.RowUncertain, batch.RowRefused}, batch.RowDone, "Marked done"},
	MarkNotDone: {[]batch.RowState{batch.RowUncertain, batch.RowRefused}, batch.RowFailed, "Marked not done"},
}

// Allows reports whether an action can be taken on a row of a batch.
func Allows(b batch.Batch, row batch.Row, action Action) bool {
	t := transitions[action]
	if action == Retry && row.State == batch.RowUncertain && !row.GoesOn {
		return false
	}
	return slices.Contains(t.from, row.State) && b.Status != batch.Draft && (t.to != batch.RowPending || !row.Erased && b.Status != batch.Cancelled)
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
	err = b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		if err := checkStarted(*current); err != nil && (t.to == batch.RowPending || current.Status == batch.Draft) {
			return err
		}
		rows, err := d.pick(ctx, q, *current)
		if err != nil {
			return err
		}
		for i := range rows {
			if err := d.apply(ctx, q, *current, &rows[i], by); err != nil {
				return err
			}
		}
		if changed = len(rows); changed > 0 && t.to == batch.RowPending && current.Status == batch.Finished {
			if err := runAs(ctx, current, by); err != nil {
				return err
			}
		}
		return q.Batches.SaveRows(ctx, id, rows...)
	})
	return changed, err
}

func (d Decision) apply(ctx context.Context, q *db.Queries, b batch.Batch, row *batch.Row, by string) (err error) {
	t := transitions[d.Action]
	// A confirmation is for one attempt: by the next, another row may have written.
	// It allows a repeat only if the row was held as one, and not just for a blank value.
	row.State, row.Confirmed, row.GoesOn = t.to, d.Action == Confirm && row.Twin != nil, false
	row.Reason, row.Message = "", t.words+" by "+by+"."
	switch d.Action {
	case MarkDone:
		row.Wrote, err = true, q.Calls.MarkDone(ctx, row.RunID)
	case MarkNotDone: // writes that the site has confirmed stay in the row's call
		row.Wrote, err = sayNotDone(ctx, q, b, row.RunID)
	}
	if t.to == batch.RowDone || t.to == batch.RowSkipped {
		dropSecrets(b, row)
	}
	return fault.IgnoreNotFound(err)
}

func (d Decision) pick(ctx context.Context, q *db.Queries, b batch.Batch) ([]batch.Row, error) {
	if d.All {
		rows, err := q.Batches.Rows(ctx, b.ID, db.RowFilter{States: transitions[d.Action].from})
		return slices.DeleteFunc(rows, func(row batch.Row) bool { return !Allows(b, row, d.Action) }), err
	}
	rows, err := q.Batches.Rows(ctx, b.ID, db.RowFilter{Numbers: d.Rows})
	if err != nil {
		return nil, err
	}
	for _, number := range d.Rows {
		i, found := slices.BinarySearchFunc(rows, number, func(row batch.Row, number int) int { return row.Number - number })
		switch {
		case !found:
			return nil, errNoSuchRow(number)
		case rows[i].Erased && !Allows(b, rows[i], d.Action):
			return nil, conflict("Row %d has been erased.", number)
		case !Allows(b, rows[i], d.Action):
			return nil, conflict("Row %d is %s, and this is only for a row that is %s.", number, rows[i].State, transitions[d.Action].from[0])
		}
	}
	return rows, nil
}
