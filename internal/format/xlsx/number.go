package xlsx

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// A spreadsheet keeps 15 digits of a number, so one that is longer has lost its end.
	keptDigits     = 15
	firstRounded   = 1e15
	dayAfter9999   = 2958466
	maxCodeBytes   = 1000
	maxFormatsUsed = 1000
)

// DefaultDates is the order of a date whose cell leaves that to the reader's computer. No country misreads it.
const DefaultDates = "yyyy-mm-dd"

// A formatter shows numbers in their formats. Excelize formats only a cell, so each number is put into one of a workbook in memory.
type formatter struct {
	scratch *excelize.File
	dates   string
	// usedDates is set once a cell has left the order of its date to dates.
	usedDates bool
	sections  map[string][]section
	styles    map[string]int
}

func newFormatter(date1904 bool, dates string) (*formatter, error) {
	f := &formatter{scratch: excelize.NewFile(), dates: cmp.Or(dates, DefaultDates), sections: map[string][]section{}, styles: map[string]int{}}
	return f, f.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904})
}

// text returns a number as its format shows it in a column that is wide enough.
func (f *formatter) text(number float64, format numberFormat) string {
	if math.Abs(number) >= firstRounded {
		return strconv.FormatFloat(number, 'E', 5, 64)
	}
	code := f.codeOf(format)
	if code == "" || len(code) > maxCodeBytes {
		return NotShown
	}
	s, number := pick(f.sectionsOf(code), number)
	switch {
	case s.code == "":
		return ""
	case s.code == "General":
		return general(number)
	case s.isGeneral():
		return fillIn(s.code, general(number))
	case s.isDate() && (number < 0 || number >= dayAfter9999):
		return NotShown
	}
	return f.apply(s.code, s.round(number))
}

func (f *formatter) codeOf(format numberFormat) string {
	if rest, local := localDates[format.id]; local && format.code == "" {
		f.usedDates = true
		return f.dates + rest
	}
	return cmp.Or(format.code, builtInCodes[format.id])
}

// general gives all the digits that a spreadsheet keeps, where a narrow column would round them or show an exponent.
func general(number float64) string {
	kept, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', keptDigits-1, 64), 64)
	return strconv.FormatFloat(kept, 'f', -1, 64)
}

// words returns a text as its format shows it, which matters only for a format such as "No. "@.
func (f *formatter) words(text string, format numberFormat) string {
	if text == "" || len(format.code) > maxCodeBytes || !strings.Contains(format.code, "@") {
		return text
	}
	sections := f.sectionsOf(format.code)
	if last := sections[len(sections)-1]; strings.TrimSpace(last.placeholders) == "@" {
		return fillIn(last.code, text)
	}
	return text
}

func (f *formatter) sectionsOf(code string) []section {
	if f.sections[code] == nil {
		f.sections[code] = splitSections(code)
	}
	return f.sections[code]
}

// fillIn puts a value among the literals of a format such as General" kg", of which excelize would drop the unit.
func fillIn(code, value string) string {
	var shown strings.Builder
	from := 0
	for _, at := range append(literals.FindAllStringIndex(code, -1), []int{len(code), len(code)}) {
		shown.WriteString(generalWord.ReplaceAllLiteralString(code[from:at[0]], value))
		if text := code[at[0]:at[1]]; strings.IndexAny(text, `"\`) == 0 {
			shown.WriteString(strings.TrimSuffix(text[1:], `"`))
		}
		from = at[1]
	}
	return shown.String()
}

// apply formats a number by one section's code.
func (f *formatter) apply(code string, number float64) (text string) {
	// The code is anybody's text, and a library that trips over one must spoil only that cell.
	defer func() {
		if recover() != nil {
			text = NotShown
		}
	}()
	const sheet, cell = "Sheet1", "A1"
	style, known := f.styles[code]
	if !known {
		var err error
		if len(f.styles) == maxFormatsUsed {
			return NotShown
		}
		if style, err = f.scratch.NewStyle(&excelize.Style{CustomNumFmt: &code}); err != nil {
			return NotShown
		}
		f.styles[code] = style
	}
	if cmp.Or(f.scratch.SetCellFloat(sheet, cell, number, -1, 64), f.scratch.SetCellStyle(sheet, cell, cell, style)) != nil {
		return NotShown
	}
	text, err := f.scratch.GetCellValue(sheet, cell)
	if err != nil {
		return NotShown
	}
	return text
}
