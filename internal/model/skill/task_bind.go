package skill

import (
	"cmp"
	"slices"

	"rote/internal/platform/fault"
)

// Bind returns a task with its values in the slots of a skill's script. found is the skill's wording that has the task's signature.
// A value goes by its name if it has one, and otherwise to the input that its blank stands for.
// The task is in the script's order even if there is an error, which names the first input that is wrong.
func (t Task) Bind(found Wording, script Script) (Task, error) {
	bound := t
	bound.Slots, bound.Inputs, bound.Blanks = make([]string, len(script.Inputs)), slices.Clone(script.Inputs), found.Slots
	bound.Meant, bound.AsTyped = nil, nil
	given := make([]bool, len(script.Inputs))
	var problem error
	for own, slot := range t.placesAmong(script.Inputs, found, script.Inputs.FindOrCount) {
		switch {
		case slot < 0:
			problem = cmp.Or(problem, fault.Invalid("inputs", "has %.80q, but %s", t.inputs()[own].Name, script.Inputs.Takes()))
		case given[slot] && bound.Slots[slot] != t.Slots[own]:
			problem = cmp.Or(problem, fault.Invalid("inputs."+script.Inputs[slot].Name, "is given twice"))
		default:
			bound.Slots[slot], given[slot] = t.Slots[own], true
		}
	}
	// A name may have taken a blank's value only because the two are equal. The words still give it to the blank's input.
	for own, slot := range t.blankPlaces(script.Inputs, found) {
		if slot >= 0 && !given[slot] {
			bound.Slots[slot], given[slot] = t.Slots[own], true
		}
	}
	for slot, in := range script.Inputs {
		if in.Chance == "" && len(script.ChanceSteps(slot)) > 0 {
			bound.Meant = append(bound.Meant, slot)
		}
		bound.Slots[slot] = in.Given(bound.Slots[slot])
		switch {
		case in.IsOutput():
		case in.Required && !given[slot]:
			problem = cmp.Or(problem, fault.Invalid("inputs."+in.Name, "is missing; %s", script.Inputs.Takes()))
		default:
			problem = cmp.Or(problem, fault.Under("inputs."+in.Name, in.Check(bound.Slots[slot])))
		}
	}
	return bound, problem
}

// placesAmong returns, for each of the task's slots, that of a skill's inputs, or -1.
// A value with a name that the skill does not know still goes by its blank, if it has one.
func (t Task) placesAmong(inputs Inputs, found Wording, find func(name string) int) []int {
	places := t.blankPlaces(inputs, found)
	for own, in := range t.inputs() {
		if in.IsOutput() {
			places[own] = inputs.FindOutput(in.Output)
		} else if named := find(in.Name); named >= 0 {
			places[own] = named
		}
	}
	return places
}

// blankPlaces is placesAmong by the words alone.
func (t Task) blankPlaces(inputs Inputs, found Wording) []int {
	places, theirs := slices.Repeat([]int{-1}, len(t.Slots)), found.BlankSlots()
	for blank, own := range t.Asked().BlankSlots() {
		if own < len(places) && blank < len(theirs) && theirs[blank] < len(inputs) {
			places[own] = theirs[blank]
		}
	}
	return places
}

// HasNamesOf reports whether a skill's inputs have every name that the task gives a value.
func (t Task) HasNamesOf(inputs Inputs) bool {
	return !slices.ContainsFunc(t.Inputs, func(in Input) bool { return in.Name != "" && inputs.Find(in.Name) < 0 })
}
