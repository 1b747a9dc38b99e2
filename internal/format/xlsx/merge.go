package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge gives a merged cell's text to each row that it stands beside, in its first column, and empties the cells that
// it covers, whose old values a file may still hold. It makes no row of an empty one. A sheet lists its merges after its rows.
func (r *gridReader) merge(area string) error {
	first, last, _ := strings.Cut(area, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
	if cmp.Or(firstErr, lastErr) != nil || right < left {
		return damaged(fmt.Sprintf("cells are merged at %.30q", area))
	}
	right = min(right, r.options.MaxColumns)
	from, _ := slices.BinarySearchFunc(r.rows, top, func(row Row, number int) int { return row.Number - number })
	text := ""
	for i := from; i < len(r.rows) && r.rows[i].Number <= bottom && left <= right; i++ {
		row := &r.rows[i]
		if r.covered += right - left + 1; r.covered > r.options.MaxRows*r.options.MaxColumns {
			return damaged("its merged cells overlap")
		}
		covered := row.Cells[min(left-1, len(row.Cells)):min(right, len(row.Cells))]
		if row.Number == top && len(covered) > 0 {
			text = covered[0]
		}
		clear(covered)
		if text == "" || row.Number > top && cmp.Or(row.Cells...) == "" {
			continue
		}
		row.Joined = row.Joined || row.Number > top
		if err := r.put(&row.Cells, left, text); err != nil {
			return err
		}
	}
	return nil
}
