package ui

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/access/auth"
	"rote/internal/platform/fault"
)

// FormID tells a page's forms apart.
type FormID string

// FormRun starts a run, on Home and on a skill's page.
const FormRun FormID = "run-form"

// Form is what a form holds: what was typed into it, and why that was refused. The zero value is an untouched form.
type Form struct {
	ID     FormID
	Values url.Values
	Fault  *fault.Error
}

// Only returns the form if it is the one with this id, and otherwise an untouched one, since a page is given one form's state.
func (f Form) Only(id FormID) Form {
	if f.ID != id {
		return Form{ID: id}
	}
	return f
}

var stepIndex = regexp.MustCompile(`^steps\[(\d+)\]\.?`)

// FaultyField is the form's field that holds what the fault names: steps, for steps[2].target.
func (f Form) FaultyField() string {
	if f.Fault == nil {
		return ""
	}
	if strings.HasPrefix(f.Fault.Field, inputPrefix) { // each input has a field of its own
		return f.Fault.Field
	}
	field, _, _ := strings.Cut(strings.ReplaceAll(f.Fault.Field, "[", "."), ".")
	return field
}

// Problem says what is wrong with a field, or returns "". People count steps from 1.
func (f Form) Problem(in Input) string {
	if f.FaultyField() != in.Name {
		return ""
	}
	subject := in.Label
	if match := stepIndex.FindStringSubmatch(f.Fault.Field); match != nil {
		index, _ := strconv.Atoi(match[1]) // the pattern allows only digits
		subject = fmt.Sprintf("Step %d: %s", index+1, strings.TrimPrefix(f.Fault.Field, match[0]))
	} else if strings.HasPrefix(f.Fault.Message, "the ") {
		subject = ""
	}
	return Sentence(strings.TrimSpace(subject) + " " + f.Fault.Message)
}

// OtherProblem is a refusal that none of the named fields shows, or "".
func (f Form) OtherProblem(fields []string) string {
	if f.Fault == nil || slices.Contains(fields, f.FaultyField()) {
		return ""
	}
	return Sentence(strings.ReplaceAll(f.Fault.Field, "_", " ") + " " + f.Fault.Message)
}

// Uses reports whether any of the fields was filled in or refused, so that a folded part opens to show it.
func (f Form) Uses(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return f.Values.Get(field) != "" || f.FaultyField() == field })
}

// Input describes one field of a form.
type Input struct {
	Name, Label, Hint, Placeholder string
	// Default is shown until the form has been sent.
	Default string
	// Type is the input's type; the default is text. A password is never sent back.
	Type, Autocomplete string
	// Rows makes a text area, and Options a list.
	Rows                  int
	Options               []Option
	Required, Code, Focus bool
}

// Option is one entry of a list to choose from.
type Option struct{ Value, Label string }

// SwitchOptions are those of a list that sends false or true.
func SwitchOptions(off, on string) []Option {
	return []Option{{Value: "false", Label: off}, {Value: "true", Label: on}}
}

// FieldID is unique on a page, even if two of its forms have a field of the same name. It has no dot, since htmx puts an id
// into a selector as it is when it preserves a field.
func (f Form) FieldID(in Input) string {
	return string(f.ID) + "-" + strings.ReplaceAll(in.Name, ".", "--")
}

// Value is what a field shows: what was sent, or else its default.
func (f Form) Value(in Input) string {
	switch {
	case in.Type == "password":
		return ""
	case f.Values.Has(in.Name):
		return f.Values.Get(in.Name)
	}
	return in.Default
}

// NewPassword is the field in which a person chooses a password.
func NewPassword(label string, focus bool) Input {
	return Input{
		Name: "password", Label: label, Type: "password", Autocomplete: "new-password", Required: true, Focus: focus,
		Hint: fmt.Sprintf("%d characters or more.", auth.MinPasswordLength),
	}
}

// WordOptions offers each word under its own name.
func WordOptions[T ~string](words ...T) (all []Option) {
	for _, word := range words {
		all = append(all, Option{string(word), Capital(string(word))})
	}
	return all
}

// AnyOr is WordOptions for a filter, whose first option has the label and leaves nothing out.
func AnyOr[T ~string](label string, words ...T) []Option {
	return append([]Option{{"", label}}, WordOptions(words...)...)
}
