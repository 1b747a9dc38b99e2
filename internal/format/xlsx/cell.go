package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The texts of cells that have no value to give. They look like a spreadsheet's errors, so they stay so in a file of results.
const (
	// NotCalculated is a formula whose result the file does not hold.
	NotCalculated = "#NOT CALCULATED!"
	// NotShown is a number that its format cannot show, such as a date before 1900.
	NotShown   = "########"
	otherError = "#ERROR!"
)

var errorValue = regexp.MustCompile(`^#(?:N/A|NV|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|ERROR)!|NAME\?)$`)

// IsError reports whether a text is one that a spreadsheet shows for a formula that failed.
func IsError(text string) bool { return errorValue.MatchString(text) }

// A cell is as the file stores it.
type cell struct {
	kind  string
	style int
	value string
	// inline is the text of a cell that holds its own.
	inline            []byte
	formula, hasValue bool
}

// take notes what one of the cell's elements says.
func (c *cell) take(e *element) {
	switch {
	case e.is("c", "f"):
		c.formula = true
	case e.is("c", "v"):
		c.value, c.hasValue = string(e.text), true
	case isShownText(e):
		c.inline, c.hasValue = append(c.inline, e.text...), true
	case e.name == "c":
		c.kind = e.attribute("t")
		c.style, _ = strconv.Atoi(e.attribute("s")) // 0 is the default
	}
}

// lacksResult recognises a formula from a program that calculates none. Such a program stores no result, or else
// stores 0 and asks for the workbook to be calculated on opening.
func (w *Workbook) lacksResult(c cell) bool {
	switch {
	case !c.formula:
		return false
	case !c.hasValue:
		return true
	case c.value == "" && len(c.inline) == 0:
		return c.kind != "str" || w.stale // only text can be empty
	}
	return w.stale && c.value == "0" && c.kind != "s"
}

// textOf returns what a cell shows.
func (w *Workbook) textOf(c cell, numbers *formatter) (string, error) {
	value := strings.TrimSpace(c.value)
	switch {
	case w.lacksResult(c):
		return NotCalculated, nil
	case c.kind == "str", c.kind == "inlineStr":
		return numbers.words(unescape(c.value+string(c.inline)), w.formatOf(c)), nil
	case c.kind == "e" && IsError(value):
		return value, nil
	case c.kind == "e":
		return otherError, nil
	case value == "":
		return "", nil
	case c.kind == "s":
		text, err := w.sharedString(value)
		return numbers.words(text, w.formatOf(c)), err
	case c.kind == "b":
		return strings.ToUpper(strconv.FormatBool(isTrue(value))), nil
	case c.kind == "d":
		return w.dateText(value, w.formatOf(c), numbers), nil
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return otherError, nil //nolint:nilerr // it spoils its own row only
	}
	return numbers.text(number, w.formatOf(c)), nil
}

func (w *Workbook) sharedString(index string) (string, error) {
	at, err := strconv.Atoi(index)
	if err != nil || at < 0 || at >= len(w.strings) {
		return "", damaged("the text of a cell is missing")
	}
	return w.strings[at], nil
}

const secondsInADay = 24 * 60 * 60

// dateText formats a date or a time that is stored as ISO 8601 text, and not as a number of days.
func (w *Workbook) dateText(stored string, format numberFormat, numbers *formatter) string {
	if format == (numberFormat{}) {
		return stored
	}
	dayZero := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if w.date1904 {
		dayZero = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly, time.TimeOnly} {
		moment, err := time.Parse(layout, strings.TrimSuffix(stored, "Z"))
		if err != nil {
			continue
		}
		if layout == time.TimeOnly {
			dayZero = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return numbers.text(float64(moment.UnixMilli()-dayZero.UnixMilli())/1000/secondsInADay, format)
	}
	return stored
}
