package skill

import (
	"cmp"
	"slices"
	"strings"
)

// proposeInputs completes what a task knows of its inputs from the fields that took their values.
func proposeInputs(task Task, script Script) Inputs {
	inputs := task.inputs().withNames(script, task.leads(script))
	for slot, value := range task.Slots {
		in := &inputs[slot]
		if in.Type == "" {
			in.Type, in.Shape = script.typeOf(slot, strings.TrimSpace(value))
			if value != "" && in.Check(value) != nil { // the page took it, whatever its field says
				in.Type = TextInput
			}
		}
		if len(script.ChanceSteps(slot)) == 0 {
			in.Chance = ""
		}
		if !slices.Contains(task.Meant, slot) && !in.IsOutput() && script.mayBeChance(slot, value) {
			in.Chance = value
		}
	}
	return inputs
}

// leads returns the word that leads up to each slot in the task, or "". A task that spells out a password lends no words.
func (t Task) leads(script Script) []string {
	leads := make([]string, len(t.Slots))
	if sensitiveLiteral(t, script) != "" {
		return leads
	}
	slots := t.Asked().BlankSlots()
	for blank, word := range wordsBeforeSlots(t.Wording) {
		if blank < len(slots) && slots[blank] < len(leads) {
			leads[slots[blank]] = word
		}
	}
	return leads
}

// fieldTypes is keyed by the type attribute of an HTML input.
var fieldTypes = map[string]InputType{"number": NumberInput, "date": DateInput, "email": EmailInput}

// typeOf goes by the first field that takes a slot's value alone and asks for more than text, and then by the value, which may be unknown.
func (s Script) typeOf(slot int, value string) (_ InputType, shape string) {
	alone, isFree := slotPlaceholder(slot, ""), false
	for _, step := range s.Steps {
		hints := cmp.Or(cmp.Or(step.Target, &Target{}).Hints, &Hints{})
		switch {
		case step.File == alone:
			return FileInput, ""
		case step.Value != alone || !step.Action.Has(SetsField):
		case step.Action == Check:
			return BooleanInput, ""
		case step.Effect != nil && step.Effect.Gauge:
			return NumberInput, ""
		case !step.Action.Has(Types):
			return ChoiceInput, ""
		case fieldTypes[hints.Type] != "":
			return fieldTypes[hints.Type], ""
		}
		isFree = isFree || step.Value == alone && hints.Tag == "textarea"
	}
	switch {
	case isFree, s.isPassword(slot): // even the shape of a password is not to be stored
		return TextInput, ""
	case isCertainlyDate(value):
		return DateInput, ""
	case shapeOf(value) != "":
		return CodeInput, shapeOf(value)
	}
	return TextInput, ""
}

// isCertainlyDate leaves out what may as well be an id or a version, such as 20270305 or 1.2.10.
func isCertainlyDate(value string) bool {
	_, isDay := Input{Type: DateInput}.Recognises(value)
	return isDay && slices.ContainsFunc(shapeRun.FindAllString(value, -1), func(run string) bool { return len(run) == 4 && generalised(run) == "9" })
}

// WithProposedInputs gives inputs to a script that has none, as one from an earlier release or from another program.
// The slots are the blanks of its wording. Their names in the earlier scripts become aliases.
func (s Script) WithProposedInputs(wording string, earlier ...Script) Script {
	task := Task{Wording: wording, Slots: make([]string, countBlanks(wording))}
	if len(s.Inputs) > 0 || len(task.Slots) == 0 {
		return s
	}
	s.Inputs = proposeInputs(task, s)
	for _, script := range append(slices.Clone(earlier), Script{}) {
		for slot, in := range task.inputs().withNames(script, task.leads(s)) {
			s.Inputs[slot].Aliases = append(s.Inputs[slot].Aliases, in.Name)
		}
	}
	s.Inputs = s.Inputs.withSoundAliases()
	return s
}
