package skill

import (
	"slices"
	"strings"
)

// TicksByInput reports whether a step ticks or unticks as a boolean input says.
func (s Step) TicksByInput() bool { return s.Action.Has(Ticks) && HasSlot(s.Value) }

// flagWords are how sites and spreadsheets spell the two states of a box.
var flagWords = map[string]bool{
	"true": true, "1": true, "on": true, "yes": true, "y": true, "t": true,
	"false": false, "0": false, "off": false, "no": false, "n": false, "f": false,
}

// ReadFlag reads a word such as true, 1, on or no, in any letter case.
func ReadFlag(word string) (state, isFlag bool) {
	const longest = 5
	if len(word) > longest {
		return false, false
	}
	state, isFlag = flagWords[strings.ToLower(word)]
	return state, isFlag
}

// Traces reports whether a slot's value may be looked for in texts and fields. A boolean's may not, since true and false stand in many.
func (b *Blanker) Traces(slot int) bool { return !b.inputs.isBoolean(slot) }

func (inputs Inputs) isBoolean(slot int) bool {
	return slot < len(inputs) && inputs[slot].Type == BooleanInput
}

// tellsState reports whether a part of a phrase is a word such as "yes" that may show a boolean input back, and so follows it.
func (p Pattern) tellsState(part int) bool { return len(p.booleansAt(part)) > 0 }

// isStateOf reports whether a word says the state of a boolean input that a part of the phrase may show.
func (p Pattern) isStateOf(part int, word string) bool {
	shown, isFlag := ReadFlag(word)
	return isFlag && slices.ContainsFunc(p.booleansAt(part), func(slot int) bool {
		given, isGiven := ReadFlag(p.blanker.slots[slot])
		return !isGiven || given == shown // one that is left out is as the page has it
	})
}

// booleansAt lists the inputs that such a word may stand for: any if it is the whole phrase, and else those that are named just before it.
func (p Pattern) booleansAt(part int) (slots []int) {
	const reach, shortest = 3, 3
	if _, isFlag := ReadFlag(p.parts[part].folded); !isFlag || p.parts[part].kind != wordToken {
		return nil
	}
	for slot, in := range p.blanker.inputs {
		names := func(t token) bool {
			return t.kind == wordToken && len(t.folded) >= shortest && strings.Contains(Folded(in.Name+in.Label+strings.Join(in.Aliases, "")), t.folded)
		}
		if in.Type == BooleanInput && (len(p.parts) == 1 || slices.ContainsFunc(p.parts[max(part-reach, 0):part], names)) {
			slots = append(slots, slot)
		}
	}
	return slots
}
