package batches

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/model/batch"
	"rote/internal/model/mention"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// EraseRows empties some rows of a batch. A row keeps its state and its fingerprint, so one that wrote is still held next time.
// One that has not run never will.
func (b *Batches) EraseRows(ctx context.Context, id string, numbers []int) error {
	return fault.IgnoreNotFound(b.change(ctx, id, func(q *db.Queries, _ *batch.Batch) error {
		rows, err := q.Batches.Rows(ctx, id, db.RowFilter{Numbers: numbers})
		if err != nil {
			return err
		}
		for i := range rows {
			row := &rows[i]
			row.Erased = true
			if !row.Wrote && row.State != batch.RowRunning {
				row.Fingerprint = nil
			}
			if row.State == batch.RowPending || row.State == batch.RowHeld {
				row.State = batch.RowSkipped
			}
		}
		return q.Batches.SaveRows(ctx, id, rows...)
	}))
}

// Mask hides a value in what a batch has besides its rows.
func (b *Batches) Mask(ctx context.Context, id string, value mention.Value) error {
	return fault.IgnoreNotFound(b.change(ctx, id, func(q *db.Queries, batch *batch.Batch) error {
		own, err := q.Skills.Get(ctx, batch.SkillID)
		if err != nil {
			return err
		}
		texts := []*string{&batch.Name, &batch.Why, &batch.Layout.Sheet}
		if batch.Task != own.Task { // the skill's own goes only with the skill
			texts = append(texts, &batch.Task)
		}
		for i := range batch.Inputs {
			texts = append(texts, &batch.Inputs[i].Name, &batch.Inputs[i].Label, &batch.Inputs[i].Default)
		}
		for _, text := range texts {
			*text = value.Replace(*text, secret.Hidden)
		}
		// With only a part masked, these could lead the rows to another page or account. Masked whole, they pause the batch.
		for _, option := range []*string{&batch.Options.URL, &batch.Options.SignIn} {
			if value.Find(*option) != nil {
				*option = secret.Hidden
			}
		}
		columns := value.ReplaceInRow(batch.Layout.Columns, secret.Hidden)
		for i, name := range columns {
			if slices.Contains(columns[:i], name) {
				columns[i] = fmt.Sprintf("%s %d", name, i+1)
			}
		}
		batch.Layout.Columns = columns
		return nil
	}))
}

// StopSkill pauses a skill's batches, and returns the runs of the rows that are under way.
func (b *Batches) StopSkill(ctx context.Context, skillID string) (runs []string, err error) {
	ids, err := b.store.Batches.BusyWith(ctx, skillID)
	for _, id := range ids {
		err = errors.Join(err, fault.IgnoreNotFound(b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
			pause(current, "Its skill is being erased.")
			rows, err := q.Batches.Rows(ctx, id, db.RowFilter{States: []batch.RowState{batch.RowRunning}})
			for _, row := range rows {
				runs = append(runs, row.RunID)
			}
			return err
		})))
	}
	return runs, err
}

// Settle gives each running row whose run has ended its outcome, which would be unknown once the run is erased.
func (b *Batches) Settle(ctx context.Context) error {
	unsettled, err := b.store.Batches.Unsettled(ctx)
	for _, id := range unsettled {
		err = errors.Join(err, fault.IgnoreNotFound(b.settle(ctx, id)))
	}
	return err
}
