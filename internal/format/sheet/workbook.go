package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/xlsx"
	"rote/internal/platform/fault"
)

var dateOrder = regexp.MustCompile(`^(?:dd?[-/.]mm?[-/.](?:yy){1,2}|mm?[-/.]dd?[-/.](?:yy){1,2}|yyyy[-/.]mm?[-/.]dd?)$`)

func readWorkbook(data []byte, options Options) (Table, error) {
	dates := strings.ToLower(strings.TrimSpace(options.Dates))
	if dates != "" && !dateOrder.MatchString(dates) {
		return Table{}, fault.Invalid("dates", "must be an order such as dd/mm/yyyy, m/d/yyyy or dd.mm.yy")
	}
	workbook, err := xlsx.Open(data)
	if err != nil {
		return Table{}, err
	}
	chosen, err := chooseSheet(workbook, options.Sheet)
	if err != nil {
		return Table{}, err
	}
	grid, err := workbook.Read(chosen, xlsx.Options{MaxRows: MaxRows + headRows, MaxColumns: MaxColumns, Dates: dates})
	if errors.Is(err, xlsx.ErrTooManyRows) {
		return Table{}, errTooManyRows
	}
	if err != nil {
		return Table{}, err
	}
	from := sourceOf(grid)
	if len(from.records) == 0 {
		return Table{}, fault.Invalid("sheet", "%.40q is empty", chosen.Name)
	}
	table, err := from.table(options.Header, newVocabulary(options.Expected))
	table.Sheet, table.Dates = chosen.Name, grid.Dates
	return table, err
}

// sourceOf returns a sheet's rows without the empty columns on either side of them.
func sourceOf(grid xlsx.Grid) source {
	from, width := source{margin: MaxColumns}, 0
	for _, row := range grid.Rows {
		r := record{number: row.Number, hidden: row.Hidden, joined: row.Joined}
		for i, cell := range row.Cells {
			if row.Cells[i] = trim(cell); row.Cells[i] != "" {
				r.cells = row.Cells[:i+1]
				from.margin, width = min(from.margin, i), max(width, i+1)
			}
		}
		if len(r.cells) > 0 {
			from.records = append(from.records, r)
		}
	}
	for i, r := range from.records {
		from.records[i].cells, from.records[i].fields = r.cells[from.margin:], width-from.margin
	}
	return from
}

// chooseSheet finds a sheet by its name, or else by its number. With neither, it takes the only visible one that
// holds anything. It never guesses between two, since the wrong month's rows would run as well as the right one's.
func chooseSheet(workbook *xlsx.Workbook, wanted string) (xlsx.Sheet, error) {
	if strings.TrimSpace(wanted) != "" {
		return sheetCalled(workbook.Sheets, wanted)
	}
	filled, err := filledSheets(workbook)
	visible := slices.DeleteFunc(slices.Clone(filled), func(s xlsx.Sheet) bool { return s.Hidden })
	switch {
	case err != nil:
		return xlsx.Sheet{}, err
	case len(filled) == 0:
		return xlsx.Sheet{}, errEmpty
	case len(visible) == 0:
		return xlsx.Sheet{}, fault.Invalid("sheet", "must be chosen: only hidden sheets hold anything. They are %s", sheetNames(filled))
	case len(visible) > 1:
		return xlsx.Sheet{}, fault.Invalid("sheet", "must be chosen: the workbook has %s", sheetNames(filled))
	}
	return visible[0], nil
}

func sheetCalled(sheets []xlsx.Sheet, wanted string) (xlsx.Sheet, error) {
	at := slices.IndexFunc(sheets, func(s xlsx.Sheet) bool { return s.Name == wanted })
	if at < 0 {
		at = slices.IndexFunc(sheets, func(s xlsx.Sheet) bool { return folded(s.Name) == folded(wanted) })
	}
	if at >= 0 {
		return sheets[at], nil
	}
	// The number is that of a tab, and a hidden sheet has none.
	tabs := slices.DeleteFunc(slices.Clone(sheets), func(s xlsx.Sheet) bool { return s.Hidden })
	if number, err := strconv.Atoi(wanted); err == nil && number >= 1 && number <= len(tabs) {
		return tabs[number-1], nil
	}
	return xlsx.Sheet{}, fault.Invalid("sheet", "is %.40q, but the workbook has %s", wanted, sheetNames(sheets))
}

func folded(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func filledSheets(workbook *xlsx.Workbook) (filled []xlsx.Sheet, err error) {
	for _, sheet := range workbook.Sheets {
		empty, err := workbook.IsEmpty(sheet)
		if err != nil {
			return nil, err
		}
		if !empty {
			filled = append(filled, sheet)
		}
	}
	return filled, nil
}

// Sheets lists the sheets of a file that hold anything, for a person to choose from. It has none unless the file is a sound workbook.
func Sheets(data []byte) []xlsx.Sheet {
	if len(data) > MaxBytes || !xlsx.Is(data) {
		return nil
	}
	workbook, err := xlsx.Open(data)
	if err != nil {
		return nil
	}
	filled, _ := filledSheets(workbook) // Read gives the cause
	return filled
}

func sheetNames(sheets []xlsx.Sheet) string {
	const most = 30
	var names []string
	for _, sheet := range sheets[:min(len(sheets), most)] {
		name := fmt.Sprintf("%.40q", sheet.Name)
		if sheet.Hidden {
			name += " (hidden)"
		}
		names = append(names, name)
	}
	if len(sheets) > most {
		names = append(names, fmt.Sprintf("%d more", len(sheets)-most))
	}
	return strings.Join(names, ", ")
}
