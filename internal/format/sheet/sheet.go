// Package sheet reads a CSV as spreadsheets and people save it, and writes one that is safe to open. It does no I/O.
// Every cell is text, so leading zeros, dates and decimals stay as they were written.
package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

// The limits of a file.
const (
	MaxBytes   = 5 << 20
	MaxRows    = 10_000
	MaxColumns = 100
)

// NoHeader is Options.Header for a file whose first row is data.
const NoHeader = -1

// Options settles what a file leaves open. Its zero value has everything worked out from the file.
type Options struct {
	Separator batch.Separator
	// Header is the number of the row that names the columns, or NoHeader.
	Header int
	// Encoding is a name such as windows-1251, for a file that is not Unicode.
	Encoding string
	// Expected are names that the columns are likely to have.
	Expected []string
}

// Row is a row that is not empty.
type Row struct {
	// Number is the one that a spreadsheet shows beside it.
	Number int
	// Cells has one entry for each column.
	Cells []string
	// Flaw is a sentence if the row cannot be taken as data.
	Flaw string
}

// Table is the content of a file.
type Table struct {
	batch.Layout
	Rows []Row
}

// Read returns a file's table. Its faults name the option that would settle them, or else the field "file".
func Read(data []byte, options Options) (table Table, err error) {
	if len(data) > MaxBytes {
		return table, fault.Invalid("file", "is larger than %d MB; split it", MaxBytes>>20)
	}
	var text string
	if text, table.Encoding, err = decode(data, options.Encoding); err != nil {
		return table, err
	}
	if strings.Trim(text, ",;|\t\n ") == "" {
		return table, errEmpty
	}
	if found := notATable.FindStringSubmatch(text); found != nil && options.Separator != batch.NoSeparator {
		kind := map[bool]string{true: "a web page or XML", false: "JSON"}[found[1] != ""]
		return table, fault.Invalid("file", "is %s, not CSV; open it in a spreadsheet, and save it as CSV UTF-8", kind)
	}
	names := newVocabulary(options.Expected)
	if options.Separator != batch.NoSeparator {
		text = unwrapped(text, names)
	}
	if text, table.Separator, err = separatorOf(text, options.Separator, names); err != nil {
		return table, err
	}
	records, err := readRecords(text, table.Separator)
	if err != nil {
		return table, err
	}
	header, first, err := findHeader(records, options.Header, names)
	if err != nil {
		return table, err
	}
	body := records[first:]
	switch {
	case len(body) == 0:
		return table, fault.Invalid("file", "has a header in row %d, and no rows below it", header.number)
	case len(body) > MaxRows:
		return table, errTooManyRows
	}
	table.Header, table.TitleRows = header.number, first-min(header.number, 1)
	table.Columns = columnNames(header, body)
	notes := footnotesFrom(body)
	for i, r := range body {
		cells := make([]string, len(table.Columns))
		copy(cells, r.cells)
		flaw := flawOf(r, header, len(cells), i > 0 && i == notes-1)
		if i >= notes {
			flaw = cmp.Or(flaw, "It is a note below the table.")
		} else if i == len(body)-1 && !strings.HasSuffix(text, "\n") && endsShort(body) {
			flaw = cmp.Or(flaw, "It has fewer cells than the other rows and no line end, so the file may have been cut short.")
		}
		table.Rows = append(table.Rows, Row{Number: r.number, Cells: cells, Flaw: flaw})
	}
	return table, nil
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
func columnNames(header record, body []record) []string {
	width := usualWidth(body)
	if header.number > 0 {
		widest := slices.MaxFunc(body, func(a, b record) int { return len(a.cells) - len(b.cells) })
		width = max(len(header.cells), min(header.fields, len(widest.cells)))
	}
	names, taken := make([]string, width), map[string]bool{}
	copy(names, header.cells)
	for i := range names {
		name := cmp.Or(strings.Join(strings.Fields(names[i]), " "), "Column "+letters(i))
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
	notATable     = regexp.MustCompile(`(?i)^\s*(?:(<(?:!doctype|html|table|\?xml)\b)|\[?\s*\{\s*"[^"\n]*"\s*:)`)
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

var (
	roundedNumber = regexp.MustCompile(`^\d(?:[.,]\d+)?E\+\d\d$`)
	formulaError  = regexp.MustCompile(`^#(?:N/A|NV|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|#{3,})$`)
)

// Damage says how a spreadsheet has spoiled a cell, as a clause that follows its name, or returns "".
func Damage(cell string) string {
	switch {
	case roundedNumber.MatchString(cell):
		return "is a long number that a spreadsheet has rounded; format the column as text and enter it again"
	case formulaError.MatchString(cell):
		return "is a spreadsheet's error, not a value"
	case strings.ContainsRune(cell, '\uFFFD'):
		return "has a character that could not be read; save the file as CSV UTF-8"
	}
	return ""
}
