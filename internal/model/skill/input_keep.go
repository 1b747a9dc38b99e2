package skill

import (
	"cmp"
	"slices"
)

// Succession is a script that takes the place of another, with the task that it came from.
type Succession struct {
	Task   Task
	Script Script
	// Old is the other script, with the new one's slots.
	Old Script
	// moves has the new slot of each old one, or -1. order has the slot that each new one had before it was fitted.
	moves, order []int
	// own are the script's inputs before they took over what was known of the old ones.
	own Inputs
	// crossed is set if the task's names and its words disagree on which old input a value is. Nothing then says what the old slots mean now.
	crossed bool
}

// Fit returns one of the old script's wordings for the new one. It reports false if the wording has a value that is
// gone, or has no place for one that the task has gained.
func (s Succession) Fit(w Wording) (Wording, bool) {
	if s.crossed {
		return w, false
	}
	w, fits := w.Renumbered(s.Moved)
	for _, slot := range s.Task.Asked().BlankSlots() {
		if !fits || slices.Contains(s.moves, slot) {
			continue
		}
		task := w.Task(s.Script.Inputs)
		task.Slots = s.Task.Slots
		task, err := task.blanking(slot)
		w = task.Asked()
		fits = err == nil && (slices.Contains(w.BlankSlots(), slot) || !s.Script.Inputs[slot].Required)
	}
	return w, fits
}

// FitOwn returns one of the new script's wordings with its slots as they were fitted.
func (s Succession) FitOwn(w Wording) Wording {
	w, _ = w.Renumbered(func(slot int) int { return slices.Index(s.order, slot) }) // fitting drops no slot
	return w
}

// WithOwnInputs has the new script's inputs take the place of the old ones, whose names stay as aliases.
func (s Succession) WithOwnInputs() Succession {
	inputs := slices.Clone(s.own)
	for slot, kept := range s.Script.Inputs {
		inputs[slot].Aliases = append(slices.Clone(kept.Aliases), kept.Name)
	}
	s.Script.Inputs = inputs.withSoundAliases()
	return s
}

// Moved returns the slot that an old one has become, or -1.
func (s Succession) Moved(old int) int {
	if old < 0 || old >= len(s.moves) {
		return -1
	}
	return s.moves[old]
}

// Reslotted reports whether the slots differ from the old script's.
func (s Succession) Reslotted() bool {
	return s.crossed || !slices.Equal(s.moves, inOrder(len(s.Script.Inputs)))
}

// Succeed fits a new script to the one that a skill has, so that each input keeps its number, its name and what people have said of it.
// found is the skill's wording that has the task's signature. For a new skill, both are zero.
func Succeed(old Script, found Wording, task Task, script Script) Succession {
	places := task.placesAmong(old.Inputs, found, old.Inputs.Find)
	for own, slot := range places {
		if slices.Index(places, slot) < own {
			places[own] = -1
		}
	}
	order := orderOfSlots(task, script, places)
	next := Succession{Task: task.reordered(order), Script: script.reordered(order), moves: slices.Repeat([]int{-1}, len(old.Inputs))}
	for slot, own := range order {
		if places[own] >= 0 {
			next.moves[places[own]] = slot
		}
	}
	for own, byWords := range task.blankPlaces(old.Inputs, found) {
		next.crossed = next.crossed || byWords >= 0 && byWords != places[own]
	}
	next.Old, next.order, next.own = old, order, slices.Clone(next.Script.Inputs)
	if !slices.Equal(next.moves, inOrder(len(next.moves))) {
		next.Old = old.renumbered(next.Moved)
	}
	for oldSlot, slot := range next.moves {
		if slot < 0 {
			continue
		}
		// A task that was bound has its skill's names, with their labels, and those may have been changed since.
		named := next.Task.Inputs[slot].Name != "" && next.Task.Inputs[slot].Label == ""
		in := old.Inputs[oldSlot].relearned(next.Script.Inputs[slot], named)
		next.Script.Inputs[slot] = in
		if in.Chance != "" && old.Inputs[oldSlot].Chance == "" {
			next.Script = next.Script.answeredAs(next.Old, slot)
		}
	}
	next.Script.Inputs = next.Script.Inputs.withOwnNames()
	return next
}

