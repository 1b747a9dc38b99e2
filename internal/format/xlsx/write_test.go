package xlsx

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryWrittenCellIsText(t *testing.T) {
	cells := []string{"007", "=1+1", "+44 20", "@SUM(A1)", "1E5", "TRUE", "a_x0041_\n<b>", "'=c", "2024-03-07"}
	written := must(Write("Results", [][]string{cells, cells}))

	file := must(excelize.OpenReader(bytes.NewReader(written)))
	for i, want := range slices.Concat(cells, cells) {
		name := must(excelize.CoordinatesToCellName(i%len(cells)+1, i/len(cells)+1))
		text, kind := must(file.GetCellValue("Results", name)), must(file.GetCellType("Results", name))
		format := must(file.GetStyle(must(file.GetCellStyle("Results", name)))).NumFmt
		if text != want || kind != excelize.CellTypeInlineString || format != textFormat || must(file.GetCellFormula("Results", name)) != "" {
			t.Errorf("%s is %q, of type %d and format %d; want the text %q", name, text, kind, format, want)
		}
	}
	if again := must(read(written, limits)).Rows[1].Cells; !slices.Equal(again, cells) {
		t.Errorf("read back as %q", again)
	}
}

func TestATextThatIsTooLongForACellShowsThatItWasCut(t *testing.T) {
	written := must(Write("Results", [][]string{{strings.Repeat("a", 40_000), strings.Repeat("é", 20_000)}}))
	cells := must(read(written, limits)).Rows[0].Cells
	if !strings.HasSuffix(cells[0], "a…") || cells[1] != strings.Repeat("é", 20_000) {
		t.Errorf("the cells have %d and %d bytes", len(cells[0]), len(cells[1]))
	}
}

func TestALargeSheetNeverReachesTheTemporaryFolder(t *testing.T) {
	folder, longAgo := t.TempDir(), time.Unix(1e9, 0)
	t.Setenv("TMPDIR", folder)
	// Making a file changes its folder's time, even if the file is removed again.
	if err := os.Chtimes(folder, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	const cellBytes = 30_000
	rows := slices.Repeat([][]string{{strings.Repeat("a", cellBytes)}}, excelize.StreamChunkSize/cellBytes+10)
	grid := must(read(must(Write("Results", rows)), limits))
	if changed := must(os.Stat(folder)).ModTime(); !changed.Equal(longAgo) || len(grid.Rows) != len(rows) {
		t.Errorf("%d of %d rows, and the folder changed at %s", len(grid.Rows), len(rows), changed)
	}
}
