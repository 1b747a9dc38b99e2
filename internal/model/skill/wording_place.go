package skill

import (
	"fmt"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// unplaced marks a blank whose slot is not known yet.
const unplaced = -1

// ReadWording reads new words for a skill. Each value is {{input:name}}, or else in quotes where its input is certain.
// known are the skill's wordings, its task first.
func ReadWording(task Task, inputs Inputs, known []Wording) (Wording, error) {
	slots, err := task.namedBlanks(inputs)
	if err != nil {
		return Wording{}, err
	}
	open := known[0].BlankSlots()
	if err := (blankPlacer{task: task, inputs: inputs, known: known, slots: slots}).place(open); err != nil {
		return Wording{}, err
	}
	return NewWording(task.Wording, slots), nil
}

// PublicWording is the reverse of Wording.Public.
func PublicWording(text string, inputs Inputs) (Wording, error) {
	task, err := ParseTask(text)
	if err != nil || task.Inputs == nil {
		return Wording{Text: task.Wording}, err
	}
	slots, err := task.namedBlanks(inputs)
	if err == nil && slices.Contains(slots, unplaced) {
		err = fault.Invalid("task", "must name all of its values, or none")
	}
	return NewWording(task.Wording, slots), err
}

// namedBlanks returns the slot of each blank that names its input, and unplaced for the others.
func (t Task) namedBlanks(inputs Inputs) ([]int, error) {
	slots := slices.Repeat([]int{unplaced}, len(t.Slots))
	for blank, named := range t.Inputs {
		if named.Name == "" {
			continue
		}
		slot := inputs.Find(named.Name)
		switch {
		case slot < 0:
			return nil, fault.Invalid("task", "has %s, but %s", named.Reference(), inputs.Takes())
		case slices.Contains(slots, slot):
			return nil, fault.Invalid("task", "has %s twice", named.Reference())
		}
		slots[blank] = slot
	}
	return slots, nil
}

// blankPlacer finds the inputs of a task's bare blanks. It never goes by their order alone, since new words may have another.
type blankPlacer struct {
	task   Task
	inputs Inputs
	known  []Wording
	// slots has each blank's slot, and is completed in place. literals has the value of each blank that is new, if any is.
	slots    []int
	literals map[int]string
}

// place gives each unplaced blank one of the open slots.
func (p blankPlacer) place(open []int) error {
	open = slices.DeleteFunc(slices.Clone(open), func(slot int) bool { return slices.Contains(p.slots, slot) })
	bare := p.bare()
	mayLeaveOut := p.task.Inputs != nil || !slices.ContainsFunc(open, func(slot int) bool { return p.inputs[slot].Required })
	switch {
	case len(bare) == 0 && mayLeaveOut:
		return nil
	case len(bare) != len(open):
		return fault.Invalid("task", "has %s, and the skill has %d%s", quotedValues(len(bare)), len(open), p.advice(open))
	}
	for _, evidence := range []func(blank int) int{p.bySameBeginning, p.byWordBefore} {
		for _, blank := range p.bare() {
			if at := slices.Index(open, evidence(blank)); at >= 0 {
				p.slots[blank] = open[at]
				open = slices.Delete(open, at, at+1)
			}
		}
	}
	// The last blank is no longer certain if the word before it names another input.
	if len(open) > 1 || len(open) == 1 && p.byWordBefore(p.bare()[0]) != unplaced {
		return fault.Invalid("task", "does not say which value is which%s", p.advice(open))
	}
	if len(open) == 1 {
		p.slots[p.bare()[0]] = open[0]
	}
	return nil
}

func quotedValues(n int) string {
	if n == 1 {
		return "1 quoted value"
	}
	return fmt.Sprintf("%d quoted values", n)
}

func (p blankPlacer) bare() (blanks []int) {
	for blank, slot := range p.slots {
		if slot == unplaced {
			blanks = append(blanks, blank)
		}
	}
	return blanks
}

func (p blankPlacer) advice(open []int) string {
	var references []string
	for _, slot := range open {
		references = append(references, p.inputs[slot].Reference())
	}
	if len(references) == 0 {
		return ""
	}
	return "; write " + strings.Join(references, " and ") + " where each goes"
}

// bySameBeginning goes by a known wording that has the same words from its start past two blanks, or past its only one.
// Sharing one blank of several is not enough: "Pay … the sum …" and "Pay … to …" begin alike.
func (p blankPlacer) bySameBeginning(blank int) int {
	tokens, place := p.tokensAsBefore(blank)
	for _, wording := range p.known {
		shared, slots := 0, wording.BlankSlots()
		for i, token := range strings.Fields(wording.Signature()) {
			if i >= len(tokens) || tokens[i] != token {
				break
			}
			if token == Blank {
				shared++
			}
		}
		if place < shared && shared >= min(2, len(slots)) {
			return slots[place]
		}
	}
	return unplaced
}

// tokensAsBefore returns the task's signature with its new values spelled out again, and a blank's place among those left.
func (p blankPlacer) tokensAsBefore(blank int) (tokens []string, place int) {
	text := Wording{Text: p.task.Wording}.spelled(func(other int) string {
		if literal, isNew := p.literals[other]; isNew {
			return strayQuotes.Replace(literal)
		}
		if other < blank {
			place++
		}
		return Blank
	})
	return strings.Fields(Wording{Text: text}.Signature()), place
}

// byWordBefore goes by an input's own name or label straight before the blank. The first word is the verb, and does not count.
func (p blankPlacer) byWordBefore(blank int) int {
	_, before, _ := strings.Cut(strings.Split(p.task.Signature, Blank)[blank], " ")
	before = "_" + InputName(before)
	endsIn := func(name string) bool { return name != "" && strings.HasSuffix(before, "_"+name) }
	named := unplaced
	for slot, in := range p.inputs {
		if in.IsOutput() || !endsIn(in.Name) && !endsIn(InputName(in.Label)) {
			continue
		}
		if named != unplaced {
			return unplaced
		}
		named = slot
	}
	return named
}
