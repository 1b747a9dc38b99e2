package batches

import (
	"fmt"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/format/sheet"
	"rote/internal/format/xlsx/xlsxtest"
	"rote/internal/model/mention"
	"rote/internal/model/run"
)

func TestAWorkbookRunsWhatItShowsAndComesBackAsOne(t *testing.T) {
	n := start(t)
	rows := xlsxtest.Rows("Order") + `<row hidden="1"><c s="1"><v>7</v></c></row><row><c s="1"><v>7</v></c></row>
		<row><c><f>A3+1</f><v/></c></row><row><c t="e"><v>#REF!</v></c></row><row hidden="1"><c><v>8</v></c></row>`
	// The file is called refunds.csv.
	id := n.upload(string(xlsxtest.Workbook{Sheets: []xlsxtest.Sheet{{Name: "March", Rows: rows}}, Formats: []any{"0000"}}.File()))
	n.stands(id, "draft: held pending invalid invalid held")
	n.explains(id, 0, "hidden or filtered out")
	n.explains(id, 2, "Order is a formula whose result is not in the file")

	check(n.Begin(dbtest.Context(t), id, "ada"))
	n.goOn()
	n.end(id, 3, run.Result{Writes: wrote.Writes, Outputs: map[string]run.Output{"total": {Text: "=1+1"}}})
	check(n.decide(id, Confirm))
	n.stands(id, "running: held done invalid invalid running")

	file := must(n.Results(dbtest.Context(t), id))
	done := must(sheet.Read(file.Content, sheet.Options{})).Rows[1].Cells
	if got := fmt.Sprint(file.Name, done[:3], done[5]); got != "refunds-results.xlsx[0007 3 done]=1+1" {
		t.Error(got)
	}
	n.stands(n.upload(string(file.Content)), "draft: held held invalid invalid held")
}

func TestASheetsNameIsMasked(t *testing.T) {
	n := start(t)
	id := n.upload(string(xlsxtest.Of(xlsxtest.Sheet{Name: "Zoe Marsh", Rows: xlsxtest.Rows("Order\n1")})))
	name, _ := mention.New("Zoe Marsh")
	check(n.Mask(dbtest.Context(t), id, name))
	if layout := must(n.Get(dbtest.Context(t), id)).Layout; strings.Contains(layout.Sheet, "Marsh") || !layout.IsWorkbook() {
		t.Errorf("%+v", layout)
	}
}
