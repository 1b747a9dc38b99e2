package notation

import (
	"math/big"
	"regexp"
	"strings"
)

// Number returns the one number that a text is. A currency, a unit, a percent sign, a sign or accounting brackets may
// stand around it. Where the text leaves it open, the point is the decimal mark: "2,400" is 2400, and "2.400" is 2.4.
func Number(text string) (*big.Rat, bool) { return NumberIn(text, '.') }

// NumberIn is Number for a place whose decimal mark is known. The mark settles only what the text leaves open,
// so "2,40" is 2.4 with either. A mark of 0 is the point.
func NumberIn(text string, decimalMark rune) (*big.Rat, bool) {
	q, ok := readQuantity(text)
	if !ok {
		return nil, false
	}
	return q.value(decimalMark), true
}

// DecimalMark returns the decimal mark that a number certainly uses. It is 0 for "240", "2,400" and what is no number.
func DecimalMark(text string) rune {
	q, ok := readQuantity(text)
	switch {
	case !ok, q.withPoint != nil && q.withComma != nil:
		return 0
	case q.withPoint != nil:
		return '.'
	}
	return ','
}

// Unit returns the currency, unit or percent sign of a number, as it is spelled. "12 kg" and "12 lb" differ only in that.
func Unit(text string) string {
	q, _ := readQuantity(text)
	return q.unit
}

// quantity is a number as it reads with each decimal mark. A reading that the text rules out is nil.
type quantity struct {
	withPoint, withComma *big.Rat
	unit                 string
}

func (q quantity) value(decimalMark rune) *big.Rat {
	if q.withPoint == nil || decimalMark == ',' && q.withComma != nil {
		return q.withComma
	}
	return q.withPoint
}

// figures matches what stands before the digits, the digits with the marks among them, and what stands after.
var figures = regexp.MustCompile(`^(\D*?(?:\pL\. ?)?)((?:[.,]\d|\d)(?:[\d.,' ]*\d)?)(\D*)$`)

func readQuantity(text string) (quantity, bool) {
	if len(text) > longestValue {
		return quantity{}, false
	}
	parts := figures.FindStringSubmatch(narrow(text))
	if parts == nil {
		return quantity{}, false
	}
	before, digits, after := parts[1], parts[2], parts[3]
	around, ok := readSurroundings(before, after)
	if !ok {
		return quantity{}, false
	}
	q := quantity{
		withPoint: readDigits(digits, ".", around.negative),
		withComma: readDigits(digits, ",", around.negative),
		unit:      around.unit,
	}
	if q.withPoint == nil && q.withComma == nil {
		return quantity{}, false
	}
	return q, true
}

// grouped matches a whole number whose groups are parted by underscores: in thousands, or in lakhs and crores.
var grouped = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d{2})+_\d{3})$`)

// readDigits returns nil if the digits are no number with that decimal mark.
func readDigits(digits, decimalMark string, negative bool) *big.Rat {
	const marks = ".,' "
	whole, fraction, _ := strings.Cut(digits, decimalMark)
	if strings.ContainsAny(fraction, marks) {
		return nil
	}
	if at := strings.IndexAny(whole, marks); at >= 0 {
		whole = strings.ReplaceAll(whole, whole[at:at+1], "_")
	}
	if !grouped.MatchString(whole) {
		return nil
	}
	value, ok := new(big.Rat).SetString("0" + strings.ReplaceAll(whole, "_", "") + "." + fraction + "0")
	if !ok {
		return nil
	}
	if negative {
		value.Neg(value)
	}
	return value
}
