package xlsx

import (
	"math"
	"strings"
	"testing"

	"rote/internal/format/xlsx/xlsxtest"
)

var limits = Options{MaxRows: 1000, MaxColumns: 10}

func read(file []byte, options Options) (Grid, error) {
	workbook, err := Open(file)
	if err != nil {
		return Grid{}, err
	}
	return workbook.Read(workbook.Sheets[0], options)
}

// shown returns the text of a workbook's only cell.
func shown(t *testing.T, workbook xlsxtest.Workbook, cell string) string {
	t.Helper()
	workbook.Sheets = []xlsxtest.Sheet{{Name: "Rows", Rows: "<row>" + cell + "</row>"}}
	grid, err := read(workbook.File(), limits)
	if err != nil {
		t.Fatalf("%s: %v", cell, err)
	}
	if len(grid.Rows) == 0 {
		return ""
	}
	return strings.TrimSpace(grid.Rows[0].Cells[0])
}

func TestNumbersAreReadAsTheirFormatShowsThem(t *testing.T) {
	const (
		accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
		phone      = `[<=9999999]###\-####;\(###\)\ ###\-####`
		afternoon  = "45358.586909722224"
	)
	for _, c := range []struct {
		stored string
		format any
		want   string
	}{
		{"1042.0", 0, "1042"}, {"0.30000000000000004", "General", "0.3"}, {"1E-7", 0, "0.0000001"}, {"1.5", 49, "1.5"},
		{"123456789012345", 0, "123456789012345"}, {"4111111111111110", 1, "4.11111E+15"},
		{"42", "00000", "00042"}, {"42", `"INV-"0000`, "INV-0042"}, {"42", `General" kg"`, "42 kg"},
		{"0.075", 10, "7.50%"}, {"0.285", 9, "29%"}, {"1.005", 2, "1.01"}, {"-2.5", 1, "-3"}, {"1234567", `0.0,,"M"`, "1.2M"},
		{"-1234.5", `"$"#,##0.00`, "-$1,234.50"}, {"1234.5", `#,##0.00\ [$€-407]`, "1,234.50 €"},
		{"-12.5", `[$$-409]#,##0.00;[RED]\-[$$-409]#,##0.00`, "-$12.50"}, {"-12.5", accounting, "$(12.50)"}, {"0", accounting, "$0.00"},
		{"1", `"Yes";;"No"`, "Yes"}, {"0", `"Yes";;"No"`, "No"}, {"5", ";;;", ""},
		{"5551234", phone, "555-1234"}, {"2125551234", phone, "(212) 555-1234"}, {"-5", `[<0]\(0\);0`, "(5)"}, {"-5", `[>100]0.0;0`, "-5"},
		{afternoon, "dd/mm/yyyy", "07/03/2024"}, {afternoon, "m/d/yy;@", "3/7/24"}, {afternoon, `[$-407]d\.\ mmmm\ yyyy`, "7. März 2024"},
		{afternoon, 14, "2024-03-07"}, {afternoon, 22, "2024-03-07 14:05"}, {afternoon, 15, "7-Mar-24"}, {afternoon, 19, "2:05:09 PM"},
		{"0.3784722222222222", 20, "9:05"}, {"1.5", 46, "36:00:00"},
		{"-3", 14, NotShown}, {"1E9", 14, NotShown}, {"7", 99, NotShown}, {"NaN", 0, otherError},
	} {
		got := shown(t, xlsxtest.Workbook{Formats: []any{c.format}}, `<c s="1"><v>`+c.stored+`</v></c>`)
		if got != c.want {
			t.Errorf("%s as %v: %q, want %q", c.stored, c.format, got, c.want)
		}
	}
}

func TestEachKindOfCell(t *testing.T) {
	workbook := xlsxtest.Workbook{
		Formats: []any{"dd.mm.yyyy hh:mm", "0.00", `"No. "@`, 20},
		Strings: `<si><t>007</t></si><si><r><t>Ada </t></r><r><rPr><b/></rPr><t>Lee</t></r></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>`,
	}
	for cell, want := range map[string]string{
		`<c t="s" s="2"><v>0</v></c>`:                                    "007",
		`<c t="s" s="3"><v>0</v></c>`:                                    "No. 007",
		`<c t="s"><v>1</v></c>`:                                          "Ada Lee",
		`<c t="s"><v>2</v></c>`:                                          "東京",
		`<c t="inlineStr"><is><r><t>=1</t></r><r><t>+1</t></r></is></c>`: "=1+1",
		`<c t="inlineStr"><is><t>a_x000A_b_x005F_x0041_</t></is></c>`:    "a\nb_x0041_",
		`<x:c xmlns:x="main" t="b"><x:v>1</x:v></x:c>`:                   "TRUE",
		`<c t="b"><f>1=2</f><v>0</v></c>`:                                "FALSE",
		`<c t="d" s="1"><v>2024-03-07T14:05:09.250</v></c>`:              "07.03.2024 14:05",
		`<c t="d" s="4"><v>09:05:00</v></c>`:                             "9:05",
		`<c t="d"><v>2024-03-07</v></c>`:                                 "2024-03-07",
		`<c s="2"><f>1+2</f><v>3</v></c>`:                                "3.00",
		`<c><f t="shared" si="0"/><v>0</v></c>`:                          "0",
		`<c t="str"><f>TEXT(7,"000")</f><v>007</v></c>`:                  "007",
		`<c t="str"><f>""</f><v></v></c>`:                                "",
		`<c s="2"/>`:                                                     "",
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`:                          "#DIV/0!",
		`<c t="e"><v>#GETTING_DATA</v></c>`:                              otherError,
		`<c><f>1+2</f><v/></c>`:                                          NotCalculated,
		`<c t="str"><f>1+2</f></c>`:                                      NotCalculated,
	} {
		if got := shown(t, workbook, cell); got != want {
			t.Errorf("%s: %q, want %q", cell, got, want)
		}
	}
}

func TestAZeroThatStandsInForAResultIsNoValue(t *testing.T) {
	workbook := xlsxtest.Workbook{Settings: `<calcPr fullCalcOnLoad="1"/>`}
	for cell, want := range map[string]string{`<c><f>1+2</f><v>0</v></c>`: NotCalculated, `<c><f>1+2</f><v>3</v></c>`: "3", `<c><v>0</v></c>`: "0"} {
		if got := shown(t, workbook, cell); got != want {
			t.Errorf("%s: %q, want %q", cell, got, want)
		}
	}
}

func TestDatesCountedFrom1904(t *testing.T) {
	workbook := xlsxtest.Workbook{Settings: `<workbookPr date1904="true"/>`, Formats: []any{14}}
	for _, cell := range []string{`<c s="1"><v>43896</v></c>`, `<c s="1" t="d"><v>2024-03-07T00:00:00Z</v></c>`} {
		if got := shown(t, workbook, cell); got != "2024-03-07" {
			t.Errorf("%s: %q", cell, got)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, code := range []string{"0.00", `[<=9]#\-#;"a"@`, "[h]:mm", "# ?/?", `General"`, "0.0E+00;;"} {
		f.Add(code, 1.005)
	}
	numbers, err := newFormatter(false, "")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		if math.IsNaN(number) {
			return // textOf refuses NaN
		}
		if text := numbers.text(number, numberFormat{code: code}) + numbers.words("a", numberFormat{code: code}); len(text) > maxTokenBytes {
			t.Errorf("%v as %q has %d bytes", number, code, len(text))
		}
	})
}
