package views

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/model/skill"
)

var elementKinds = []option{
	{"", "Any kind"}, {"button", "Button"}, {"link", "Link"}, {"textbox", "Field"}, {"searchbox", "Search field"}, {"spinbutton", "Number field"},
	{"combobox", "List"}, {"checkbox", "Checkbox"}, {"radio", "Radio button"}, {"switch", "Switch"}, {"tab", "Tab"}, {"menuitem", "Menu item"},
	{"option", "Option"}, {"file", "File field"}, {"generic", "Plain text"},
}

// stepInputs lists the fields of a step, each with what it holds now.
func stepInputs(step skill.Step) []input {
	var inputs []input
	for _, param := range step.Action.Spec().Params {
		// A prompt's answer is shown only if there is one, and the dialog is among mannerInputs.
		if param.Label == "" || param.Optional && step.Param(param.Name) == "" {
			continue
		}
		inputs = append(inputs, paramInput(step, param))
		if param.MayBeSecret {
			inputs = append(inputs, input{Name: "secret", Label: "Keep it as the secret named", Hint: "Optional. The text is sealed with the host, and leaves the skill."})
		}
	}
	return slices.Concat(inputs, targetInputs(step), mannerInputs(step))
}

func paramInput(step skill.Step, param skill.Param) input {
	value := step.Param(param.Name)
	in := input{Name: param.Name, Label: param.Label, Default: filein.UnixLines(value), Hint: param.Hint}
	switch {
	case param.Name == "checked":
		in.Options = []option{{"true", "Ticked"}, {"false", "Unticked"}}
	case param.Name == "amount":
		in.Default, in.Placeholder = numberOrBlank(float64(step.Amount)), "600"
	case len(param.Choices) > 0:
		in.Default, in.Options = cmp.Or(value, param.Choices[0]), wordOptions(strings.Join(param.Choices, " "), "")
	case strings.Contains(in.Default, "\n") || len(value) > 120 && param.Name == "value":
		// A text area loses a leading line break, and a one-line field all of them.
		in.Rows, in.Default = 3, strings.TrimLeft(in.Default, "\n")
	}
	return in
}

func targetInputs(step skill.Step) []input {
	if step.Target == nil && !step.Action.Has(skill.NeedsTarget) {
		return nil
	}
	target := cmp.Or(step.Target, &skill.Target{})
	var inputs []input
	if target.Role != "value" { // what is read is found by its surroundings alone
		name := input{Name: "name", Label: "Element's name", Default: target.Name}
		if target.CSS != "" {
			name.Hint = "It is found by a selector now. Its label or its words can take that place."
		}
		roles := elementKinds
		if !slices.ContainsFunc(roles, func(o option) bool { return o.Value == target.Role }) {
			roles = append(slices.Clone(roles), option{target.Role, capital(target.Role)})
		}
		inputs = []input{name, {Name: "role", Label: "Kind of element", Default: target.Role, Options: roles}}
	}
	for i, around := range target.Surroundings() {
		inputs = append(inputs, input{Name: aroundField(i), Label: around.Label, Default: around.Text})
	}
	return inputs
}

// mannerInputs are the fields that say how a step is done, and not what it does.
func mannerInputs(step skill.Step) []input {
	inputs := []input{{Name: "wait", Label: "Extra wait", Default: numberOrBlank(float64(step.WaitMS) / 1000), Placeholder: "0", Hint: "Seconds, on top of the run's step timeout."}}
	if step.Action.Has(skill.Clicks) {
		point := cmp.Or(step.Offset, &skill.Offset{})
		inputs = append(inputs,
			input{Name: "dialog", Label: "If it asks to confirm", Default: step.Dialog, Options: []option{{"", "Stop the run"}, {"accept", "Accept"}, {"dismiss", "Dismiss"}}},
			input{Name: "corner", Label: "Click point, from its", Default: strconv.FormatBool(point.FromCorner), Options: []option{{"false", "Centre"}, {"true", "Top left corner"}}},
			input{Name: "x", Label: "Pixels to the right", Default: numberOrBlank(point.X), Placeholder: "0"},
			input{Name: "y", Label: "Pixels down", Default: numberOrBlank(point.Y), Placeholder: "0"})
	}
	if step.Effect != nil && (step.Action.Productive() || step.Action == skill.Read) {
		inputs = append(inputs, input{Name: "relearn", Label: "What it does", Options: []option{{"", "Must stay as it was taught"}, {"true", "Is learned again on the next run"}}})
	}
	return inputs
}

// numberOrBlank leaves a zero to the field's placeholder.
func numberOrBlank(n float64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
