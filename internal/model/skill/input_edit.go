package skill

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of an input's own texts.
const (
	MaxOptions        = 500
	maxInputName      = 64
	maxInputLabelEdit = 80
)

// ChanceAnswer says why an input's value stood inside a longer text.
type ChanceAnswer string

// The answers.
const (
	// ChanceMeant has the longer text follow the input.
	ChanceMeant ChanceAnswer = "meant"
	// ChanceFixed has it stay as it was taught.
	ChanceFixed ChanceAnswer = "fixed"
)

// InputEdit changes one input, or adds one. A field that is nil stays as it was.
type InputEdit struct {
	// From is the input's present name. A new input has none, and needs a Name or a Label.
	From        string       `json:"from,omitempty"`
	Name        *string      `json:"name,omitempty"`
	Label       *string      `json:"label,omitempty"`
	Type        *InputType   `json:"type,omitempty"`
	Required    *bool        `json:"required,omitempty"`
	Default     *string      `json:"default,omitempty"`
	Options     *[]string    `json:"options,omitempty"`
	Shape       *string      `json:"shape,omitempty"`
	Binding     *bool        `json:"binding,omitempty"`
	Example     *string      `json:"example,omitempty"`
	Description *string      `json:"description,omitempty"`
	Chance      ChanceAnswer `json:"chance,omitempty"`
}

// EditInputs returns the script with its inputs changed. Each keeps its slot, and its old name as an alias.
func (s Script) EditInputs(edits []InputEdit) (Script, error) {
	if len(edits) > MaxInputs {
		return s, fault.Invalid("inputs", "has more than %d entries", MaxInputs)
	}
	old := s.Inputs
	s.Inputs = slices.Clone(old)
	for i, edit := range edits {
		var err error
		if s, err = s.editInput(old, edit); err != nil {
			return s, fault.Under(fmt.Sprintf("inputs[%d]", i), err)
		}
	}
	s.Inputs = s.Inputs.withSoundAliases()
	return s, nil
}

func (s Script) editInput(old Inputs, edit InputEdit) (_ Script, err error) {
	slot := old.Find(edit.From)
	switch {
	case edit.From == "":
		slot, s.Inputs = len(s.Inputs), append(s.Inputs, Input{Type: TextInput, Required: true})
	case slot < 0:
		return s, fault.Invalid("from", "is %.80q, but %s", edit.From, old.Takes())
	}
	in := edit.apply(s.Inputs[slot])
	// A name that passed from one input to another would send its callers' values to the wrong field.
	for _, inputs := range []Inputs{old, s.Inputs} {
		if other := slices.IndexFunc(inputs, func(o Input) bool { return o.Name == in.Name }); other >= 0 && other != slot && in.Name != "" {
			return s, fault.Invalid("name", "is that of another input")
		}
	}
	switch {
	case edit.Chance == "":
	case edit.Chance != ChanceMeant && edit.Chance != ChanceFixed:
		return s, fault.Invalid("chance", "must be meant or fixed")
	case edit.Chance == ChanceFixed && in.Chance == "":
		return s, fault.Invalid("chance", "has been answered already; change the step's text instead")
	case edit.Chance == ChanceFixed:
		if s, err = s.withChanceFixed(slot); err != nil {
			return s, err
		}
		in.Chance = ""
	default:
		in.Chance = ""
	}
	s.Inputs[slot] = in
	return s, s.checkInput(slot)
}

func (e InputEdit) apply(old Input) Input {
	in := old
	for field, value := range map[*string]*string{
		&in.Name: e.Name, &in.Label: e.Label, &in.Default: e.Default, &in.Shape: e.Shape, &in.Example: e.Example, &in.Description: e.Description,
	} {
		assign(field, value)
	}
	assign(&in.Type, e.Type)
	assign(&in.Binding, e.Binding)
	assign(&in.Required, e.Required)
	if e.Required == nil && in.Default != "" {
		in.Required = false
	}
	if e.Options != nil {
		in.Options = tidyOptions(*e.Options)
	}
	in = in.tidied()
	if in.Name != old.Name {
		in.Aliases = append(slices.Clone(in.Aliases), old.Name)
	}
	in.ByPerson = old.ByPerson || in.Type != old.Type || in.Shape != old.Shape || in.Binding || !slices.Equal(in.Options, old.Options)
	return in
}

