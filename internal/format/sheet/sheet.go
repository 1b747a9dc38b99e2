// Package sheet finds the table in a CSV or a workbook, as spreadsheets and people save them, and writes one that is safe
// to open. It does no I/O. Every cell is text, so leading zeros, dates and decimals stay as they were shown.
package sheet

import (
	"rote/internal/format/xlsx"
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
	// Sheet is the name or number of a workbook's sheet.
	Sheet string
	// Dates is an order such as dd/mm/yyyy, for the dates of a workbook that leave theirs to the reader's computer.
	Dates string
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
	// Hidden is set if its sheet does not show it.
	Hidden bool
}

// Table is the content of a file.
type Table struct {
	batch.Layout
	Rows []Row
}

// Read returns a file's table. The content tells its format, and options for the other format are ignored.
// Its faults name the option that would settle them, or else the field "file".
func Read(data []byte, options Options) (Table, error) {
	switch {
	case len(data) > MaxBytes:
		return Table{}, fault.Invalid("file", "is larger than %d MB; split it", MaxBytes>>20)
	case xlsx.Is(data):
		return readWorkbook(data, options)
	}
	return readCSV(data, options)
}
