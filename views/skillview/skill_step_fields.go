package skillview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/views/ui"
)

var elementKinds = []ui.Option{
	{Value: "", Label: "Any kind"}, {Value: "button", Label: "Button"}, {Value: "link", Label: "Link"}, {Value: "textbox", Label: "Field"}, {Value: "searchbox", Label: "Search field"}, {Value: "spinbutton", Label: "Number field"},
	{Value: "combobox", Label: "List"}, {Value: "checkbox", Label: "Checkbox"}, {Value: "radio", Label: "Radio button"}, {Value: "switch", Label: "Switch"}, {Value: "tab", Label: "Tab"}, {Value: "menuitem", Label: "Menu item"},
	{Value: "option", Label: "Option"}, {Value: "file", Label: "File field"}, {Value: "generic", Label: "Plain text"},
}

// stepInputs lists the fields of a step, each with what it holds now.
func stepInputs(step skill.Step) []ui.Input {
	var inputs []ui.Input
	for _, param := range step.Action.Spec().Params {
		// A prompt's answer is shown only if there is one, and the dialog is among mannerInputs.
		if param.Label == "" || param.Optional && step.Param(param.Name) == "" {
			continue
		}
		inputs = append(inputs, paramInput(step, param))
		if param.MayBeSecret {
			inputs = append(inputs, ui.Input{Name: "secret", Label: "Keep it as the secret named", Hint: "Optional. The text is sealed with the host, and leaves the skill."})
		}
	}
	return slices.Concat(inputs, targetInputs(step), destinationInputs(step), mannerInputs(step))
}

func paramInput(step skill.Step, param skill.Param) ui.Input {
	value := step.Param(param.Name)
	in := ui.Input{Name: param.Name, Label: param.Label, Default: filein.UnixLines(value), Hint: param.Hint}
	switch {
	case param.Name == "checked":
		in.Options = []ui.Option{{Value: "true", Label: "Ticked"}, {Value: "false", Label: "Unticked"}}
		if step.TicksByInput() {
			in.Default = step.Value
		}
	case param.Switch != nil:
		in.Options = ui.SwitchOptions(param.Switch.Off, param.Switch.On)
	case param.Name == "amount":
		in.Default, in.Placeholder = numberOrBlank(float64(step.Amount)), "600"
	case len(param.Choices) > 0:
		in.Default, in.Options = cmp.Or(value, param.Choices[0]), ui.WordOptions(param.Choices...)
	case strings.Contains(in.Default, "\n") || len(value) > 120 && param.Name == "value":
		// A text area loses a leading line break, and a one-line field all of them.
		in.Rows, in.Default = 3, strings.TrimLeft(in.Default, "\n")
	}
	return in
}

func targetInputs(step skill.Step) []ui.Input {
	if step.Target == nil && !step.Action.Has(skill.NeedsTarget) {
		return nil
	}
	target := cmp.Or(step.Target, &skill.Target{})
	var inputs []ui.Input
	if target.Role != "value" { // what is read is found by its surroundings alone
		name := ui.Input{Name: "name", Label: "Element's name", Default: target.Name}
		if target.CSS != "" {
			name.Hint = "It is found by a selector now. Its label or its words can take that place."
		}
		inputs = []ui.Input{name, {Name: "role", Label: "Kind of element", Default: target.Role, Options: including(elementKinds, target.Role)}}
	}
	for i, around := range target.Surroundings() {
		inputs = append(inputs, ui.Input{Name: aroundField(i), Label: around.Label, Default: around.Text})
	}
	return inputs
}

func including(kinds []ui.Option, role string) []ui.Option {
	if slices.ContainsFunc(kinds, func(o ui.Option) bool { return o.Value == role }) {
		return kinds
	}
	return append(slices.Clone(kinds), ui.Option{Value: role, Label: ui.Capital(role)})
}

func destinationInputs(step skill.Step) []ui.Input {
	if !step.Action.Has(skill.Drops) {
		return nil
	}
	to := cmp.Or(step.To, &skill.Target{})
	kinds := slices.Insert(slices.Clone(elementKinds), 1, ui.Option{Value: skill.AreaRole, Label: "Column or list"})
	return []ui.Input{
		{Name: "to_name", Label: "Drop it on", Default: to.Name, Hint: "An element's name, or the title of a column."},
		{Name: "to_role", Label: "Kind of destination", Default: to.Role, Options: including(kinds, to.Role)},
	}
}

// The values of the field that says how a step clicks.
const (
	DoubleClick = "double"
	RightClick  = "right"
)

func clickInput(step skill.Step) ui.Input {
	in := ui.Input{Name: "clicks", Label: "Kind of click", Options: []ui.Option{
		{Value: "", Label: "Single click"}, {Value: DoubleClick, Label: "Double click"}, {Value: RightClick, Label: "Right click"},
	}}
	switch {
	case step.Button == skill.RightButton:
		in.Default = RightClick
	case step.Count == 2:
		in.Default = DoubleClick
	}
	return in
}

// mannerInputs are the fields that say how a step is done, and not what it does.
func mannerInputs(step skill.Step) []ui.Input {
	inputs := []ui.Input{{Name: "wait", Label: "Extra wait", Default: numberOrBlank(float64(step.WaitMS) / 1000), Placeholder: "0", Hint: "Seconds, on top of the run's step timeout."}}
	if step.Target != nil || step.Action.Has(skill.NeedsTarget|skill.Asserts) {
		inputs = append(inputs, ui.Input{Name: "optional", Label: "If it is not on the page", Default: strconv.FormatBool(step.Optional), Options: ui.SwitchOptions("Stop the run", "Skip the step")})
	}
	if step.Action.Has(skill.Clicks | skill.Drops) {
		inputs = append(inputs, ui.Input{Name: "dialog", Label: "If it asks to confirm", Default: step.Dialog, Options: []ui.Option{{Value: "", Label: "Stop the run"}, {Value: "accept", Label: "Accept"}, {Value: "dismiss", Label: "Dismiss"}}})
	}
	if step.Action.Has(skill.Clicks) {
		point := cmp.Or(step.Offset, &skill.Offset{})
		inputs = append(inputs, clickInput(step),
			ui.Input{Name: "corner", Label: "Click point, from its", Default: strconv.FormatBool(point.FromCorner), Options: []ui.Option{{Value: "false", Label: "Centre"}, {Value: "true", Label: "Top left corner"}}},
			ui.Input{Name: "x", Label: "Pixels to the right", Default: numberOrBlank(point.X), Placeholder: "0"},
			ui.Input{Name: "y", Label: "Pixels down", Default: numberOrBlank(point.Y), Placeholder: "0"})
	}
	if step.Effect != nil && (step.Action.Productive() || step.Action == skill.Read) {
		inputs = append(inputs, ui.Input{Name: "relearn", Label: "What it does", Options: []ui.Option{{Value: "", Label: "Must stay as it was taught"}, {Value: "true", Label: "Is learned again on the next run"}}})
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
