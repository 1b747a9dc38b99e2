package skill

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"rote/internal/platform/fault"
)

// MaxInputs bounds a skill's inputs.
const MaxInputs = 200

// Input says what one slot of a script stands for. It never holds the value that was taught, but see Chance.
type Input struct {
	// Name is in lower case with underscores. No two inputs of a skill share one.
	Name  string    `json:"name"`
	Label string    `json:"label"`
	Type  InputType `json:"type"`
	// Required is false for an input that a caller may leave out. It then takes its Default, or else its steps are skipped.
	Required bool   `json:"required"`
	Default  string `json:"default,omitempty"`
	// Options are those of a choice.
	Options []string `json:"options,omitempty"`
	// Shape is that of a code, with 9 for digits and a for letters, as in T-9.
	Shape string `json:"shape,omitempty"`
	// Binding refuses a value that is not among the Options or not of the Shape. Otherwise they only guide matching.
	Binding     bool   `json:"binding,omitempty"`
	Example     string `json:"example,omitempty"`
	Description string `json:"description"`
	// Aliases are its other names: the site's, the task's and those that it had before.
	Aliases []string `json:"aliases"`
	// ByPerson is set once a person has changed its type, options or shape. Teaching then leaves them alone.
	ByPerson bool `json:"by_person,omitempty"`
	// Chance is the short value that was taught, for as long as nobody has said whether it is meant inside a longer text.
	Chance string `json:"chance,omitempty"`
	// Output is set for a slot that no caller fills. It names the read that does, and such an entry has no Name.
	Output string `json:"output,omitempty"`
}

// IsOutput reports whether the slot is filled by a read.
func (in Input) IsOutput() bool { return in.Output != "" }

// Shown is how the input stands in a sentence.
func (in Input) Shown() string { return "‹" + in.Label + "›" }

// Inputs has one entry for each slot of a script, in the order of their numbers.
type Inputs []Input

// Find returns the slot of the input that has a name or an alias, or -1. Letter case and punctuation do not count.
func (inputs Inputs) Find(name string) int {
	if name = InputName(name); name == "" {
		return -1
	}
	if slot := slices.IndexFunc(inputs, func(in Input) bool { return in.Name == name }); slot >= 0 {
		return slot
	}
	return slices.IndexFunc(inputs, func(in Input) bool { return slices.Contains(in.Aliases, name) })
}

// FindOrCount is Find, and also takes an input's number.
func (inputs Inputs) FindOrCount(name string) int {
	if n, err := strconv.Atoi(InputName(name)); err == nil && n >= 1 && n <= len(inputs) && !inputs[n-1].IsOutput() {
		return n - 1
	}
	return inputs.Find(name)
}

// FindOutput returns the slot that a read fills, or -1.
func (inputs Inputs) FindOutput(name string) int {
	return slices.IndexFunc(inputs, func(in Input) bool { return in.IsOutput() && in.Output == name })
}

// Names lists the names under which a caller gives values.
func (inputs Inputs) Names() []string {
	names := []string{}
	for _, in := range inputs {
		if in.Name != "" {
			names = append(names, in.Name)
		}
	}
	return names
}

// Takes completes a sentence about a wrong name.
func (inputs Inputs) Takes() string {
	if len(inputs.Names()) == 0 {
		return "this skill takes no inputs"
	}
	return "this skill takes " + strings.Join(inputs.Names(), ", ")
}

// shown is Input.Shown for a slot, which an edit or a file may have wrong.
func (inputs Inputs) shown(slot int) string {
	if slot < 0 || slot >= len(inputs) || inputs[slot].Label == "" {
		return fmt.Sprintf("{{slot:%d}}", slot+1)
	}
	return inputs[slot].Shown()
}

// PlacedInput is an input that a caller gives, with where the script uses it.
type PlacedInput struct {
	// Number is that of its slot, counted from 1.
	Number int `json:"number"`
	Input
	// Step is the first that uses the value, counted from 0. It is nil if none does.
	Step *int `json:"step"`
	// MayBeEmpty is set for a value that is only typed, or that may be left out.
	MayBeEmpty bool `json:"may_be_empty"`
}

// Placed lists the inputs that a caller gives.
func (s Script) Placed() []PlacedInput {
	placed := []PlacedInput{}
	for slot, in := range s.Inputs {
		if in.IsOutput() {
			continue
		}
		one := PlacedInput{Number: slot + 1, Input: in}
		one.Aliases = append([]string{}, in.Aliases...)
		if step := slices.IndexFunc(s.Steps, func(s Step) bool { return slices.Contains(s.Slots(), slot) }); step >= 0 {
			one.Step = &step
		}
		one.MayBeEmpty = !in.Required || one.Step != nil && s.CheckValue(slot, "") == nil
		placed = append(placed, one)
	}
	return placed
}

// InputValue is an input's text. JSON may also give it as a number, true or false, which is taken as it is written.
type InputValue string

// UnmarshalJSON reads a string, a number or a boolean.
func (v *InputValue) UnmarshalJSON(data []byte) error {
	switch {
	case len(data) > 0 && data[0] == '"':
		return json.Unmarshal(data, (*string)(v))
	case len(data) > 0 && strings.ContainsRune("-0123456789tf", rune(data[0])):
		*v = InputValue(data)
		return nil
	}
	return fault.Invalid("", "must be text, a number, true or false")
}

// Outputs lists the names under which a script's steps read.
func (s Script) Outputs() []string {
	names := []string{}
	for _, step := range s.Steps {
		if step.Action.Has(Outputs) && !slices.Contains(names, step.As) {
			names = append(names, step.As)
		}
	}
	return names
}

// Equal reports whether two lists say the same.
func (inputs Inputs) Equal(other Inputs) bool {
	return slices.EqualFunc(inputs, other, func(a, b Input) bool {
		sameLists := slices.Equal(a.Options, b.Options) && slices.Equal(a.Aliases, b.Aliases)
		a.Options, a.Aliases, b.Options, b.Aliases = nil, nil, nil, nil
		return sameLists && reflect.DeepEqual(a, b)
	})
}

// SameForCallers is Equal without the aliases, which each install gathers for itself.
func (inputs Inputs) SameForCallers(other Inputs) bool {
	return slices.EqualFunc(inputs, other, func(a, b Input) bool {
		a.Aliases, b.Aliases = nil, nil
		return Inputs{a}.Equal(Inputs{b})
	})
}
