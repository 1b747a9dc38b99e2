package sheet

import (
	"errors"
	"regexp"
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
	names := newVocabulary(options.Expected)
	chosen, err := chooseSheet(workbook, options.Sheet, names)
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
	table, err := from.table(options.Header, names)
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