// orderOfSlots puts the known inputs first, as they were. Then come those of the task's blanks, and the rest as the steps use them.
func orderOfSlots(task Task, script Script, places []int) []int {
	appearances := slices.Concat(task.Asked().BlankSlots(), script.slots(), inOrder(len(places)))
	rank := func(own int) int {
		switch {
		case places[own] >= 0:
			return places[own] - slices.Max(places) - 1
		case script.Inputs[own].IsOutput():
			return len(appearances) + own
		}
		return slices.Index(appearances, own)
	}
	return slices.SortedFunc(slices.Values(inOrder(len(places))), func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
}

// reordered returns the script with slot order[i] as its slot i. The slots that order lacks are dropped.
func (s Script) reordered(order []int) Script {
	old := s.Inputs
	if !slices.Equal(order, inOrder(len(old))) {
		s = s.renumbered(func(slot int) int { return slices.Index(order, slot) })
	}
	s.Inputs = nil
	for _, slot := range order {
		s.Inputs = append(s.Inputs, old[slot])
	}
	return s
}

// relearned returns a known input after its steps were taught again. named is set if whoever taught gave the value a name.
func (in Input) relearned(fresh Input, named bool) Input {
	in.Aliases = slices.Concat(in.Aliases, fresh.Aliases, []string{in.Name, fresh.Name})
	if named && fresh.Name != in.Name {
		in.Name, in.Label = fresh.Name, fresh.Label
	}
	if in.Chance = fresh.Chance; in.ByPerson && !fresh.ByPerson {
		return in
	}
	if fresh.Type != in.Type || fresh.Options != nil {
		in.Options = fresh.Options
	}
	in.Type, in.Shape, in.Binding, in.ByPerson = fresh.Type, fresh.Shape, fresh.Binding, fresh.ByPerson
	return in
}

// withOwnNames gives an input whose name an earlier one has another.
func (inputs Inputs) withOwnNames() Inputs {
	for slot, in := range inputs {
		if in.Name != "" && inputs.Find(in.Name) < slot {
			inputs[slot].Name, inputs[slot].Label = inputs.freeName(in.Label, slot)
		}
	}
	return inputs.withSoundAliases()
}

// NamedAs returns the inputs of an earlier revision with the names that they have now. sameSlots is set if no slot has moved since.
func (inputs Inputs) NamedAs(now Inputs, sameSlots bool) Inputs {
	inputs = slices.Clone(inputs)
	for slot, in := range inputs {
		present := now.Find(in.Name)
		if sameSlots && len(now) == len(inputs) {
			present = slot
		}
		if present >= 0 {
			inputs[slot].Name, inputs[slot].Label = now[present].Name, now[present].Label
			inputs[slot].Aliases = slices.Concat(in.Aliases, now[present].Aliases)
		}
	}
	return inputs.withOwnNames()
}

// InputsNamedThrough returns the script's inputs with the names that later scripts, oldest first, have given them.
// It follows one script at a time, since a name that one input gave up may have gone to another.
func (s Script) InputsNamedThrough(later []Script) Inputs {
	inputs, sameSlots := s.Inputs, true
	for _, next := range later {
		sameSlots = sameSlots && slices.Equal(Essences(s.Steps), Essences(next.Steps)) && s.Start == next.Start
		inputs = inputs.NamedAs(next.Inputs, sameSlots)
	}
	return inputs
}

// withoutText renames each input that got its name from a text which has become a secret.
func (inputs Inputs) withoutText(text string) Inputs {
	inputs = slices.Clone(inputs)
	spells := func(name string) bool { return name != "" && name == InputName(text) }
	for slot, in := range inputs {
		inputs[slot].Aliases = slices.DeleteFunc(slices.Clone(in.Aliases), spells)
		if spells(in.Name) {
			inputs[slot].Name, inputs[slot].Label = inputs.freeName("", slot)
		}
	}
	return inputs
}
