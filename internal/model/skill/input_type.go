package skill

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"rote/internal/model/notation"
	"rote/internal/platform/fault"
)

// MaxInputLength bounds a value that is given by name, in characters.
const MaxInputLength = 100_000

// InputType is the kind of value that an input takes.
type InputType string

// The types of inputs.
const (
	TextInput    InputType = "text"
	CodeInput    InputType = "code"
	NumberInput  InputType = "number"
	DateInput    InputType = "date"
	EmailInput   InputType = "email"
	ChoiceInput  InputType = "choice"
	BooleanInput InputType = "boolean"
	FileInput    InputType = "file"
)

// InputTypes lists them.
var InputTypes = []InputType{TextInput, CodeInput, NumberInput, DateInput, EmailInput, ChoiceInput, BooleanInput, FileInput}

var (
	// plainNumber leaves out what may be two numbers, such as 2210,2211.
	plainNumber  = regexp.MustCompile(`^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$`)
	oneAddress   = regexp.MustCompile(`^[^\s@,;<>]+@[\pL\pN-]+(\.[\pL\pN-]+)+$`)
	fileName     = regexp.MustCompile(`^[^\s,;/\\]+\.\pL[\pL\pN]{0,7}$`)
	booleanWords = map[string]string{
		"true": "true", "yes": "true", "on": "true", "1": "true", "false": "false", "no": "false", "off": "false", "0": "false",
	}
)

// CheckText refuses what can be no input's value. Its fault names no field; see fault.Under.
func CheckText(value string) error {
	switch {
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return fault.Invalid("", "must be UTF-8 text without NUL characters")
	case utf8.RuneCountInString(value) > MaxInputLength:
		return fault.Invalid("", "is longer than %d characters", MaxInputLength)
	}
	return nil
}

// Check refuses a value that does not suit the input. Whether it may be empty depends on the steps; see Script.CheckValue.
// Its fault names no field, and never quotes the value.
func (in Input) Check(value string) error {
	if err := CheckText(value); err != nil {
		return err
	}
	value = strings.TrimSpace(value)
	if value == "" && (in.Type != BooleanInput || !in.Required) {
		return nil
	}
	_, recognised := in.Recognises(value)
	switch {
	case recognised:
		return nil
	case in.Type == NumberInput && !isAnyNumber(value):
		return fault.Invalid("", "must be a number, such as 12 or 12.50")
	case in.Type == DateInput && !isDate(value):
		return fault.Invalid("", "must be a date, such as 2027-03-31")
	case in.Type == EmailInput && !strings.Contains(strings.Trim(value, "@"), "@"):
		return fault.Invalid("", "must be an email address")
	case in.Type == BooleanInput:
		return fault.Invalid("", "must be true or false")
	case in.Type == ChoiceInput && in.Binding:
		return fault.Invalid("", "must be one of: %s", strings.Join(in.Options, ", "))
	case in.Type == CodeInput && in.Binding:
		return fault.Invalid("", "must have the shape %s, where 9 stands for digits and a for letters", in.Shape)
	}
	return nil
}

func isAnyNumber(value string) bool {
	if len(value) > MaxSlotLength {
		return false
	}
	_, written := notation.Number(value)
	_, err := strconv.ParseFloat(value, 64)
	return written || err == nil && strings.ContainsAny(value, "0123456789")
}

func isDate(value string) bool { return len(value) <= MaxSlotLength && len(notation.Dates(value)) > 0 }

// Recognises reports whether words with no quotes around them are certainly a value of the input, and returns that value.
// Free text never is.
func (in Input) Recognises(words string) (value string, ok bool) {
	switch in.Type {
	case CodeInput:
		return words, hasShape(words, in.Shape)
	case NumberInput:
		return words, plainNumber.MatchString(words)
	case DateInput:
		return words, isDate(words) && !plainNumber.MatchString(words)
	case EmailInput:
		return words, oneAddress.MatchString(words)
	case FileInput:
		return words, fileName.MatchString(words)
	case BooleanInput:
		value, ok = booleanWords[strings.ToLower(words)]
		return value, ok
	case ChoiceInput:
		return in.option(words)
	}
	return words, false
}

// option returns the one option that some words spell, in any letter case unless that tells two apart.
func (in Input) option(words string) (string, bool) {
	if words = squeeze(words); slices.Contains(in.Options, words) {
		return words, true
	}
	same := slices.DeleteFunc(slices.Clone(in.Options), func(option string) bool { return !strings.EqualFold(option, words) })
	if len(same) != 1 {
		return words, false
	}
	return same[0], true
}

// Given returns what fills the input's slot when a caller gives a value, which may be empty.
func (in Input) Given(value string) string {
	if strings.TrimSpace(value) == "" && !in.Required {
		value = in.Default
	}
	if word, ok := in.Recognises(strings.TrimSpace(value)); ok && in.Type == BooleanInput {
		return word
	}
	return value
}
