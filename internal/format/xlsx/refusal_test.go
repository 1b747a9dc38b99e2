package xlsx

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"rote/internal/format/xlsx/xlsxtest"
)

const compoundFile = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

func withRows(rows string, merges ...string) []byte {
	return xlsxtest.Of(xlsxtest.Sheet{Name: "Rows", Rows: rows, Merges: merges})
}

// withPart returns a sound workbook with one part replaced.
func withPart(name, content string) []byte {
	parts := xlsxtest.Workbook{Sheets: []xlsxtest.Sheet{{Name: "Rows", Rows: xlsxtest.Rows("a")}}}.Parts()
	parts[name] = content
	return xlsxtest.Zip(parts)
}

func TestARefusalNamesItsCause(t *testing.T) {
	sound := withRows(xlsxtest.Rows("a"))
	longText := xlsxtest.Workbook{
		Strings: "<si><t>" + strings.Repeat("a", 30_000) + "</t></si>",
		Sheets:  []xlsxtest.Sheet{{Name: "Rows", Rows: strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 999)}},
	}
	for want, file := range map[string][]byte{
		"old Office format such as .xls; open it": []byte(compoundFile + "W\x00o\x00r\x00k\x00"),
		"protected by a password; open it":        []byte(compoundFile + strings.Join(strings.Split("EncryptedPackage ", ""), "\x00")),
		"such as .ods; open it":                   xlsxtest.Zip(map[string]string{"META-INF/manifest.xml": "", "content.xml": ""}),
		"(.xlsb); open it":                        xlsxtest.Zip(map[string]string{"xl/workbook.bin": ""}),
		"a zip or a document with no sheets":      xlsxtest.Zip(map[string]string{"rows.csv": "a"}),
		"was cut short":                           sound[:len(sound)/2],
		"sheet1.xml cannot be read to its end":    withPart("xl/worksheets/sheet1.xml", "<worksheet><sheetData>"+xlsxtest.Rows("a")),
		"a sheet is missing":                      withPart("xl/_rels/workbook.xml.rels", "<Relationships/>"),
		"the text of a cell is missing":           withRows(`<row><c t="s"><v>5</v></c></row>`),
		"row 2 is out of place":                   withRows(`<row r="2"/><row r="2"/>`),
		"more than 10 columns in row 7":           withRows(`<row r="7"><c r="XFD7"><v>1</v></c></row>`),
		"too many rows":                           withRows(xlsxtest.Rows(strings.Repeat("a\n", 1001))),
		"more than 20 MB of text":                 longText.File(),
		"merged cells overlap":                    withRows(xlsxtest.Rows("a"), strings.Fields(strings.Repeat("A1:XFD1048576 ", 1001))...),
	} {
		if _, err := read(file, limits); !strings.Contains(fmt.Sprint(err), want) || !Is(file) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestABombIsRefusedBeforeItCostsMemory(t *testing.T) {
	const size, most = 20 << 20, 12 << 20
	for name, file := range map[string][]byte{
		"past the limit": withPart("xl/sharedStrings.xml", strings.Repeat(" ", MaxUnpacked)),
		"one long text":  withPart("xl/sharedStrings.xml", "<sst><si><t>"+strings.Repeat("a", size)),
		"deep":           withPart("xl/styles.xml", strings.Repeat("<a>", size/3)),
		"attributes":     withRows("<row " + strings.Repeat(`attribute="value" `, size/18) + "/>"),
		"rows":           withRows(strings.Repeat("<row><c><v>1</v></c></row>", size/26)),
		"columns":        withRows("<row>" + strings.Repeat("<c><v>1</v></c>", size/15) + "</row>"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(file, limits)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > most {
			t.Errorf("%s: %v, after %d MB", name, err, used>>20)
		}
	}
}
