package xlsx

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// literal matches what a format shows as it stands, or does not show: quoted text, an escaped or a padding character,
// and a colour, currency or condition in brackets. Elapsed time, as in [h], is not among them.
const literal = `"[^"]*"|[\\_*].|\[(?:[^\]hmsHMS][^\]]*|(?i:magenta))\]`

var (
	literals     = regexp.MustCompile(literal)
	firstSection = regexp.MustCompile(`^(?:` + literal + `|[^;])*`)
	condition    = regexp.MustCompile(`\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+)\]`)
	generalWord  = regexp.MustCompile(`(?i)general|@`)
	// decimalDigits matches the placeholders of a number with a fixed most of decimals, and no scaling but by a percent sign.
	decimalDigits = regexp.MustCompile(`^[^0#?,./eE%]*[0#?,]*[0#?](?:\.([0#?]*))?[^0#?,./eE%]*(%?)[^0#?,./eE%]*$`)
)

// A section is one of the parts of a format's code, which semicolons separate.
type section struct {
	// code lacks the condition.
	code string
	// operator compares a number with bound. It is empty if the section has no condition.
	operator string
	bound    float64
	// placeholders is the code without its literals.
	placeholders string
	// decimals is how many digits of the stored number's fraction are shown at most, or -1 if that is not plain.
	decimals int
}

func splitSections(code string) (sections []section) {
	for more := true; more; {
		text := firstSection.FindString(code)
		sections = append(sections, newSection(text))
		code, more = strings.CutPrefix(code[len(text):], ";")
	}
	return sections
}

func newSection(code string) section {
	s := section{code: code, placeholders: literals.ReplaceAllString(code, ""), decimals: -1}
	if found := condition.FindStringSubmatch(code); found != nil {
		s.code, s.operator = strings.Replace(code, found[0], "", 1), found[1]
		s.bound, _ = strconv.ParseFloat(found[2], 64) // a bound that is no number counts as 0
	}
	if found := decimalDigits.FindStringSubmatch(s.placeholders); found != nil && !s.isDate() {
		s.decimals = len(found[1]) + 2*len(found[2])
	}
	return s
}

func (s section) isGeneral() bool { return generalWord.MatchString(s.placeholders) }

func (s section) isDate() bool {
	return !s.isGeneral() && strings.ContainsAny(s.placeholders, "ymdhsYMDHS")
}

func (s section) holdsFor(number float64) bool {
	switch {
	case number < s.bound:
		return strings.Contains(s.operator, "<")
	case number > s.bound:
		return strings.Contains(s.operator, ">")
	}
	return strings.Contains(s.operator, "=")
}

var wordInQuotes = regexp.MustCompile(`"[^"]*\pL[^"]*"`)

// showsZero is false where zero is left blank or drawn as a dash, as accountants do. That would be no amount to type.
func (s section) showsZero() bool {
	if strings.Contains(s.placeholders, "0") || s.isGeneral() {
		return true
	}
	return wordInQuotes.MatchString(s.code) && !strings.Contains(s.code, "-")
}

// pick returns the section that shows a number, and the number that it is given: a section for negative numbers
// has its own sign. Excelize would go by the sign alone, and show 0 as "Yes" under "Yes";;"No".
func pick(sections []section, number float64) (section, float64) {
	// The last section may be for text, as in "d/m/yy;@".
	if last := len(sections) - 1; last > 0 && (last == 3 || strings.Contains(sections[last].placeholders, "@")) {
		sections = sections[:last]
	}
	if sections[0].operator != "" {
		return pickByCondition(sections, number)
	}
	switch {
	case number < 0 && len(sections) > 1:
		return sections[1], -number
	case number == 0 && len(sections) > 2 && sections[2].showsZero():
		return sections[2], 0
	}
	return sections[0], number
}

func pickByCondition(sections []section, number float64) (section, float64) {
	for _, s := range sections {
		switch {
		case s.operator == "":
			return s, number
		case !s.holdsFor(number):
		case s.bound <= 0 && !strings.Contains(s.operator, ">"):
			return s, math.Abs(number)
		default:
			return s, number
		}
	}
	return section{}, number
}

// round rounds a half away from zero, as a spreadsheet does. In binary, 1.005 is a little less, and would go down.
func (s section) round(number float64) float64 {
	if s.decimals < 0 || number == math.Trunc(number) {
		return number
	}
	exact, _ := new(big.Rat).SetString(general(number)) // it is a decimal
	rounded, _ := strconv.ParseFloat(exact.FloatString(s.decimals), 64)
	return rounded
}
