package views

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/platform/fault"
)

// FormID tells a page's forms apart.
type FormID string

// The forms that can be refused.
const (
	FormSignIn    FormID = "sign-in"
	FormSetup     FormID = "setup"
	FormRun       FormID = "run-form"
	FormWording   FormID = "wording-form"
	FormSecret    FormID = "secret-form"
	FormProviders FormID = "providers-form"
	FormForget    FormID = "forget-form"
	FormToken     FormID = "token-form"
)

// Form is what a form holds: what was typed into it, and why that was refused. The zero value is an untouched form.
type Form struct {
	ID     FormID
	Values url.Values
	Fault  *fault.Error
}

// only returns the form if it is the one with this id, and otherwise an untouched one, since a page is given one form's state.
func (f Form) only(id FormID) Form {
	if f.ID != id {
		return Form{ID: id}
	}
	return f
}

var stepIndex = regexp.MustCompile(`^steps\[(\d+)\]\.?`)

// faultyField is the form's field that holds what the fault names: steps, for steps[2].target.
func (f Form) faultyField() string {
	if f.Fault == nil {
		return ""
	}
	field, _, _ := strings.Cut(strings.ReplaceAll(f.Fault.Field, "[", "."), ".")
	return field
}

// problem says what is wrong with a field, or returns "". People count steps from 1.
func (f Form) problem(in input) string {
	if f.faultyField() != in.Name {
		return ""
	}
	subject := in.Label
	if match := stepIndex.FindStringSubmatch(f.Fault.Field); match != nil {
		index, _ := strconv.Atoi(match[1]) // the pattern allows only digits
		subject = fmt.Sprintf("Step %d: %s", index+1, strings.TrimPrefix(f.Fault.Field, match[0]))
	} else if strings.HasPrefix(f.Fault.Message, "the ") {
		subject = ""
	}
	return sentence(strings.TrimSpace(subject) + " " + f.Fault.Message)
}

// otherProblem is a refusal that none of the named fields shows, or "".
func (f Form) otherProblem(fields []string) string {
	if f.Fault == nil || slices.Contains(fields, f.faultyField()) {
		return ""
	}
	return sentence(strings.ReplaceAll(f.Fault.Field, "_", " ") + " " + f.Fault.Message)
}

// uses reports whether any of the fields was filled in or refused, so that a folded part opens to show it.
func (f Form) uses(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return f.Values.Get(field) != "" || f.faultyField() == field })
}

// input describes one field of a form.
type input struct {
	Name, Label, Hint, Placeholder string
	// Default is shown until the form has been sent.
	Default string
	// Type is the input's type; the default is text. A password is never sent back.
	Type, Autocomplete string
	// Rows makes a text area, and Options a list.
	Rows                  int
	Options               []option
	Required, Code, Focus bool
}

type option struct{ Value, Label string }

func (f Form) fieldID(in input) string { return string(f.ID) + "-" + in.Name }

func (f Form) value(in input) string {
	switch {
	case in.Type == "password":
		return ""
	case f.Values.Has(in.Name):
		return f.Values.Get(in.Name)
	}
	return in.Default
}
