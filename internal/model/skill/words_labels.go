package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numberedSlot is how Readable leaves a slot. Stored sentences of the first release have it too.
var numberedSlot = regexp.MustCompile(`‹value (\d{1,4})›`)

// unlabelled are the words for the first slots where no skill says what they are, as in a correction, which serves many skills.
var unlabelled = []string{"an input", "a second input", "a third input"}

// Labelled puts each input's label, as in ‹Order›, in place of its slot's number. Whatever puts a template into words knows only
// the numbers, so its words pass through here before a person reads them.
func (inputs Inputs) Labelled(words string) string {
	return numberedSlot.ReplaceAllStringFunc(words, func(numbered string) string {
		number, _ := strconv.Atoi(numberedSlot.FindStringSubmatch(numbered)[1]) // the pattern allows only digits
		return "‹" + inputs.labelOfSlot(number-1) + "›"
	})
}

func (inputs Inputs) labelOfSlot(slot int) string {
	switch {
	case slot >= 0 && slot < len(inputs) && inputs[slot].Label != "":
		return inputs[slot].Label
	case slot >= 0 && slot < len(unlabelled):
		return unlabelled[slot]
	}
	return "another input"
}

// Uses says where a slot's value goes, with a line for the start address and for each step that uses it.
func (s Script) Uses(slot int) (uses []string) {
	if slices.Contains(slotsIn(s.Start), slot) {
		uses = append(uses, "Part of the start address")
	}
	for i, step := range s.Steps {
		if slices.Contains(step.Slots(), slot) {
			uses = append(uses, s.Inputs.Labelled(fmt.Sprintf("Step %d %s", i+1, step.useOf(slot))))
		}
	}
	return uses
}

func (s Step) useOf(slot int) string {
	holds := func(template string) bool { return slices.Contains(slotsIn(template), slot) }
	target := s.Target.withoutSurroundings()
	switch {
	case holds(s.URL):
		return "has it in the address"
	case holds(s.Text):
		return "waits for it"
	case holds(s.File):
		return fmt.Sprintf("uploads it to %s", target)
	case s.typesAmongOtherText(slot):
		return fmt.Sprintf("types %s into %s", quote(s.Value), target)
	case holds(s.Value) && s.Action.Has(Types):
		return fmt.Sprintf("types it into %s", target)
	case holds(s.Value) && s.Action.Has(Clicks):
		return "answers a dialog with it"
	case holds(s.Value) && s.Action.Has(Ticks):
		return fmt.Sprintf("ticks or unticks %s by it", target)
	case holds(s.Value):
		return fmt.Sprintf("sets %s to it", target)
	case slices.Contains(Step{To: s.To}.Slots(), slot):
		return "finds where to drop by it"
	}
	return fmt.Sprintf("finds %s by it", target)
}

func (s Step) typesAmongOtherText(slot int) bool {
	return s.Action.Has(Types) && slices.Contains(slotsIn(s.Value), slot) && s.Value != SlotTemplate(slot)
}

// withoutSurroundings returns a target without its row, group and frame.
func (t *Target) withoutSurroundings() *Target {
	if t == nil {
		return nil
	}
	c := *t
	c.Within, c.Frame = nil, nil
	return &c
}

// ChanceQuestion asks whether a short value is meant inside a longer text. It is empty if the input has no open Chance.
func (s Script) ChanceQuestion(slot int) string {
	in, steps := s.Inputs[slot], s.ChanceSteps(slot)
	if in.Chance == "" || len(steps) == 0 {
		return ""
	}
	var typing []string
	for _, i := range steps {
		typing = append(typing, fmt.Sprintf("Step %d types %s.", i+1, quote(s.Steps[i].Value)))
	}
	return fmt.Sprintf("%s Is that the %s, or always %s?", s.Inputs.Labelled(strings.Join(typing, " ")), in.Label, in.Chance)
}

// HasQuestion reports whether an input has an open Chance. The script may be nil.
func (s *Script) HasQuestion() bool {
	return s != nil && slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Chance != "" })
}

// ProposedInputs are a task's inputs as teaching would propose them if no step used any.
func (t Task) ProposedInputs() Inputs { return proposeInputs(t, Script{}) }

// Renaming returns the task with a name that a person has given a slot. It then replaces the name that the skill has for that input.
func (t Task) Renaming(slot int, name string) Task {
	t.Inputs = t.inputs()
	t.Inputs[slot].Name, t.Inputs[slot].Label = name, ""
	return t
}

// TakesLines reports whether a step types a slot's value into a field for long text.
func (s Script) TakesLines(slot int) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool {
		if !step.Action.Has(Types) || !slices.Contains(slotsIn(step.Value), slot) {
			return false
		}
		return step.Target != nil && step.Target.Described() && step.Target.Hints.Tag != "input"
	})
}

// Spells reports whether a value stands as a whole among the literal texts that decide what a step does.
func (s Step) Spells(value string) (found bool) {
	s.eachText(func(_ part, template string) { found = found || ContainsWhole(LiteralPart(template), value) })
	return found
}
