package xlsx

import "strconv"

// maxStyles is well over the 65,490 that Excel allows.
const maxStyles = 200_000

// A numberFormat says how a number is shown. Its zero value is General.
type numberFormat struct {
	// code is such as "0.00". Without one, id names a format that every spreadsheet knows.
	code string
	id   int
}

func (w *Workbook) formatOf(c cell) numberFormat {
	if c.style < 0 || c.style >= len(w.formats) {
		return numberFormat{}
	}
	return w.formats[c.style]
}

func (w *Workbook) readFormats(links []link) error {
	part, found := linked(links, "styles")
	if !found {
		return nil
	}
	codes := map[int]string{}
	err := eachElement(part, func(e *element) error {
		id, _ := strconv.Atoi(e.attribute("numFmtId")) // 0 is General
		switch {
		case len(w.formats)+len(codes) > maxStyles:
			return tooLarge("it has too many styles")
		case e.is("numFmts", "numFmt"):
			codes[id] = e.attribute("formatCode")
		case e.is("cellXfs", "xf"):
			w.formats = append(w.formats, numberFormat{id: id})
		}
		return nil
	})
	for i, format := range w.formats {
		w.formats[i].code = codes[format.id]
	}
	return err
}

// builtInCodes are those of the formats that a file gives by id alone. Currencies lack their sign, which the file does not tell.
var builtInCodes = map[int]string{
	0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0", 6: "#,##0", 7: "#,##0.00", 8: "#,##0.00",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 32: "h:mm", 33: "h:mm:ss",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0)", 42: "#,##0;(#,##0)", 43: "#,##0.00;(#,##0.00)", 44: "#,##0.00;(#,##0.00)",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}

// localDates are the formats that show a date as the reader's computer is set to, each with what follows the date.
var localDates = map[int]string{14: "", 22: " h:mm", 27: "", 28: "", 29: "", 30: "", 31: "", 36: "", 50: "", 51: "", 54: "", 57: "", 58: ""}
