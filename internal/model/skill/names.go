package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// People and models write {{input:name}} and {{output:name}}. A stored template has the slot in their place, so that a name can change.
var namedSlot = regexp.MustCompile(`\{\{(input|output):([^{}|\n]{1,100})(?:\|(query|path|segment|css))?\}\}`)

// Reference is how a person writes the input in a step or a wording.
func (in Input) Reference() string {
	if in.IsOutput() {
		return "{{output:" + in.Output + "}}"
	}
	return "{{input:" + in.Name + "}}"
}

// NamesSlot reports whether a text has {{input:name}} or {{output:name}}.
func NamesSlot(text string) bool { return namedSlot.MatchString(text) }

func (inputs Inputs) slotNamed(match []string) int {
	if match[1] == "output" {
		return inputs.FindOutput(strings.TrimSpace(match[2]))
	}
	return inputs.Find(match[2])
}

// ToSlots replaces each {{input:name}} and {{output:name}} by its slot. A name that no input has stays as it is.
func (inputs Inputs) ToSlots(text string) string {
	return namedSlot.ReplaceAllStringFunc(text, func(written string) string {
		match := namedSlot.FindStringSubmatch(written)
		if slot := inputs.slotNamed(match); slot >= 0 {
			return slotPlaceholder(slot, match[3])
		}
		return written
	})
}

// ToNames is the reverse of ToSlots. A literal that only looks like a name gets {{brace}}, so that it stays one.
func (inputs Inputs) ToNames(template string) string {
	template = namedSlot.ReplaceAllStringFunc(template, func(literal string) string { return "{{brace}}" + literal[2:] })
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		slots := slotsIn(text)
		if len(slots) == 0 || slots[0] < 0 || slots[0] >= len(inputs) {
			return text
		}
		if encoding := placeholder.FindStringSubmatch(text)[2]; encoding != "" {
			return strings.TrimSuffix(inputs[slots[0]].Reference(), "}}") + "|" + encoding + "}}"
		}
		return inputs[slots[0]].Reference()
	})
}

// targetToSlots is ToSlots for a target that a person has pointed at.
func (inputs Inputs) targetToSlots(target *Target) *Target {
	return target.mapText(partName, func(p part, text string) string {
		if converted := inputs.ToSlots(text); p != partCSS || converted == text {
			return converted
		}
		return bareSlot.ReplaceAllString(inputs.ToSlots(text), "$1|css}}")
	})
}

// withNamed adds a slot for each output that a text names and that has none. It refuses a name of an input that does not exist.
func (inputs Inputs) withNamed(text string) (Inputs, error) {
	for _, match := range namedSlot.FindAllStringSubmatch(text, -1) {
		switch name := strings.TrimSpace(match[2]); {
		case inputs.slotNamed(match) >= 0:
		case match[1] == "input":
			return inputs, fault.Invalid("", "uses %s, and there is no such input; %s", match[0], inputs.Takes())
		default:
			inputs = append(slices.Clip(inputs), OutputSlot(name))
		}
	}
	return inputs, nil
}

// OutputSlot returns the entry of a slot that a read fills.
func OutputSlot(name string) Input {
	return Input{Output: name, Label: labelFromName(name), Type: TextInput, Required: true}
}

// checkOutputs refuses a step that uses what no earlier step has read.
func (s Script) checkOutputs() error {
	var read []string
	unread := func(slots []int) error {
		for _, slot := range slots {
			if slot >= 0 && slot < len(s.Inputs) && s.Inputs[slot].IsOutput() && !slices.Contains(read, s.Inputs[slot].Output) {
				return fault.Invalid("", "uses %s, which no earlier step reads", s.Inputs[slot].Reference())
			}
		}
		return nil
	}
	if err := unread(slotsIn(s.Start)); err != nil {
		return fault.Under("start", err)
	}
	for i, step := range s.Steps {
		if err := unread(step.Slots()); err != nil {
			return fault.Under(fmt.Sprintf("steps[%d]", i), err)
		}
		if step.Action.Has(Outputs) {
			read = append(read, step.As)
		}
	}
	return nil
}
