package ui

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

const (
	// inputPrefix begins the name of an input's field. It is also how a service's fault names the input.
	inputPrefix = "inputs."
	// otherOption is the entry of a list which says that the value is typed in the field below.
	otherOption = "{{other}}"
)

// InputField names the field that holds an input's value, in a form and in a fault.
func InputField(name string) string { return inputPrefix + name }

func otherField(name string) string { return "other." + name }

// InputFields names the fields of a script's inputs, for Post.
func InputFields(script skill.Script) (names []string) {
	for _, in := range script.Inputs {
		names = append(names, InputField(in.Name))
	}
	return names
}

// PostedInput returns what a form says for an input, and whether it has a field for it.
func PostedInput(form url.Values, in skill.Input) (value string, sent bool) {
	values := form[InputField(in.Name)]
	if len(values) == 0 {
		return "", false
	}
	// A ticked box comes after the hidden field that stands for an unticked one.
	value = values[len(values)-1]
	if in.Type == skill.ChoiceInput && value == otherOption {
		value = form.Get(otherField(in.Name))
	}
	return strings.ReplaceAll(value, "\r\n", "\n"), true
}

// typedControl is an input as a form asks for it.
type typedControl struct {
	skill.Input
	form Form
	// long is set for a text that the page takes in several lines.
	long bool
}

func (c typedControl) value() string {
	if value, sent := PostedInput(c.form.Values, c.Input); sent {
		return value
	}
	return c.Default
}

// needed reports whether the field must be filled in. An empty one with a default gets that.
func (c typedControl) needed() bool { return c.Required && c.Default == "" }

func (c typedControl) field() Input {
	field := Input{Name: InputField(c.Name), Label: c.Label, Hint: c.Description, Required: c.needed(), Code: c.Type == skill.CodeInput}
	if c.Example != "" {
		field.Placeholder = "For example, " + clip.Runes(c.Example, 80)
	}
	return field
}

// otherValueField takes a choice's value that is none of its options.
func (c typedControl) otherValueField() Input {
	return Input{Name: otherField(c.Name), Label: "Another value for " + c.Label, Placeholder: "As the page spells it"}
}

// htmlType is text wherever a browser's own control would drop or respell what was typed, as those for numbers do.
func (c typedControl) htmlType() string {
	_, notISO := time.Parse(time.DateOnly, c.value())
	switch {
	case c.Type == skill.DateInput && (c.value() == "" || notISO == nil):
		return "date"
	case c.Type == skill.EmailInput:
		return "email"
	}
	return "text"
}

func (c typedControl) hasLines() bool {
	return c.Type == skill.TextInput && c.long || strings.Contains(c.value(), "\n")
}

func (c typedControl) isList() bool {
	return c.Type == skill.BooleanInput || c.Type == skill.ChoiceInput && len(c.Options) > 0
}

// isBox reports whether a tick box will do. An optional boolean has a third state, in which its steps are skipped.
func (c typedControl) isBox() bool {
	return c.Type == skill.BooleanInput && (c.Required || c.Default != "")
}

func (c typedControl) takesOther() bool { return c.Type == skill.ChoiceInput && !c.Binding }

func (c typedControl) options() []Option {
	if c.Type == skill.BooleanInput {
		return []Option{{"", "Leave it as it is"}, {"true", "Yes"}, {"false", "No"}}
	}
	var options []Option
	switch {
	case c.needed():
		options = append(options, Option{"", "Choose…"})
	case c.Default == "":
		options = append(options, Option{"", "Leave it as it is"})
	}
	for _, option := range c.Options {
		options = append(options, Option{option, option})
	}
	if c.takesOther() {
		options = append(options, Option{otherOption, "Another value…"})
	}
	return options
}

// chosen returns the list's entry, and what stands in the field for another value.
func (c typedControl) chosen() (option, other string) {
	value := c.value()
	isUnlisted := value != "" && !slices.Contains(c.Options, value)
	if c.takesOther() && (isUnlisted || c.form.Values.Get(InputField(c.Name)) == otherOption) {
		return otherOption, value
	}
	return value, ""
}

// TakesFiles reports whether a form for a script's inputs must be able to carry files.
func TakesFiles(script skill.Script) bool {
	return slices.ContainsFunc(script.Inputs, func(in skill.Input) bool { return in.Type == skill.FileInput })
}

var typeWords = map[skill.InputType]string{
	skill.TextInput: "Text", skill.CodeInput: "Code", skill.NumberInput: "Number", skill.DateInput: "Date",
	skill.EmailInput: "Email", skill.ChoiceInput: "Choice", skill.BooleanInput: "Yes or no", skill.FileInput: "File",
}

// TypeWords names an input's type.
func TypeWords(kind skill.InputType) string { return typeWords[kind] }

// TypeOptions offers every type of input.
func TypeOptions() (options []Option) {
	for _, kind := range skill.InputTypes {
		options = append(options, Option{string(kind), TypeWords(kind)})
	}
	return options
}
