package skill

import (
	"slices"

	"rote/internal/platform/fault"
)

// AllLeftOut lists the slots of which LeftOut is true.
func (t Task) AllLeftOut() (out LeftOut) {
	for slot := range t.Slots {
		if t.LeftOut(slot) {
			out = append(out, slot)
		}
	}
	return out
}

// Booleans lists the slots whose value is a box's state.
func (t Task) Booleans() []int {
	return slices.DeleteFunc(inOrder(len(t.Slots)), func(slot int) bool { return !t.Inputs.isBoolean(slot) })
}

// RecordNames returns the task's values with "" for each that cannot name a record: a box's state, and a long text.
func (t Task) RecordNames() []string {
	names := slices.Clone(t.Slots)
	for slot, value := range names {
		if t.Inputs.isBoolean(slot) || IsProse(value) {
			names[slot] = ""
		}
	}
	return names
}

// WithOptions returns the task with a slot as a choice among some options. What a person has said of the input stays.
func (t Task) WithOptions(slot int, options []string) Task {
	t.Inputs = t.inputs()
	if in := &t.Inputs[slot]; !in.ByPerson && !in.IsOutput() {
		in.Type, in.Shape, in.Options = ChoiceInput, "", options
	}
	return t
}

// LacksOptions reports whether an input is a choice whose options nobody has seen or given.
func (in Input) LacksOptions() bool {
	return in.Type == ChoiceInput && len(in.Options) == 0 && !in.ByPerson
}

// WithOptionsOf returns the inputs with the options that they lack and that a run of them has seen, and whether there are any.
func (inputs Inputs) WithOptionsOf(seen Inputs) (_ Inputs, changed bool) {
	inputs = slices.Clone(inputs)
	for slot, in := range inputs {
		if in.LacksOptions() && slot < len(seen) && len(seen[slot].Options) > 0 {
			inputs[slot].Options, changed = seen[slot].Options, true
		}
	}
	return inputs, changed
}

// withBoolean returns the task with the type boolean for the slot that a demonstration's step ticks by, if it does.
// That must be known before the first step, so that no text is searched for the value.
func (t Task) withBoolean(step Step) (Task, error) {
	if !step.Action.Has(Ticks) || step.Value == "" {
		return t, nil
	}
	slot, isNamed := Slot(t.Inputs.ToSlots(Literal(step.Value)))
	if !isNamed {
		slot = slices.Index(t.Slots, step.Value)
	}
	if slot < 0 || slot >= len(t.Slots) || slot < len(t.Inputs) && t.Inputs[slot].IsOutput() {
		return t, nil
	}
	_, isState := Input{Type: BooleanInput}.Recognises(t.Slots[slot])
	switch {
	case isState:
		t.Inputs = t.inputs()
		t.Inputs[slot].Type = BooleanInput
	case isNamed:
		return t, fault.Invalid("value", "is %s, which must be true or false to tick a box", t.Inputs[slot].Reference())
	}
	return t, nil
}
