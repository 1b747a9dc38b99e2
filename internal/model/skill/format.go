package skill

import (
	"regexp"
	"strings"
	"unicode"
)

// Format is how a field shows what was typed into it.
type Format string

// The formats, from the strictest down.
const (
	// Verbatim is the same text, spacing aside.
	Verbatim Format = "verbatim"
	// Tidied is the same value in another letter case, with grouping marks, or as the same number.
	Tidied Format = "tidied"
	// Masked has the same letters and digits, with other marks or a prefix around them.
	Masked Format = "masked"
	// Cleared is an empty field: the page took the value, as a tag input does.
	Cleared Format = "cleared"
	// Rewritten is anything else, such as a date in another notation.
	Rewritten Format = "rewritten"
	// CutShort is only the beginning of the value. It is never acceptable.
	CutShort Format = "cut_short"
)

var (
	groupedNumber = regexp.MustCompile(`^([-+]?)\p{Sc}? ?(\d{1,3}(?:[, ]\d{3})+|\d+)(?:\.(\d*))? ?\p{Sc}?$`)
	groupingMarks = strings.NewReplacer(" ", "", "(", "", ")", "", "-", "", "/", "")
)

// FormatOf classifies what a field holds after a value was typed.
func FormatOf(typed, held string) Format {
	typed, held = squeeze(typed), squeeze(held)
	switch {
	case typed == held:
		return Verbatim
	case held == "":
		return Cleared
	case tidy(typed) == tidy(held):
		return Tidied
	case alphanumeric(typed) != "" && strings.HasSuffix(alphanumeric(held), alphanumeric(typed)) && strings.HasPrefix(typed, "-") == strings.HasPrefix(held, "-"):
		return Masked
	case strings.HasPrefix(alphanumeric(typed), alphanumeric(held)):
		return CutShort
	}
	return Rewritten
}

// Allows reports whether a field that was taught with this format holds the typed value.
func (f Format) Allows(typed, held string) bool {
	switch seen := FormatOf(typed, held); seen {
	case Verbatim, Tidied:
		return true
	case Masked:
		return f == Masked || f == Rewritten
	default:
		return seen == f && seen != CutShort
	}
}

func tidy(text string) string {
	if number := groupedNumber.FindStringSubmatch(text); number != nil {
		text = strings.TrimPrefix(number[1], "+") + strings.ReplaceAll(number[2], ",", "")
		if fraction := strings.TrimRight(number[3], "0"); fraction != "" {
			text += "." + fraction
		}
	}
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "-" + groupingMarks.Replace(strings.ToLower(rest))
	}
	return groupingMarks.Replace(strings.ToLower(text))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

var amount = regexp.MustCompile(`^[-+(]?(?:\p{Sc}|[A-Z]{3})? ?-?\d[\d ,.']*\)? ?(?:%|\p{Sc}|[A-Z]{3})?$`)

// IsAmount reports whether a text is only a number, with a currency or a percent sign at most.
func IsAmount(text string) bool { return amount.MatchString(squeeze(text)) }
