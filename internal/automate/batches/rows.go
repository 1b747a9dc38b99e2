package batches

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// Row is a row as people may see it, with its secrets hidden.
type Row struct {
	batch.Row
	// Task is what the row asks for. It is empty until every required input has a column.
	Task string `json:"task"`
}

// RowFilter narrows a list of rows.
type RowFilter struct {
	State batch.RowState
	// Search is text that one of the cells holds.
	Search string
	After  string
	Limit  int
}

// Rows returns a page of a batch's rows, in the file's order.
func (b *Batches) Rows(ctx context.Context, id string, filter RowFilter) (page paging.Page[Row], err error) {
	current, err := b.store.Batches.GetUncounted(ctx, id)
	if err != nil {
		return page, err
	}
	var stored db.RowFilter
	if filter.State != "" {
		if stored.States = []batch.RowState{filter.State}; !slices.Contains(batch.RowStates, filter.State) {
			return page, fault.Invalid("state", "must be pending, held, invalid, running, done, failed, refused, uncertain or skipped")
		}
	}
	if stored.After, err = strconv.Atoi(filter.After); err != nil && filter.After != "" {
		return page, fault.Invalid("after", "is not the `next` of an earlier page")
	}
	// Cells are sealed, so a search opens every row. A batch has few enough.
	search := folded(filter.Search)
	if search == "" {
		stored.Limit = filter.Limit + 1
	}
	matches := func(cells []string) bool { return strings.Contains(folded(strings.Join(cells, "\x00")), search) }
	rows, err := b.store.Batches.Rows(ctx, id, stored)
	for _, row := range rows {
		if !matches(row.Cells) {
			continue
		}
		// What is hidden is not found either, or a search could spell it out.
		if visible := shown(current, row); matches(visible.Cells) {
			if len(page.Items) == filter.Limit {
				page.Next = strconv.Itoa(page.Items[filter.Limit-1].Number)
				break
			}
			page.Items = append(page.Items, visible)
		}
	}
	return page, err
}

func shown(batch batch.Batch, row batch.Row) Row {
	row = withoutHiddenRun(row)
	row.Cells = slices.Clone(row.Cells)
	dropSecrets(batch, &row)
	for i, cell := range row.Cells {
		column := "" // a flawed row may have more cells than the file has columns
		if i < len(batch.Layout.Columns) {
			column = batch.Layout.Columns[i]
		}
		row.Cells[i] = secret.RedactCell(column, cell)
	}
	if row.Erased || !batch.Mapped() {
		return Row{Row: row}
	}
	var values []string
	for _, in := range batch.InTask() {
		values = append(values, clip.Runes(in.Value(row), skill.MaxSlotLength))
	}
	return Row{Row: row, Task: skill.Phrase(batch.Task, values)}
}

// withoutHiddenRun keeps a row's state, and takes out what it copied from a run that the reader may not see.
func withoutHiddenRun(row batch.Row) batch.Row {
	if row.RunHidden {
		row.RunID, row.Reason, row.Outputs, row.Partial = "", "", nil, nil
		row.Message = "Its run used a restricted host."
	}
	return row
}

// dropSecrets blanks a row's secret cells. It is stored so once it can never run again.
func dropSecrets(batch batch.Batch, row *batch.Row) {
	for _, column := range batch.SecretColumns {
		if column <= len(row.Cells) && row.Cells[column-1] != "" {
			row.Cells[column-1] = secret.Hidden
		}
	}
}

// Results returns a file in the upload's format, which has its columns, each row's outcome, and what its run read.
func (b *Batches) Results(ctx context.Context, id string) (sheet.File, error) {
	batch, err := b.store.Batches.GetUncounted(ctx, id)
	if err != nil {
		return sheet.File{}, err
	}
	rows, err := b.store.Batches.Rows(ctx, id, db.RowFilter{})
	if err != nil {
		return sheet.File{}, err
	}
	read := map[string]run.Output{}
	for i := range rows {
		rows[i] = withoutHiddenRun(rows[i])
		maps.Copy(read, rows[i].Outputs)
	}
	outputs := slices.Sorted(maps.Keys(read))
	header := slices.Concat(batch.Layout.Columns, []string{"Rote row", "Rote result", "Rote explanation", "Rote run"})
	for _, output := range outputs {
		header = append(header, "Rote read "+output)
	}
	table := [][]string{header}
	for _, row := range rows {
		cells := make([]string, len(batch.Layout.Columns), len(header))
		copy(cells, shown(batch, row).Cells)
		if row.Erased {
			row.Message = "Its content was erased."
		}
		cells = append(cells, strconv.Itoa(row.Number), string(row.State), cmp.Or(row.Message, run.PartialNote(row.Partial)), row.RunID)
		for _, output := range outputs {
			cells = append(cells, OutputText(row.Outputs[output]))
		}
		table = append(table, cells)
	}
	return sheet.WriteLike(batch.Layout, batch.ResultsName(), table)
}

// OutputText fits an output into one cell, with a line for each item of a list or row of a table.
func OutputText(output run.Output) string {
	lines := slices.Clone(output.Items)
	if output.Columns != nil {
		for _, row := range append([][]string{output.Columns}, output.Rows...) {
			lines = append(lines, strings.Join(row, " | "))
		}
	}
	return output.Text + strings.Join(lines, "\n")
}
