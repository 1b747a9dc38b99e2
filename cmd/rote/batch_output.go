package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"rote/internal/app/client"
	"rote/internal/model/batch"
)

// rowsShown is how many rows of each state are printed. The batch's page has them all.
const rowsShown = 5

// printReading says how the file was read, and which column fills each input.
func printReading(out io.Writer, b batch.Batch) {
	if b.Layout.IsWorkbook() {
		fmt.Fprintf(out, "Sheet: %s\n", printable(b.Layout.Sheet))
	}
	if b.Layout.Dates != "" {
		fmt.Fprintf(out, "Dates with no order of their own: %s\n", printable(b.Layout.Dates))
	}
	if b.Layout.Header > 0 {
		fmt.Fprintf(out, "Header: row %d\n", b.Layout.Header)
	}
	for _, in := range b.Inputs {
		source := fmt.Sprintf("no column; give --column %s=COLUMN", in.Name)
		if in.Column > 0 {
			source = fmt.Sprintf("column %q", b.Layout.Columns[in.Column-1])
		}
		fmt.Fprintln(out, printable(in.Label+": "+source))
	}
}

func countWords(b batch.Batch) string {
	var counts []string
	for _, state := range batch.RowStates {
		if n := b.Counts.Of(state); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", state))
		}
	}
	return printable(strings.TrimSpace(fmt.Sprintf("Batch %s: %s. %s", b.Status, strings.Join(counts, ", "), b.Why)))
}

// printRows prints the counts, and the first rows of each state but done.
func printRows(ctx context.Context, server *client.Client, b batch.Batch, out io.Writer) error {
	fmt.Fprintln(out, countWords(b))
	for _, state := range batch.RowStates {
		if state == batch.RowDone || b.Counts.Of(state) == 0 {
			continue
		}
		rows, err := server.BatchRows(ctx, b.ID, state, rowsShown)
		if err != nil {
			return err
		}
		for _, row := range rows {
			words := cmp.Or(row.Task, strings.Join(row.Cells, " | ")) + " " + row.Message
			fmt.Fprintf(out, "%6d  %-9s  %s\n", row.Number, state, printable(strings.Join(strings.Fields(words), " ")))
		}
		if more := b.Counts.Of(state) - len(rows); more > 0 {
			fmt.Fprintf(out, "%6s  %-9s  and %d more\n", "", state, more)
		}
	}
	return nil
}
