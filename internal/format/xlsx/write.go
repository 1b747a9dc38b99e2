package xlsx

import (
	"cmp"
	"strconv"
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

// noFolder is a name that no system accepts. With nowhere to put a large sheet in clear, excelize keeps it in memory.
const noFolder = "\x00"

// Write returns a workbook of one sheet, whose first row is a header. Every cell is text and is formatted as text,
// so none is a formula or loses its zeros, even after someone edits it.
func Write(sheet string, rows [][]string) ([]byte, error) {
	file := excelize.NewFile(excelize.Options{TmpDir: noFolder})
	defer file.Close()
	if err := fill(file, sheet, rows); err != nil {
		return nil, err
	}
	written, err := file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

func fill(file *excelize.File, sheet string, rows [][]string) error {
	plain, plainErr := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	bold, boldErr := file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := cmp.Or(plainErr, boldErr, file.SetSheetName("Sheet1", sheet)); err != nil {
		return err
	}
	stream, err := file.NewStreamWriter(sheet)
	if err != nil {
		return err
	}
	for x, width := range widthsOf(rows) {
		if err := cmp.Or(stream.SetColWidth(x+1, x+1, float64(width)), stream.SetColStyle(x+1, x+1, plain)); err != nil {
			return err
		}
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	style := bold
	for y, row := range rows {
		if err := stream.SetRow("A"+strconv.Itoa(y+1), textCells(row, style)); err != nil {
			return err
		}
		style = plain
	}
	return stream.Flush()
}

func textCells(row []string, style int) []any {
	cells := make([]any, len(row))
	for x, text := range row {
		if len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
			text = clip.Runes(text, maxCellRunes)
		}
		if text != "" {
			cells[x] = excelize.Cell{StyleID: style, Value: text}
		}
	}
	return cells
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
