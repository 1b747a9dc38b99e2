package batch

import (
	"slices"

	"rote/internal/model/skill"
)

// Input is one of a skill's inputs, as it was when the batch started, with the column that fills it.
type Input struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Column counts from 1, and is 0 until one is chosen.
	Column int `json:"column"`
	// Number is that of the input's slot. The batches of the first release lack it; see Content.SlotOf.
	Number int             `json:"number,omitempty"`
	Type   skill.InputType `json:"type,omitempty"`
	// Optional is set for an input that needs no column. A row that has no value for it takes Default, if there is one.
	Optional bool   `json:"optional,omitempty"`
	Default  string `json:"default,omitempty"`
}

// NewInput returns an input that has no column yet.
func NewInput(in skill.PlacedInput) Input {
	return Input{Name: in.Name, Label: in.Label, Number: in.Number, Type: in.Type, Optional: !in.Required, Default: in.Default}
}

// Cell returns a row's cell for the input, or "".
func (in Input) Cell(row Row) string {
	if in.Column < 1 || in.Column > len(row.Cells) {
		return ""
	}
	return row.Cells[in.Column-1]
}

// Value returns what a row gives the input: its cell or the default, with a boolean as true or false.
func (in Input) Value(row Row) string {
	return skill.Input{Type: in.Type, Required: !in.Optional, Default: in.Default}.Given(in.Cell(row))
}

// LacksColumn reports whether the batch cannot start until the input has a column.
func (in Input) LacksColumn() bool { return in.Column == 0 && !in.Optional }

// Mapped reports whether each input that needs a column has one.
func (c Content) Mapped() bool { return !slices.ContainsFunc(c.Inputs, Input.LacksColumn) }

// SlotOf returns the slot, counted from 0, of one of Inputs.
func (c Content) SlotOf(i int) int {
	if c.Inputs[i].Number == 0 {
		return i
	}
	return c.Inputs[i].Number - 1
}

// InTask lists the inputs that the task's blanks stand for, in the task's order.
func (b Batch) InTask() (inputs []Input) {
	for _, slot := range (skill.Wording{Text: b.Task, Slots: b.Blanks}).BlankSlots() {
		for i, in := range b.Inputs {
			if b.SlotOf(i) == slot {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}
