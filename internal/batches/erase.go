package batches

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/db"
	"rote/internal/fault"
	"rote/internal/secret"
)

// Find counts the rows of all batches that hold a value as whole words, in any letter case. It opens every row.
func (b *Batches) Find(ctx context.Context, value string) (found int, err error) {
	err = b.eachHolder(ctx, value, func(_ string, rows int) error {
		found += rows
		return nil
	})
	return found, err
}

// Erase empties the rows that Find counts, and blanks a file's name, column or address that holds the value.
// A row keeps its state and its fingerprint, so one that wrote is still held next time. One that has not run never will.
func (b *Batches) Erase(ctx context.Context, value string) (erased int, err error) {
	wanted := folded(value)
	err = b.eachHolder(ctx, value, func(id string, _ int) error {
		return unlessGone(b.change(ctx, id, func(q *db.Queries, batch *db.Batch) error {
			rows, err := rowsHolding(ctx, q, id, wanted)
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
				if holds(*text, wanted) {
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
func (b *Batches) eachHolder(ctx context.Context, value string, visit func(id string, rows int) error) error {
	wanted := folded(value)
	if wanted == "" {
		return fault.Invalid("value", "is empty")
	}
	for filter := (db.BatchFilter{}); ; {
		page, err := b.store.Batches(ctx, filter)
		if err != nil {
			return err
		}
		for _, batch := range page.Items {
			rows, err := rowsHolding(ctx, b.store.Queries, batch.ID, wanted)
			if err == nil && (len(rows) > 0 || slices.ContainsFunc(textsOf(&batch), func(text *string) bool { return holds(*text, wanted) })) {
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

func rowsHolding(ctx context.Context, q *db.Queries, id, wanted string) ([]db.BatchRow, error) {
	rows, err := q.BatchRows(ctx, id, db.RowFilter{})
	return slices.DeleteFunc(rows, func(row db.BatchRow) bool {
		texts := slices.Clone(row.Cells)
		if row.Reason != "" { // only a run's own words can quote the site
			texts = append(texts, row.Message)
		}
		for _, output := range row.Outputs {
			texts = append(texts, OutputText(output))
		}
		return !slices.ContainsFunc(texts, func(text string) bool { return holds(text, wanted) })
	}), err
}

// holds reports whether a text has a folded value, other than as part of a longer word or number.
func holds(text, wanted string) bool {
	text = folded(text)
	first, _ := utf8.DecodeRuneInString(wanted)
	last, _ := utf8.DecodeLastRuneInString(wanted)
	for from := 0; ; from++ {
		at := strings.Index(text[from:], wanted)
		if at < 0 {
			return false
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(wanted):])
		if !joined(before, first) && !joined(last, after) {
			return true
		}
	}
}

// joined reports whether two characters are of one word. Scripts that are written without spaces have no such words.
func joined(a, b rune) bool {
	inWord := func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Number) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	return inWord(a) && inWord(b)
}
