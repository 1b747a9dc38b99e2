package xlsx

import (
	"cmp"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"rote/internal/platform/clip"
)

const (
	textFormat = 49
	// maxCellRunes fits a cell's 32,767 units of UTF-16, even if each character takes two.
	maxCellRunes             = 16_000
	narrowColumn, wideColumn = 10, 60
)

// Write returns a workbook of one sheet, whose first row is a header. Every cell is text and is formatted as text,
// so none is a formula or loses its zeros, even after someone edits it.
//
// It builds the sheet in memory, since excelize's stream writer would put a large one in a temporary file.
func Write(sheet string, rows [][]string) ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	if err := file.SetSheetName("Sheet1", sheet); err != nil {
		return nil, err
	}
	if err := layOut(file, sheet, rows); err != nil {
		return nil, err
	}
	for y, row := range rows {
		for x, text := range row {
			if text == "" {
				continue
			}
			if len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
				text = clip.Runes(text, maxCellRunes)
			}
			name, err := excelize.CoordinatesToCellName(x+1, y+1)
			if err = cmp.Or(err, file.SetCellStr(sheet, name, escape(text))); err != nil {
				return nil, err
			}
		}
	}
	written, err := file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

// layOut sets the styles that the cells will take from their row and column, and keeps the header in view.
func layOut(file *excelize.File, sheet string, rows [][]string) error {
	plain, plainErr := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	bold, boldErr := file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := cmp.Or(plainErr, boldErr); err != nil {
		return err
	}
	for x, width := range widthsOf(rows) {
		column, err := excelize.ColumnNumberToName(x + 1)
		if err = cmp.Or(err, file.SetColWidth(sheet, column, column, float64(width)), file.SetColStyle(sheet, column, plain)); err != nil {
			return err
		}
	}
	return cmp.Or(
		file.SetRowStyle(sheet, 1, 1, bold),
		file.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

func widthsOf(rows [][]string) (widths []int) {
	for _, row := range rows {
		for x, text := range row {
			if x == len(widths) {
				widths = append(widths, narrowColumn)
			}
			widths[x] = min(max(widths[x], utf8.RuneCountInString(text)+2), wideColumn)
		}
	}
	return widths
}
