package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

var order = Options{Expected: []string{"Order"}}

func encoded(codec encoding.Encoding, text string) string {
	data, err := codec.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return data
}

// outline is a table in one line, with a ! after each flawed row.
func outline(table Table) string {
	text := strings.Join(table.Columns, "|")
	for _, row := range table.Rows {
		text += " / " + strings.Join(row.Cells, "|")
		if row.Flaw != "" {
			text += "!"
		}
	}
	return text
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "Order,Customer,Amount\n0042,Zoë,\"1,50\"\n0043,René,2\n"
	for name, file := range map[string]string{
		"clean":          clean,
		"semicolons":     "Order;Customer;Amount\r\n0042;Zoë;1,50\r\n0043;René;2",
		"tabs":           "Order\tCustomer\tAmount\r0042\tZoë\t1,50\r0043\tRené\t2\r",
		"sep line":       "sep=|\nOrder|Customer|Amount\n0042|Zoë|1,50\n0043|René|2\n",
		"BOM":            "\uFEFF" + clean,
		"UTF-16":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"Windows-1252":   encoded(charmap.Windows1252, clean) + "\x1a",
		"empty rows":     "\n,,\n" + strings.ReplaceAll(clean, "\n", "\n , ,\n\n"),
		"title":          "Refunds, March\n" + clean,
		"padded title":   "Orders,,\nExported 2024-03-01,,\n,,\n" + clean,
		"wide preamble":  "Report,Refunds,March\nMade by,Finance,Leeds\n\n" + clean,
		"dated preamble": "Customer:,Acme\nDate:,2024-03-01\n" + clean,
		"code fence":     "```csv\n" + clean + "```\n",
		"empty columns":  strings.ReplaceAll(clean, "\n", ",,\n"),
		"spaces":         "Order, Customer, Amount\n 0042\u00a0, Zoë, \"1,50\"\n0043, René , 2\n",
		"text formulas":  "Order,Customer,Amount\n=\"0042\",Zoë,\"1,50\"\n\"=\"\"0043\"\"\",René,2\n",
	} {
		table, err := Read([]byte(file), order)
		if got, want := outline(table), "Order|Customer|Amount / 0042|Zoë|1,50 / 0043|René|2"; err != nil || got != want {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestShapes(t *testing.T) {
	for file, want := range map[string]string{
		"Order,Note\n1001,a\n\nExported by Finance":    "Order|Note / 1001|a / Exported by Finance|!",
		"Order,Sum,Mass\n,$,kg\n1,5,2":                 "Order|Sum|Mass / |$|kg! / 1|5|2",
		"Order,Sum\n(no.),[EUR]\n1,5":                  "Order|Sum / (no.)|[EUR]! / 1|5",
		"Order,Sum\nAB,-\n1001,5":                      "Order|Sum / AB|- / 1001|5",
		"1001\n1002":                                   "Column A / 1001 / 1002",
		"Bestellung\n1001\n1002":                       "Bestellung / 1001 / 1002",
		"Order refunds\nOrder no.\nabc\n1002":          "Order no. / abc / 1002",
		"Erstattungen\n\nBestellung\n1001":             "Bestellung / 1001",
		"Refunds\n2024-03-01\n\nOrder\n1001":           "Order / 1001",
		"Full name\nAda\n\nBo":                         "Full name / Ada / Bo",
		"Name\nAda\nBo\nCy\nLee, Di":                   "Name / Ada / Bo / Cy / Lee, Di",
		"1001,Ada\n1002,Bo":                            "Column A|Column B / 1001|Ada / 1002|Bo",
		"1001,Ada\n\nabc,Bo":                           "Column A|Column B / 1001|Ada / abc|Bo",
		"Ada,Leeds\nBo,Leeds":                          "Column A|Column B / Ada|Leeds / Bo|Leeds",
		"Kunde,Art\nAda,Gast\nBo,Order\nCy,Gast":       "Kunde|Art / Ada|Gast / Bo|Order / Cy|Gast",
		"Order,Note\n1001\n1002\n1003,5\" disk":        "Order|Note / 1001| / 1002| / 1003|5\" disk",
		"Order,Note\n1001,a,b\n1002,c":                 "Order|Note / 1001|a! / 1002|c",
		"Order,\n1001,a\n1002,b":                       "Order|Column B / 1001|a / 1002|b",
		",Order,order\n0,1001,a":                       "Column A|Order|order (2) / 0|1001|a",
		"Order,2024\n1001,5\nOrder,2024\nTotal,5":      "Order|2024 / 1001|5 / Order|2024! / Total|5!",
		"Order;Amount\n1001;1,50\n1002;2,50\n1003;3,5": "Order|Amount / 1001|1,50 / 1002|2,50 / 1003|3,5",
	} {
		if table, err := Read([]byte(file), order); err != nil || outline(table) != want {
			t.Errorf("%q: %s, %v", file, outline(table), err)
		}
	}
}

func TestTheSubtotalsOfGroupsAreNoRows(t *testing.T) {
	for file, want := range map[string]string{
		"Order,Sum\nA1,5\nNorth Total,5\nB2,7\nSouth Total,7\nGrand Total,12": "Order|Sum / A1|5 / North Total|5! / B2|7 / South Total|7! / Grand Total|12!",
		"Order,Sum\nA1,5\nColgate Total,5\nB2,7":                              "Order|Sum / A1|5 / Colgate Total|5 / B2|7",
	} {
		if table, err := Read([]byte(file), order); err != nil || outline(table) != want {
			t.Errorf("%q: %s, %v", file, outline(table), err)
		}
	}
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	table, err := Read([]byte("Refunds\n\nOrder,Note\n1,\"two\nlines\"\n\n2,x\n"), order)
	if err != nil || table.Header != 3 || table.TitleRows != 1 || table.Rows[0].Number != 4 || table.Rows[1].Number != 6 {
		t.Errorf("%+v, %v", table, err)
	}
}

func TestAnUnclearFileNamesTheCauseAndAnOptionSettlesIt(t *testing.T) {
	for _, c := range []struct {
		file, message string
		settle        Options
		want          string
	}{
		{"a,b;c\n1,2;3", "separator: is unclear: a semicolon and a comma", Options{Separator: batch.Semicolon}, "a,b|c / 1,2|3"},
		{"Ada\nBo", "header: is unclear: the file has one column", Options{Header: NoHeader}, "Column A / Ada / Bo"},
		{"Liste\nKunde\nAda", "header: is unclear", Options{Header: 2}, "Kunde / Ada"},
		{"Betrag\n12,50\n13,00", "row 1 has fewer cells", Options{Separator: batch.NoSeparator}, "Betrag / 12,50 / 13,00"},
		{"Name\nLee, Di\nWu, Al", "row 1 has fewer cells", Options{Separator: batch.NoSeparator}, "Name / Lee, Di / Wu, Al"},
	} {
		if _, err := Read([]byte(c.file), Options{}); !strings.Contains(fmt.Sprint(err), c.message) {
			t.Errorf("%q: %v, want %s", c.file, err, c.message)
		}
		if table, err := Read([]byte(c.file), c.settle); err != nil || outline(table) != c.want {
			t.Errorf("%q, settled: %s, %v", c.file, outline(table), err)
		}
	}
}

func TestAnotherEncodingIsReadByItsName(t *testing.T) {
	for _, c := range []struct {
		codec       encoding.Encoding
		named, text string
	}{{charmap.Windows1251, "windows-1251", "Привет"}, {charmap.Windows1250, "cp1250", "Wałęsa"}, {japanese.ShiftJIS, "shift_jis", "カタカナ"}} {
		table, err := Read([]byte(encoded(c.codec, "Name\n"+c.text)), Options{Encoding: c.named})
		if err != nil || outline(table) != "Name / "+c.text {
			t.Errorf("%s: %s, %v", c.named, outline(table), err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		",, \n,,\n":                        "is empty",
		"Order,Note\n":                     "no rows below it",
		"Order,Note\n1,a\n2,\"open\n3,c\n": "quotation mark in row 3",
		"PK\x03\x04":                       "is a damaged workbook",
		"Order\n" + strings.Repeat("1\n", MaxRows+1): "more than 10,000 rows",
		strings.Repeat("a,", MaxColumns) + "a\n":     "more than 100 columns",
		strings.Repeat("a", MaxBytes+1):              "larger than 5 MB",
	} {
		if _, err := Read([]byte(file), order); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: %v, want %s", file, err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		columns, wanted string
		want            []int
	}{
		{"Order date,OrderID,Notes", "Note,Order", []int{3, 2}},
		{"Order #,Order no.", "Order", []int{1}},
		{"Order date,Order total", "Order", []int{0}},
		{"Order,Order (2)", "Order", []int{0}},
		{"E-mail address,Customer name,Cafe", "Name,Email,Café", []int{2, 1, 3}},
		{"First name,Last name", "Last name,Middle name", []int{2, 0}},
		{"Nummer", "Order", []int{1}},
	} {
		var wanted [][]string
		for name := range strings.SplitSeq(c.wanted, ",") {
			wanted = append(wanted, []string{name})
		}
		if got := MatchColumns(batch.Layout{Header: 1, Columns: strings.Split(c.columns, ",")}, wanted); !slices.Equal(got, c.want) {
			t.Errorf("%s in %s: %v, want %v", c.wanted, c.columns, got, c.want)
		}
	}
}

func TestWriteLeavesNoFormulaAndReadsBack(t *testing.T) {
	cells := []string{"007", "=1+1", "+44 20", "-5.20", "-1+2", "@x", "a;=b", "'=c", "a@b.test"}
	file := writeCSV([][]string{cells}, batch.Tab)
	if want := "\uFEFF007,'=1+1,'+44 20,-5.20,'-1+2,'@x,a;'=b,''=c,a@b.test\r\n"; string(file) != want {
		t.Errorf("got %q", file)
	}
	if table, err := Read(file, Options{Separator: batch.Comma, Header: NoHeader}); err != nil || !slices.Equal(table.Rows[0].Cells, cells) {
		t.Errorf("%s, %v", outline(table), err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Title\n\nOrder;Note\n1;\"a\nb\"\n", "Order,\n1,=\"0\"", "sep=\t\na\tb", "\xff\xfea\x00", "Name\nLee, Di"} {
		f.Add([]byte(seed), 0)
	}
	f.Fuzz(func(t *testing.T, data []byte, header int) {
		table, err := Read(data, Options{Header: header % 4, Expected: order.Expected})
		if err != nil && !fault.Is(err, fault.KindInvalid) || err == nil && len(table.Rows) == 0 {
			t.Fatalf("%+v, %v", table, err)
		}
		previous := table.Header
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Columns) || row.Number <= previous {
				t.Fatalf("%+v", table)
			}
			previous = row.Number
		}
	})
}
