package skillview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// DraftInput is one input of a draft.
type DraftInput struct {
	// Old has no name for a new input.
	Old skill.Input
	// Texts has each of its fields by name.
	Texts map[string]string
	// Fresh is set for an input that has only just been added.
	Fresh  bool
	fields []ui.Input
}

// NewDraftInput returns an input with its fields as they are.
func NewDraftInput(old skill.Input) DraftInput {
	in := DraftInput{Old: old, Texts: map[string]string{}, fields: inputFields(old)}
	for _, field := range in.fields {
		in.Texts[field.Name] = field.Default
	}
	return in
}

// BlankInput returns a new input that has no name yet.
func BlankInput() DraftInput {
	return NewDraftInput(skill.Input{Type: skill.TextInput, Required: true})
}

func inputFields(in skill.Input) []ui.Input {
	name := ui.Input{Name: "name", Label: "Name", Default: in.Name, Code: true, Hint: "What callers write. An old name keeps working."}
	if in.Name == "" {
		name.Hint = "What callers write. If empty, it follows the label."
	}
	defaultValue := ui.Input{Name: "default", Label: "Default", Default: filein.UnixLines(in.Default), Hint: "With one, the input is optional."}
	if strings.Contains(in.Default, "\n") {
		defaultValue.Rows = 2
	}
	return []ui.Input{
		{Name: "label", Label: "Label", Default: in.Label, Hint: "What people see."},
		name,
		{Name: "type", Label: "Type", Default: string(in.Type), Options: ui.TypeOptions()},
		{Name: "required", Label: "If it is left out", Default: strconv.FormatBool(in.Required), Options: ui.SwitchOptions("Use the default, or skip its steps", "Refuse the run")},
		{Name: "options", Label: "Options", Default: strings.Join(in.Options, "\n"), Rows: 3, Hint: "One on each line."},
		{Name: "shape", Label: "Shape", Default: in.Shape, Code: true, Hint: "9 stands for digits and a for letters, as in T-9."},
		{Name: "binding", Label: "Any other value", Default: strconv.FormatBool(in.Binding), Options: ui.SwitchOptions("Is tried on the page", "Is refused")},
		defaultValue,
		{Name: "example", Label: "Example", Default: in.Example, Hint: "It is stored, so make one up."},
		{Name: "description", Label: "Description", Default: filein.UnixLines(in.Description), Rows: 1, Hint: "For people and assistants."},
	}
}

// InputField names a field of the input at a place in the draft.
func InputField(index int, name string) string { return fmt.Sprintf("input%d-%s", index, name) }

// IsNew reports whether the revision lacks the input.
func (in DraftInput) IsNew() bool { return in.Old.Name == "" }

// Changed reports whether a field is not as it was.
func (in DraftInput) Changed(name string) bool {
	return slices.ContainsFunc(in.fields, func(field ui.Input) bool { return field.Name == name && field.Default != in.Texts[name] })
}

// Edited reports whether any field is not as it was.
func (in DraftInput) Edited() bool {
	return slices.ContainsFunc(in.fields, func(field ui.Input) bool { return in.Changed(field.Name) })
}

// Shown returns the input as its texts make it, as far as the editor shows it.
func (in DraftInput) Shown() skill.Input {
	label := strings.TrimSpace(in.Texts["label"])
	name := cmp.Or(skill.InputName(in.Texts["name"]), skill.InputName(label))
	return skill.Input{
		Name: name, Label: cmp.Or(label, name), Aliases: []string{in.Old.Name}, Type: skill.InputType(in.Texts["type"]),
		Required: in.Texts["required"] == "true" && in.Texts["default"] == "",
	}
}

// at returns one of an input's fields as the form names it at that place.
func (in DraftInput) at(index int, field ui.Input) ui.Input {
	field.Focus, field.Name = in.Fresh && field.Name == "label", InputField(index, field.Name)
	return field
}

// offers lists what the step at a place can use: each input, and what the steps before it read.
func (d SkillDraft) offers(index int) (offers []ui.Option) {
	for _, draft := range d.Inputs {
		if in := draft.Shown(); in.Name != "" {
			offers = append(offers, ui.Option{Value: in.Reference(), Label: in.Label})
		}
	}
	for i, step := range d.Steps[:index] {
		if name := strings.TrimSpace(step.Texts["as"]); name != "" {
			offers = append(offers, ui.Option{Value: skill.OutputSlot(name).Reference(), Label: fmt.Sprintf("%s, read in step %d", name, i+1)})
		}
	}
	return offers
}

// withTicks adds the yes-or-no inputs to the list that says whether a step ticks its box.
func (d SkillDraft) withTicks(field ui.Input, chosen string) ui.Input {
	if field.Name != "checked" {
		return field
	}
	field.Options = slices.Clone(field.Options)
	for _, draft := range d.Inputs {
		in := draft.Shown()
		option := ui.Option{Value: in.Reference(), Label: "As " + in.Shown() + " says"}
		if chosen == draft.Old.Reference() { // it may have been renamed since
			option.Value = chosen
		}
		if option.Value == chosen || in.Name != "" && in.Type == skill.BooleanInput {
			field.Options = append(field.Options, option)
		}
	}
	return field
}

// withLabels puts labels in place of the names in words that come straight from the draft's texts.
func (d SkillDraft) withLabels(words string) string {
	for _, draft := range d.Inputs {
		in := draft.Shown()
		words = strings.NewReplacer(in.Reference(), in.Shown(), draft.Old.Reference(), in.Shown()).Replace(words)
	}
	return words
}
