package contract

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Untouched is how the fields of the inputs that a run leaves out stood just before a step.
type Untouched struct {
	Slots  skill.LeftOut
	Page   observed.Holdings
	Fields []UntouchedField
}

// UntouchedField is the element of a step that was skipped.
type UntouchedField struct {
	Slot int
	Step skill.Step
	// Element and Status are zero if the page does not have it.
	Element observed.ElementID
	Status  observed.Status
}

// isLeftOut reports whether a term follows only from inputs that the run has not entered anywhere.
func isLeftOut(s Scene, term skill.Term) bool {
	return s.Untouched.Slots.All(term.Input()) && !s.typed(term.Value)
}

// takeUntouched marks the values that are what the page has by itself in the field of an input which is left out.
func takeUntouched(s Scene, term skill.Term, sent []skill.Pair, free []bool) {
	for i, field := range sent {
		if !free[i] {
			continue
		}
		held, isKnown := s.Untouched.valuesFor(term, field.Name)
		if !isKnown {
			free[i] = false
			return // a list that the page draws itself keeps its one default in a script
		}
		free[i] = !slices.ContainsFunc(held, func(text string) bool { return spellsUntouched(s, term, text, field.Value) })
	}
}

// valuesFor returns what the page holds for a term's input. isKnown is false if that is chosen in a list which no form field backs.
func (u Untouched) valuesFor(term skill.Term, name string) (held []string, isKnown bool) {
	controls, isChosen := controlsNamed(u.Page, name), false
	for _, field := range u.Fields {
		if !(skill.LeftOut{field.Slot}).Any(term.Input()) {
			continue
		}
		isChosen = isChosen || choosesOption(field.Step)
		controls = append(controls, field.controlsIn(u.Page)...)
		held = append(held, field.values()...)
	}
	for _, control := range controls {
		held = append(held, control.Values...)
	}
	// What is typed to narrow a list is not that list's value.
	isBacked := slices.ContainsFunc(controls, func(c observed.FormField) bool { return !c.Types })
	return append(held, ""), isBacked || !isChosen
}

func choosesOption(step skill.Step) bool {
	return step.Enters() != "" && !step.Action.Has(skill.Types|skill.TakesFile|skill.Ticks)
}

// controlsIn returns the element, and the form's fields of its name, as the buttons of a radio group are.
func (f UntouchedField) controlsIn(page observed.Holdings) (controls []observed.FormField) {
	if own, found := controlByID(page, f.Element); found {
		controls = append(controls, own)
	}
	if target := f.Step.Target; target != nil && target.Described() && target.Hints.Field != "" {
		controls = append(controls, controlsWhose(page, func(name string) bool { return name == target.Hints.Field })...)
	}
	return controls
}

// values returns what a script may read from the element.
func (f UntouchedField) values() []string {
	if f.Status.Field.Type == "number" && f.Status.Value == "" {
		return []string{"0"}
	}
	return append([]string{f.Status.Value}, f.Status.Chosen...)
}

// spellsUntouched reports whether a sent value is what a term makes of a text that the page holds.
func spellsUntouched(s Scene, term skill.Term, held, sent string) bool {
	switch {
	case sameText(held, sent):
		return true
	case term.Origin != skill.OriginInput, slices.Contains([]skill.Form{skill.AsChoice, skill.AsFile, skill.AsToken}, term.Form):
		return false
	case held == "" && anyTag.MatchString(sent): // an editor that is empty
		return squeezed(textOf(sent)) == ""
	case held == "" && term.Form != "":
		return false
	}
	s.Values.Slots = slices.Clone(s.Values.Slots)
	for _, slot := range s.Untouched.Slots {
		s.Values.Slots[slot] = held
	}
	return s.follows(term, term.Value, sent)
}
