package xlsx

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"rote/internal/platform/fault"
)

// MaxText bounds the text of a sheet's cells together. The file's size does not, since many cells can share one text.
const MaxText = 20 << 20

// Options says how a sheet is read.
type Options struct {
	// MaxRows counts the rows that are not empty.
	MaxRows, MaxColumns int
	// Dates is a format such as dd/mm/yyyy, for the cells that leave a date's order to the reader's computer.
	Dates string
}

// ErrTooManyRows is returned as soon as a sheet passes Options.MaxRows.
var ErrTooManyRows = errors.New("the sheet has too many rows")

// Row is a row that shows something.
type Row struct {
	Number int
	// Cells begin with column A.
	Cells []string
	// Hidden is set if a filter or a person has hidden it.
	Hidden bool
	// Joined is set if one of its cells is merged with that of an earlier row.
	Joined bool
}

// Grid is what a sheet shows.
type Grid struct {
	Rows []Row
	// Dates is the format of the dates that had none of their own. It is empty if there was no such date.
	Dates string
}

// gridReader collects the rows of one sheet.
type gridReader struct {
	workbook *Workbook
	options  Options
	numbers  *formatter
	rows     []Row
	text     int
	// covered counts the cells that merges have covered.
	covered int

	// These are being read. column counts from 1.
	cell   cell
	cells  []string
	column int
	// lastRow is the number of the row before.
	lastRow int
}

// Read returns what a sheet shows. With an error, it returns the rows that came before it.
func (w *Workbook) Read(sheet Sheet, options Options) (Grid, error) {
	numbers, err := newFormatter(w.date1904, options.Dates)
	if err != nil {
		return Grid{}, err
	}
	r := gridReader{workbook: w, options: options, numbers: numbers}
	err = eachElement(sheet.part, r.visit)
	grid := Grid{Rows: r.rows}
	if numbers.usedDates {
		grid.Dates = numbers.dates
	}
	return grid, err
}

// IsEmpty reports whether no cell of a sheet holds anything. It reads only as far as the first that does.
func (w *Workbook) IsEmpty(sheet Sheet) (bool, error) {
	found := errors.New("a cell holds something")
	err := eachElement(sheet.part, func(e *element) error {
		if e.is("c", "f") || len(e.text) > 0 && !w.isBlank(e) {
			return found
		}
		return nil
	})
	if errors.Is(err, found) {
		return false, nil
	}
	return true, err
}

// isBlank reports whether a cell's value or text is only spaces.
func (w *Workbook) isBlank(e *element) bool {
	text := string(e.text)
	if e.parent.attribute("t") == "s" {
		text, _ = w.sharedString(text) // Read reports a missing one
	}
	return strings.TrimSpace(text) == ""
}

func (r *gridReader) visit(e *element) error {
	r.cell.take(e)
	switch {
	case len(r.cell.inline) > maxTokenBytes:
		return errTooMuchText
	case e.is("row", "c"):
		return r.endCell(e)
	case e.is("sheetData", "row"):
		return r.endRow(e)
	case e.is("mergeCells", "mergeCell"):
		return r.merge(e.attribute("ref"))
	}
	return nil
}

func (r *gridReader) endCell(e *element) (err error) {
	c := r.cell
	r.cell = cell{}
	r.column++
	if name := e.attribute("r"); name != "" {
		if r.column, _, err = excelize.CellNameToCoordinates(name); err != nil {
			return damaged(fmt.Sprintf("a cell is at %.20q", name))
		}
	}
	text, err := r.workbook.textOf(c, r.numbers)
	if err != nil || strings.TrimSpace(text) == "" {
		return err
	}
	if r.column > r.options.MaxColumns {
		return fault.Invalid("file", "has more than %d columns in row %d; keep those that the skill needs", r.options.MaxColumns, r.numberOf(e.parent))
	}
	return r.put(&r.cells, r.column, text)
}

// put sets one of a row's cells, and counts its text.
func (r *gridReader) put(cells *[]string, column int, text string) error {
	if r.text += len(text); r.text > MaxText {
		return fault.Invalid("file", "has more than %d MB of text in the sheet; keep the columns that the skill needs", MaxText>>20)
	}
	if missing := column - len(*cells); missing > 0 {
		*cells = append(*cells, make([]string, missing)...)
	}
	(*cells)[column-1] = text
	return nil
}

// numberOf returns a row's number, which a file may leave out where it follows from the last.
func (r *gridReader) numberOf(row *element) int {
	if number, err := strconv.Atoi(row.attribute("r")); err == nil {
		return number
	}
	return r.lastRow + 1
}

func (r *gridReader) endRow(e *element) error {
	number, cells := r.numberOf(e), r.cells
	if number <= r.lastRow || number > excelize.TotalRows {
		return damaged(fmt.Sprintf("row %d is out of place", number))
	}
	r.lastRow, r.cells, r.column = number, nil, 0
	switch {
	case len(cells) == 0:
		return nil
	case len(r.rows) == r.options.MaxRows:
		return ErrTooManyRows
	}
	r.rows = append(r.rows, Row{Number: number, Cells: cells, Hidden: e.flag("hidden") || e.attribute("ht") == "0"})
	return nil
}
