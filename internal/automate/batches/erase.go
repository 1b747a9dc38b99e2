package batches

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/platform/secret"
)

// Find counts the rows of all batches in which a text satisfies holds. It opens every row.
func (b *Batches) Find(ctx context.Context, holds func(string) bool) (found int, err error) {
	err = b.eachHolder(ctx, holds, func(_ string, rows int) error {
		found += rows
		return nil
	})
	return found, err
}

// Erase empties the rows that Find counts, and blanks a file's name, column or address that holds the value.
// A row keeps its state and its fingerprint, so one that wrote is still held next time. One that has not run never will.
func (b *Batches) Erase(ctx context.Context, holds func(string) bool) (erased int, err error) {
	err = b.eachHolder(ctx, holds, func(id string, _ int) error {
		return unlessGone(b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
			rows, err := rowsHolding(ctx, q, id, holds)
			if err != nil {
				return err
			}
			for i := range rows {
				row := &rows[i]
				if row.Erased = true; !row.Wrote && row.State != db.RowRunning {
					row.Fingerprint = nil
				}
				if row.State == db.RowPending || row.State == db.RowHeld {
					row.State = db.RowSkipped
				}
			}
			for _, text := range textsOf(batch) {
				if holds(*text) {
					*text = secret.Hidden
				}
			}
			erased += len(rows)
			return q.SaveBatchRows(ctx, id, rows...)
		}))
	})
	return erased, err
}

// eachHolder visits each batch that holds a value anywhere, with the number of its rows that do.
func (b *Batches) eachHolder(ctx context.Context, holds func(string) bool, visit func(id string, rows int) error) error {
	for filter := (db.BatchFilter{}); ; {
		page, err := b.store.Batches(ctx, filter)
		if err != nil {
			return err
		}
		for _, batch := range page.Items {
			rows, err := rowsHolding(ctx, b.store.Queries, batch.ID, holds)
			if err == nil && (len(rows) > 0 || slices.ContainsFunc(textsOf(&batch), func(text *string) bool { return holds(*text) })) {
				err = visit(batch.ID, len(rows))
			}
			if err != nil {
				return err
			}
		}
		if filter.After = page.Next; page.Next == "" {
			return nil
		}
	}
}

func textsOf(batch *db.Batch) []*string {
	texts := []*string{&batch.Name, &batch.Options.URL}
	for i := range batch.Layout.Columns {
		texts = append(texts, &batch.Layout.Columns[i])
	}
	return texts
}

func rowsHolding(ctx context.Context, q *db.Queries, id string, holds func(string) bool) ([]db.BatchRow, error) {
	rows, err := q.BatchRows(ctx, id, db.RowFilter{})
	return slices.DeleteFunc(rows, func(row db.BatchRow) bool {
		texts := slices.Clone(row.Cells)
		if row.Reason != "" { // only a run's own words can quote the site
			texts = append(texts, row.Message)
		}
		for _, output := range row.Outputs {
			texts = append(texts, OutputText(output))
		}
		return !slices.ContainsFunc(texts, holds)
	}), err
}
