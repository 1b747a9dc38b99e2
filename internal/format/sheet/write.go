package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"

	"rote/internal/format/xlsx"
	"rote/internal/model/batch"
)

// A formula begins a cell, or follows a mark at which a spreadsheet with other settings would begin one.
const (
	cellStart    = `(^|[,;\t\n])`
	formulaStart = `('*[\s"]*[=+\-@＝＋－＠])`
)

var (
	armed       = regexp.MustCompile(cellStart + formulaStart)
	disarmed    = regexp.MustCompile(cellStart + `'` + formulaStart)
	plainNumber = regexp.MustCompile(`^-\d+(?:[.,]\d+)*$`)
)

// disarm puts an apostrophe before whatever a spreadsheet would run.
func disarm(cell string) string {
	if !strings.ContainsAny(cell, "=+-@＝＋－＠") || plainNumber.MatchString(cell) {
		return cell
	}
	return armed.ReplaceAllString(cell, "$1'$2")
}

// rearm undoes disarm, so that a file of results can be uploaded again.
func rearm(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return disarmed.ReplaceAllString(cell, "$1$2")
}

// File is a table that has been written.
type File struct {
	Name, MediaType string
	Content         []byte
}

// WriteLike writes a table in the format that a layout was read from.
func WriteLike(layout batch.Layout, name string, rows [][]string) (File, error) {
	if !layout.IsWorkbook() {
		return File{name, "text/csv; charset=utf-8", writeCSV(rows, layout.Separator)}, nil
	}
	content, err := xlsx.Write("Results", rows)
	return File{name, xlsx.MediaType, content}, err
}

// writeCSV returns a CSV in which no cell is a formula. Its byte order mark tells Excel that it is UTF-8.
// A semicolon stays the separator, since it shows where the file will be opened. Any other becomes a comma.
func writeCSV(rows [][]string, separator batch.Separator) []byte {
	file := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	if separator == batch.Semicolon {
		writer.Comma = ';'
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = disarm(cell)
		}
		_ = writer.Write(cells) // a buffer takes everything
	}
	writer.Flush()
	return file.Bytes()
}
