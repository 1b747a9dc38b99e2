package skill

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Field is what a field says of the values that it takes.
type Field struct {
	// Type is an <input>'s type, and empty for any other element.
	Type      string
	InputMode string
	Min, Max  string
	// Invalid is set if the browser or the page marks what it holds as invalid.
	Invalid bool
}

// Typing is a value that a step typed, and what the field made of it.
type Typing struct {
	// Step is the template, with its effect if it has learned one.
	Step        Step
	Typed, Held string
	// Boxes are as for SpreadsOver.
	Boxes []string
	Field Field
}

// ValueAtFault reports whether the value came from the task and does not suit the field. That is the caller's mistake.
// A field that has become another kind of field, or that loses a value which suits it, has changed, and that is the skill's.
func (t Typing) ValueAtFault() bool {
	switch {
	case !HasSlot(t.Step.Value), t.typeChanged():
		return false
	case strings.TrimSpace(t.Typed) == "":
		return t.Field.Invalid || t.Held != ""
	case t.Field.Invalid && t.Held != "":
		return true
	case t.taught().FieldHolds(t.Typed, t.Held, t.Boxes):
		return false
	case t.taught().Holds == Spread: // too long or too short for the boxes
		return t.Held != ""
	case !t.Field.takes(t.spelled()), t.isOpenDate():
		return true
	case t.Field.Type == "range": // it moves to its nearest step
		return true
	case t.wantsDigits() && strings.ContainsFunc(t.Typed, unicode.IsLetter):
		return true
	}
	return t.droppedCharacters()
}

func (t Typing) typeChanged() bool {
	if !t.Step.Target.Described() {
		return false
	}
	taught := t.Step.Target.Hints.Type
	return taught != "" && taught != "password" && taught != t.Field.Type // a field that shows dots is noted as a password field
}

func (t Typing) taught() *Effect {
	return cmp.Or(t.Step.Effect, &Effect{Holds: Verbatim})
}

func (t Typing) spelled() string {
	text, _ := t.taught().Entry.Spell(t.Typed, t.Field.Type)
	return text
}

// isOpenDate reports whether the field had to choose between day and month, which the value leaves open.
func (t Typing) isOpenDate() bool {
	given := t.taught().Entry.Given
	readings := given.readings(t.Typed)
	return given.Date && len(readings) > 0 && !isOneDay(readings)
}

// wantsDigits reports whether the field asks for digits, or reshaped the taught value and has kept no letter of this one.
func (t Typing) wantsDigits() bool {
	if t.Field.Type == "tel" || slices.Contains([]string{"numeric", "decimal", "tel"}, t.Field.InputMode) {
		return true
	}
	reshapes := slices.Contains([]Format{Respelled, Masked, Rewritten}, t.taught().Holds)
	return reshapes && !strings.ContainsFunc(t.Held, unicode.IsLetter)
}

// droppedCharacters reports whether the field kept a part of the value, as a length limit or a mask does.
func (t Typing) droppedCharacters() bool {
	switch {
	case t.Held == "":
		return false
	case FormatOf(t.Typed, t.Held) == CutShort, isPartOf(t.Held, t.Typed):
		return true
	}
	typed, held := alphanumeric(t.Typed), alphanumeric(t.Held)
	return held != typed && isPartOf(held, typed)
}

// isPartOf reports whether a text is another with some characters left out.
func isPartOf(part, whole string) bool {
	for _, r := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

var isNumber = regexp.MustCompile(`^-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?$`).MatchString

// notations has the one way in which each type of field takes a value.
var notations = map[string]func(string) bool{
	"date":           isTime("2006-01-02"),
	"month":          isTime("2006-01"),
	"time":           isTime("15:04", "15:04:05"),
	"datetime-local": isTime("2006-01-02T15:04", "2006-01-02T15:04:05"),
	"week":           isWeek,
	"color":          regexp.MustCompile(`^#[0-9a-fA-F]{6}$`).MatchString,
	"number":         isNumber,
	"range":          isNumber,
}

func isTime(layouts ...string) func(string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(layouts, func(layout string) bool {
			at, err := time.Parse(layout, text)
			return err == nil && at.Format(layout) == text
		})
	}
}

func isWeek(text string) bool {
	year, week, _ := strings.Cut(text, "-W")
	lateDecember, err := time.Parse("2006-01-02", year+"-12-28") // always in its year's last week
	_, weeks := lateDecember.ISOWeek()
	number, _ := strconv.Atoi(week)
	return err == nil && len(week) == 2 && number >= 1 && number <= weeks
}

// takes reports whether a value is in the field's notation, and within its bounds.
func (f Field) takes(value string) bool {
	if inNotation, strict := notations[f.Type]; strict && !inNotation(value) {
		return false
	}
	return !isLess(value, f.Min) && !isLess(f.Max, value)
}

// isLess is false unless both texts are numbers.
func isLess(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x < y
}