// tidied completes an input's name or label from the other, and drops what its type has no use for.
func (in Input) tidied() Input {
	in.Name, in.Label, in.Shape = InputName(in.Name), squeeze(in.Label), strings.TrimSpace(in.Shape)
	if in.Name == "" && !in.IsOutput() {
		in.Name = InputName(in.Label)
	}
	if in.Label == "" {
		in.Label = labelFromName(in.Name + in.Output)
	}
	if in.Type != ChoiceInput {
		in.Options = nil
	}
	if in.Type != CodeInput {
		in.Shape = ""
	}
	in.Binding = in.Binding && (in.Type == ChoiceInput || in.Type == CodeInput)
	return in
}

func tidyOptions(given []string) (options []string) {
	seen := map[string]bool{"": true}
	for _, option := range given {
		if option = squeeze(option); !seen[option] {
			seen[option], options = true, append(options, option)
		}
	}
	return options
}

// CheckInputName says why a name, as InputName gives it, cannot be an input's. Its fault names no field.
func CheckInputName(name string) error {
	if !strings.ContainsFunc(name, unicode.IsLetter) || utf8.RuneCountInString(name) > maxInputName {
		return fault.Invalid("", "must be a name with a letter in it, of up to %d characters", maxInputName)
	}
	return nil
}

// checkInput validates what a person or a file says of an input.
func (s Script) checkInput(slot int) error {
	in := s.Inputs[slot]
	if err := CheckInputName(in.Name); err != nil && !in.IsOutput() {
		return fault.Under("name", err)
	}
	switch {
	case in.IsOutput() && in.Name != "":
		return fault.Invalid("name", "cannot be given with output")
	case utf8.RuneCountInString(in.Label) > maxInputLabelEdit || strings.Contains(in.Label, "{{"):
		return fault.Invalid("label", "must be plain text of up to %d characters", maxInputLabelEdit)
	case !slices.Contains(InputTypes, in.Type):
		return fault.Invalid("type", "must be text, code, number, date, email, choice, boolean or file")
	case len(in.Options) > MaxOptions:
		return fault.Invalid("options", "has more than %d entries", MaxOptions)
	case in.Binding && len(in.Options) == 0 && in.Shape == "":
		return fault.Invalid("binding", "needs options, or a shape")
	case in.Required && in.Default != "":
		return fault.Invalid("default", "is only for an input that is not required")
	}
	return s.checkInputTexts(slot)
}

func (s Script) isPassword(slot int) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return slices.Contains(slotsIn(step.Value), slot) && step.TypesSecret() })
}

func (s Script) checkInputTexts(slot int) error {
	in, isPassword := s.Inputs[slot], s.isPassword(slot)
	texts := [][2]string{{"default", in.Default}, {"example", in.Example}, {"label", in.Label}, {"shape", in.Shape}, {"description", in.Description}}
	for _, option := range in.Options {
		texts = append(texts, [2]string{"options", option})
	}
	for _, one := range texts {
		field, text := one[0], one[1]
		isValue := field == "default" || field == "example"
		switch {
		case text == "":
		case CheckText(text) != nil || utf8.RuneCountInString(text) > maxTextLength:
			return fault.Invalid(field, "must be text of up to %d characters", maxTextLength)
		case secret.RedactCredentials(text) != text || isPassword && (isValue || field == "options"):
			return fault.Invalid(field, "would store a password or a key in clear; have the step type a named secret instead")
		case isValue && in.Check(text) != nil:
			return fault.Under(field, in.Check(text))
		}
	}
	return nil
}
