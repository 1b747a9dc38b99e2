// Package listing joins what was read of a list, page by page or view by view, so that no row comes twice and none is lost. It does no I/O.
package listing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
)

// The limits of one output.
const (
	MaxRows  = 10_000
	MaxBytes = 2 << 20
)

type kind int

const (
	plainText kind = iota
	// cardsText is a text of things that are built alike. It adds up like a list.
	cardsText
	items
	table
)

// List is what a read found: a table, a list of items, or a text.
type List struct {
	kind    kind
	text    string
	columns []string
	rows    []row
}

type row struct {
	// words are the row's own texts. cells has those and its addresses, under the list's columns.
	words, cells []string
	identity     string
	foot         bool
}

func (r row) equal(other row) bool {
	return r.identity == other.identity && slices.Equal(r.words, other.words)
}

// Of returns a reading as a list. With links, each row has its addresses in further columns.
func Of(reading observed.Reading, links bool) List {
	var list List
	switch {
	case reading.Table:
		list = tableOf(reading.Columns, reading.Rows)
	case reading.List:
		list = List{kind: items, columns: []string{"Text"}}
		for _, item := range reading.Items {
			list.rows = append(list.rows, row{words: []string{item}, cells: []string{item}})
		}
	case reading.Repeats:
		return List{kind: cardsText, text: reading.Text}
	default:
		return List{kind: plainText, text: reading.Text}
	}
	for i, line := range reading.Lines {
		list.rows[i].identity, list.rows[i].foot = line.Identity, line.Foot
	}
	if links {
		list.addLinks(reading.Lines)
	}
	return list
}

// tableOf gives every column a name of its own.
func tableOf(headers []string, rows [][]string) List {
	width := len(headers)
	list := List{kind: table}
	for _, cells := range rows {
		width = max(width, len(cells))
		list.rows = append(list.rows, row{words: cells, cells: slices.Clone(cells)})
	}
	list.columns = make([]string, width)
	copy(list.columns, headers)
	for i, name := range list.columns {
		if name == "" || slices.Contains(list.columns[:i], name) {
			list.columns[i] = fmt.Sprintf("%s %d", cmp.Or(name, "Column"), i+1)
		}
	}
	return list
}

// addLinks puts each address in a column that is named after the one it came from, such as "Subject link" and "Subject link 2".
func (l *List) addLinks(lines []observed.Line) {
	own := slices.Clone(l.columns)
	for i, line := range lines {
		counts := map[string]int{}
		for _, link := range line.Links {
			name := "Link"
			if l.kind == table && link.Column >= 0 {
				name = own[link.Column] + " link"
			}
			counts[name]++
			if counts[name] > 1 {
				name = fmt.Sprintf("%s %d", name, counts[name])
			}
			for slices.Contains(own, name) {
				name += " address"
			}
			l.rows[i].cells = l.with(l.rows[i].cells, name, link.Address)
		}
	}
	l.kind = table
}

// with returns cells with a value under a column, which it adds to the list if need be.
func (l *List) with(cells []string, column, value string) []string {
	at := slices.Index(l.columns, column)
	if at < 0 {
		at, l.columns = len(l.columns), append(slices.Clip(l.columns), column)
	}
	cells = padded(cells, at+1)
	cells[at] = value
	return cells
}

func padded(cells []string, width int) []string {
	return append(slices.Clip(cells), make([]string, max(0, width-len(cells)))...)
}

// HasRows reports whether it is a table or a list of items, however many it has.
func (l List) HasRows() bool { return l.kind >= items }

// Len counts the rows.
func (l List) Len() int { return len(l.rows) }

// records returns the list without the rows at its foot, which sum up one page only.
func (l List) records() List {
	l.rows = slices.DeleteFunc(slices.Clone(l.rows), func(r row) bool { return r.foot })
	return l
}

// Adds reports whether a later read under the same name adds to this one. Otherwise it takes its place.
func (l List) Adds(later List) bool {
	return l.HasRows() && later.HasRows() || l.kind == cardsText && later.kind == cardsText
}

// Plus returns the rows of two lists, each cell under its own column.
func (l List) Plus(later List) List {
	if !l.HasRows() {
		l.text += "\n" + later.text
		return l
	}
	sum := l.records()
	if len(sum.rows) == 0 {
		return later
	}
	sum.kind = max(l.kind, later.kind)
	for _, r := range later.records().rows {
		var cells []string
		for i, cell := range r.cells {
			cells = sum.with(cells, later.columns[i], cell)
		}
		r.cells = cells
		sum.rows = append(sum.rows, r)
	}
	return sum
}

// Output returns the list as a run's caller gets it.
func (l List) Output() run.Output {
	switch l.kind {
	case items:
		output := run.Output{Items: []string{}}
		for _, r := range l.rows {
			output.Items = append(output.Items, r.cells[0])
		}
		return output
	case table:
		output := run.Output{Columns: append([]string{}, l.columns...)}
		for _, r := range l.rows {
			output.Rows = append(output.Rows, padded(r.cells, len(l.columns)))
		}
		return output
	}
	return run.Output{Text: l.text}
}

// TooLarge reports whether the list is past the limits of an output.
func (l List) TooLarge() bool {
	encoded, _ := l.Output().MarshalJSON() // strings always encode
	return len(l.rows) > MaxRows || len(encoded) > MaxBytes
}

// Ends returns the most telling text of the first and of the last row.
func (l List) Ends() (first, last string) {
	rows := l.records().rows
	if len(rows) == 0 {
		return "", ""
	}
	column := keyColumn(rows)
	return rows[0].name(column), rows[len(rows)-1].name(column)
}

// name is the row's text in a column, or all of its texts for column -1.
func (r row) name(column int) string {
	if column < 0 || column >= len(r.words) {
		return strings.Join(r.words, " ")
	}
	return r.words[column]
}
