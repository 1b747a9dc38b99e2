package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// A source is the rows of a file of either format, before it is known which of them are the table.
type source struct {
	records []record
	// margin counts the empty columns that were left out before the first.
	margin int
	// unended is set for a text whose last line has no end.
	unended bool
}

func (s source) table(chosenHeader int, names vocabulary) (table Table, err error) {
	header, first, err := findHeader(s.records, chosenHeader, names)
	if err != nil {
		return table, err
	}
	if chosenHeader == 0 && header.number > 0 && first < len(s.records) && namesColumnsBelow(header, s.records[first], names) {
		header = s.records[first]
		first++
	}
	body := s.records[first:]
	switch {
	case len(body) == 0:
		return table, fault.Invalid("file", "has a header in row %d, and no rows below it", header.number)
	case len(body) > MaxRows:
		return table, errTooManyRows
	}
	table.Header, table.TitleRows = header.number, first-min(header.number, 1)
	table.Columns = columnNames(header, body, s.margin)
	notes := footnotesFrom(body)
	grouped := slices.ContainsFunc(body, func(r record) bool { return grandTotalLabel.MatchString(cmp.Or(r.cells...)) })
	for i, r := range body {
		cells := make([]string, len(table.Columns))
		copy(cells, r.cells)
		flaw := flawOf(r, header, len(cells), i > 0 && i == notes-1)
		switch {
		case i == 0 && header.number > 0 && beginsWithUnits(body):
			flaw = cmp.Or(flaw, "It gives the columns' units.")
		case grouped && groupTotalLabel.MatchString(cmp.Or(r.cells...)):
			flaw = cmp.Or(flaw, "It is a row of totals.")
		case i >= notes:
			flaw = cmp.Or(flaw, "It is a note below the table.")
		case i == len(body)-1 && s.unended && endsShort(body):
			flaw = cmp.Or(flaw, "It has fewer cells than the other rows and no line end, so the file may have been cut short.")
		}
		table.Rows = append(table.Rows, Row{Number: r.number, Cells: cells, Flaw: flaw, Hidden: r.hidden})
	}
	return table, nil
}

// unit matches a sign such as $ or -, or anything in brackets. shortWord may be one too, as kg and EUR are.
var (
	unit      = regexp.MustCompile(`^[^\pL\pN]+$|^[(\[]\PN+[)\]]$`)
	shortWord = regexp.MustCompile(`^\pL{1,3}$`)
)

// beginsWithUnits reports whether the first row has only units, and one of them stands over a number.
func beginsWithUnits(body []record) bool {
	if len(body) < 2 {
		return false
	}
	first, next, overNumber := body[0].cells, body[1].cells, false
	for i, cell := range first {
		numeric := i < len(next) && looksLikeData(next[i])
		// In the first column, a short word is more likely to be a code.
		if cell != "" && !unit.MatchString(cell) && (i == 0 || !numeric || !shortWord.MatchString(cell)) {
			return false
		}
		overNumber = overNumber || cell != "" && numeric
	}
	return overNumber
}

// endsShort reports whether the last row has fewer fields than each of several before it.
func endsShort(body []record) bool {
	last := len(body) - 1
	return last >= 2 && !slices.ContainsFunc(body[:last], func(r record) bool { return r.fields <= body[last].fields })
}

// footnotesFrom returns the index at which a table of several columns gives way, after an empty row, to lines of prose.
func footnotesFrom(body []record) int {
	from := len(body)
	for from > 0 && len(body[from-1].cells) == 1 && strings.Contains(body[from-1].cells[0], " ") {
		from--
	}
	if from == 0 || from == len(body) || body[from].number == body[from-1].number+1 ||
		slices.ContainsFunc(body[:from], func(r record) bool { return len(r.cells) == 1 }) {
		return len(body)
	}
	return from
}

// columnNames names a column that has no name by its letter, and numbers a name that comes again.
func columnNames(header record, body []record, margin int) []string {
	width := usualWidth(body)
	if header.number > 0 {
		widest := slices.MaxFunc(body, func(a, b record) int { return len(a.cells) - len(b.cells) })
		width = max(len(header.cells), min(header.fields, len(widest.cells)))
	}
	names, taken := make([]string, width), map[string]bool{}
	copy(names, header.cells)
	for i := range names {
		name := cmp.Or(strings.Join(strings.Fields(names[i]), " "), "Column "+letters(margin+i))
		names[i] = name
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

// usualWidth is the number of columns of a table with no header. A row that is longer than most has a stray separator.
func usualWidth(body []record) int {
	fields, _ := commonest(body, func(r record) int { return r.fields })
	width := 1
	for _, r := range body {
		width = max(width, min(len(r.cells), fields))
	}
	return width
}

func letters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return letters(column/26-1) + letters(column%26)
}

var (
	totalLabel = regexp.MustCompile(`(?i)^(?:(?:totals?|sum|summe|gesamt|totaal|totale|итого|合計|合计)\s*(?:$|[:(])|\(\d+ rows?\)$)`)
	// These are no value in any row, as "Total" may be.
	subtotalLabel = regexp.MustCompile(`(?i)^(?:(?:grand |sub-?)totals?|zwischensumme)\s*(?:$|[:(])`)
	// A spreadsheet's Subtotal command and its pivot tables end each group with "North Total", and the table with "Grand Total".
	// Without the latter, the former may be a value.
	groupTotalLabel = regexp.MustCompile(`(?i)\S total$`)
	grandTotalLabel = regexp.MustCompile(`(?i)^grand total$`)
)

func flawOf(r, header record, width int, last bool) string {
	switch {
	case len(r.cells) > width:
		return fmt.Sprintf("It has %d cells, but the table has %d. A value that holds the separator needs quotes around it.", len(r.cells), width)
	case slices.Equal(r.cells, header.cells):
		return "It repeats the header."
	case last && totalLabel.MatchString(cmp.Or(r.cells...)), subtotalLabel.MatchString(cmp.Or(r.cells...)):
		return "It is a row of totals."
	}
	return ""
}
