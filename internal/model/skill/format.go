package skill

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/model/notation"
)

// Format is how a field shows what was typed into it.
type Format string

// The formats, from the strictest down.
const (
	// Verbatim is the same text, spacing and the shape of quotes aside.
	Verbatim Format = "verbatim"
	// Respelled is the same number, date or time in another notation.
	Respelled Format = "respelled"
	// Tidied is the same text in another letter case, or with grouping marks.
	Tidied Format = "tidied"
	// Masked has the same letters and digits, with other marks or a prefix around them.
	Masked Format = "masked"
	// Spread is the text over a row of boxes, of which the field is the first.
	Spread Format = "spread"
	// Cleared is an empty field: the page took the value, as a tag input does.
	Cleared Format = "cleared"
	// Rewritten is a text that Rote cannot compare with the value, such as a name for a code.
	Rewritten Format = "rewritten"
	// CutShort is only the beginning of the value, and Altered is another number, date or time. Neither is ever acceptable.
	CutShort Format = "cut_short"
	Altered  Format = "altered"
)

var groupingMarks = strings.NewReplacer(" ", "", "(", "", ")", "", "-", "", "/", "")

// FormatOf classifies what a field holds after a value was typed.
func FormatOf(typed, held string) Format { return Entry{}.formatOf(typed, held) }

func (e Entry) formatOf(typed, held string) Format {
	typed, held = squeeze(notation.Plain(typed)), squeeze(notation.Plain(held))
	if typed == held {
		return Verbatim
	}
	if held == "" {
		return Cleared
	}
	meaning, typedSigns, heldSigns := e.compare(typed, held), alphanumeric(typed), alphanumeric(held)
	switch {
	case meaning == sameMeaning:
		return Respelled
	case typedSigns != heldSigns && strings.HasPrefix(typedSigns, heldSigns):
		return CutShort
	case meaning == otherMeaning, hasLastKeyTwice(typed, held):
		return Altered
	case tidy(typed) == tidy(held):
		return Tidied
	case typedSigns != "" && strings.HasSuffix(heldSigns, typedSigns) && strings.HasPrefix(typed, "-") == strings.HasPrefix(held, "-"):
		return Masked
	case typedSigns == heldSigns:
		return CutShort
	case lacksItsDay(typed, held):
		return Altered
	}
	return Rewritten
}

// Allows reports whether a field that was taught with this format holds the typed value.
func (f Format) Allows(typed, held string) bool {
	return (&Effect{Holds: f}).FieldHolds(typed, held, nil)
}

// FieldHolds reports whether a field holds the typed value in a way that teaching allows. boxes are as for SpreadsOver.
func (e *Effect) FieldHolds(typed, held string, boxes []string) bool {
	if e.Holds == Spread {
		return SpreadsOver(typed, boxes)
	}
	switch seen := e.Entry.formatOf(typed, held); seen {
	case Verbatim, Tidied:
		return true
	case Respelled: // a postcode is no number, so its zeros count unless the field is known for numbers
		return e.Holds == Respelled || !lostLeadingZero(typed, held)
	case Masked:
		return e.Holds == Masked || e.Holds == Rewritten
	case Cleared, Rewritten:
		return e.Holds == seen
	}
	return false
}

// SpreadsOver reports whether a row of boxes, given by what each holds, has just the typed text in it.
func SpreadsOver(typed string, boxes []string) bool {
	return len(boxes) > 1 && alphanumeric(typed) != "" && alphanumeric(strings.Join(boxes, "")) == alphanumeric(typed)
}

var (
	leadingZero = regexp.MustCompile(`^0\d+$`)
	digitRuns   = regexp.MustCompile(`\d+`)
)

func lostLeadingZero(typed, held string) bool {
	return leadingZero.MatchString(typed) && !strings.Contains(alphanumeric(held), typed)
}

// hasLastKeyTwice is true of a field that has entered the key which came with the text, and then the text. That is no prefix of a mask.
func hasLastKeyTwice(typed, held string) bool {
	last, _ := utf8.DecodeLastRuneInString(typed)
	return alphanumeric(string(last)) != "" && strings.HasSuffix(held, string(last)+typed) && !dialled.MatchString(held)
}

// lacksItsDay reports whether a date was typed, and the text that stands for it does not even have the number of its day.
func lacksItsDay(typed, held string) bool {
	dates := notation.Dates(typed)
	if len(dates) == 0 || onlyDigits(typed) {
		return false
	}
	return !slices.ContainsFunc(digitRuns.FindAllString(held, -1), func(digits string) bool {
		day, _ := strconv.Atoi(digits)
		return slices.ContainsFunc(dates, func(d notation.Date) bool { return d.Day == day })
	})
}

func tidy(text string) string {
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
