package sheet

import (
	"fmt"
	"strings"
	"testing"

	"rote/internal/format/xlsx"
	"rote/internal/format/xlsx/xlsxtest"
)

func tab(name, table string, merges ...string) xlsxtest.Sheet {
	return xlsxtest.Sheet{Name: name, Rows: xlsxtest.Rows(table), Merges: merges}
}

func hiddenTab(name, table string) xlsxtest.Sheet {
	return xlsxtest.Sheet{Name: name, State: "hidden", Rows: xlsxtest.Rows(table)}
}

func TestTheTableOfASheet(t *testing.T) {
	hiddenFirst := strings.Replace(xlsxtest.Rows("order_id|note\nOrder|Note\n1|a"), "<row>", `<row hidden="1">`, 1)
	for name, c := range map[string]struct {
		sheet xlsxtest.Sheet
		want  string
	}{
		"merged title":    {tab("S", "Refunds for March\n\nOrder|Note\n1|a", "A1:B2"), "Order|Note / 1|a"},
		"margins":         {tab("S", "\n||Order|Note\n||1|a|late"), "Order|Note|Column E / 1|a|late"},
		"list in B":       {tab("S", "|1\n|2"), "Column B / 1 / 2"},
		"blank last cell": {tab("S", "Order|Note\n1|a\n2|b\n3|c\n4"), "Order|Note / 1|a / 2|b / 3|c / 4|"},
		"totals":          {tab("S", "Order|Sum\n1|5\nTotal|5"), "Order|Sum / 1|5 / Total|5!"},
		"merged down":     {tab("S", "Order|Note\n1|a\n2|stale\n\n3", "B2:B4"), "Order|Note / 1|a / 2|a / 3|"},
		"merged across":   {tab("S", "Order|Note|Sum\n1|a|stale", "B2:C2"), "Order|Note|Sum / 1|a|"},
		"tall header":     {tab("S", "Order|Customer||Sum\n|First|Last\n1|Ada|Lee|5", "A1:A2", "B1:C1", "D1:D2"), "Order|First|Last|Sum / 1|Ada|Lee|5"},
		"hidden names":    {xlsxtest.Sheet{Name: "S", Rows: hiddenFirst}, "Order|Note / 1|a"},
		"text stays":      {tab("S", "Order|Note\n=\"1\"|'=a"), "Order|Note / =\"1\"|'=a"},
	} {
		if table, err := Read(xlsxtest.Of(c.sheet), order); err != nil || outline(table) != c.want {
			t.Errorf("%s: %s, %v", name, outline(table), err)
		}
	}
}

func TestRowsKeepTheirNumbersAndWhetherTheyAreHidden(t *testing.T) {
	rows := xlsxtest.Rows("Order") + `<row r="5" hidden="true"><c><v>1</v></c><c r="XFD5" s="0"/></row><row r="1048576"><c><v>2</v></c></row>`
	table, err := Read(xlsxtest.Of(xlsxtest.Sheet{Name: "S", Rows: rows}), order)
	if got := fmt.Sprint(table.Rows, err); got != "[{5 [1]  true} {1048576 [2]  false}] <nil>" {
		t.Error(got)
	}
}

func TestChoosingASheet(t *testing.T) {
	var (
		one   = xlsxtest.Of(tab("Empty", " "), hiddenTab("Lists", "Order\n9"), tab("March", "Order\n3"))
		two   = xlsxtest.Of(hiddenTab("Lists", "Order\n9"), tab("March", "Order\n3"), tab("April ", "Order\n4"), tab("1", "Order\n1"))
		notes = tab("Read me", "Exported from the shop\nAsk Ada about it")
		blind = xlsxtest.Of(tab("Empty", ""), hiddenTab("Lists", "Order\n9"))
	)
	for _, c := range []struct {
		file         []byte
		chosen, want string
	}{
		{one, "", "March: Order / 3"},
		{one, "Lists", "Lists: Order / 9"},
		{one, "Empty", `sheet: "Empty" is empty`},
		{two, "", `sheet: must be chosen: the workbook has "Lists" (hidden), "March", "April ", "1"`},
		{two, "april", "April : Order / 4"},
		{two, "2", "April : Order / 4"},
		{two, "1", "1: Order / 1"},
		{two, "May", `sheet: is "May", but the workbook has "Lists"`},
		{xlsxtest.Of(notes, tab("March", "Order"+strings.Repeat("\n3", 50))), "", "March: Order / 3"},
		{xlsxtest.Of(notes, tab("March", "Nummer\n3")), "", "must be chosen"},
		{xlsxtest.Of(tab("Example", "Order\n1"), tab("March", "3\n4")), "", "must be chosen"},
		{blind, "", "only hidden sheets"},
		{xlsxtest.Of(tab("Empty", "")), "", "file: is empty"},
		{xlsxtest.Of(tab("Long", "Order"+strings.Repeat("\n1", MaxRows+1))), "", "more than 10,000 rows"},
	} {
		table, err := Read(c.file, Options{Sheet: c.chosen, Expected: order.Expected})
		if got := fmt.Sprintf("%s: %s %v", table.Sheet, outline(table), err); !strings.Contains(got, c.want) {
			t.Errorf("%q: %s, want %s", c.chosen, got, c.want)
		}
	}
}

func TestADateWithNoOrderOfItsOwnTakesTheChosenOne(t *testing.T) {
	rows := xlsxtest.Rows("Local|Fixed") + `<row><c s="1"><v>45358</v></c><c s="2"><v>45358</v></c></row>`
	file := xlsxtest.Workbook{Sheets: []xlsxtest.Sheet{{Name: "S", Rows: rows}}, Formats: []any{14, "m/d/yy"}}.File()
	for chosen, want := range map[string]string{
		"": "2024-03-07|3/7/24 yyyy-mm-dd", "DD.MM.YYYY": "07.03.2024|3/7/24 dd.mm.yyyy", "german": "dates: must be an order such as",
	} {
		table, err := Read(file, Options{Dates: chosen})
		if got := fmt.Sprint(outline(table), " ", table.Dates, " ", err); !strings.Contains(got, want) {
			t.Errorf("%q: %s, want %s", chosen, got, want)
		}
	}
}

func TestDamage(t *testing.T) {
	for cell, want := range map[string]string{
		"4.11111E+15": "rounded", "#CALC!": "error", xlsx.NotCalculated: "recalculate", xlsx.NotShown: "cannot show", "#1": "", "#SALE!": "",
	} {
		if got := Damage(cell); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q, want %q", cell, got, want)
		}
	}
}
