package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// CheckValue says why a value cannot fill a slot. Its fault names no field; see fault.Under.
func (s Script) CheckValue(slot int, value string) error {
	if err := s.Inputs[slot].Check(value); err != nil {
		return err
	}
	return cmp.Or(s.checkInSteps(slot, value), s.checkPlace(slot, value, partURL, s.Start, false))
}

func (s Script) checkInSteps(slot int, value string) (problem error) {
	if slot < len(s.Inputs) && s.Inputs[slot].leftOut(value) {
		return s.CheckOptional(slot)
	}
	for _, step := range s.Steps {
		step.eachText(func(p part, template string) {
			problem = cmp.Or(problem, s.checkPlace(slot, value, p, template, p == partValue && step.Action.Has(Types)))
		})
	}
	return problem
}

// checkPlace is CheckValue for one template, which need not hold the slot.
func (s Script) checkPlace(slot int, value string, p part, template string, typed bool) error {
	if !slices.Contains(slotsIn(template), slot) {
		return nil
	}
	leftOut := slot < len(s.Inputs) && s.Inputs[slot].leftOut(value) && template != s.Start
	switch {
	case strings.TrimSpace(value) == "" && !typed && !leftOut:
		return fault.Invalid("", "is empty, and the skill needs it to find something")
	case (p == partName || p == partContext) && HasGap(value):
		return fault.Invalid("", "holds a sign such as %s, which stands for any text where Rote looks for an element", AnyName)
	case p == partURL && slices.ContainsFunc(strings.Split(value, "/"), func(s string) bool { return s == "." || s == ".." }):
		return fault.Invalid("", "would lead to another part of the site")
	}
	return nil
}

func (in Input) leftOut(value string) bool { return in.Name != "" && !in.Required && value == "" }

// CheckValues reports why a script cannot run with a value for each of its slots, from a run's own start address if it has one.
func (s Script) CheckValues(values []string, ownStart string) error {
	inSteps := Script{Steps: s.Steps}.slots()
	for _, slot := range slices.Compact(slices.Sorted(slices.Values(s.slots()))) {
		if slot < 0 || slot >= len(values) {
			return fmt.Errorf("the task has no value for %s", s.Inputs.shown(slot))
		}
		if slot < len(s.Inputs) && s.Inputs[slot].IsOutput() {
			continue
		}
		err := cmp.Or(s.checkChance(slot, values[slot]), s.checkInSteps(slot, values[slot]))
		switch {
		case ownStart == "":
			err = cmp.Or(err, s.checkPlace(slot, values[slot], partURL, s.Start, false))
		case !slices.Contains(inSteps, slot) && !addressHolds(ownStart, values, slot):
			return fmt.Errorf("only the start address uses %s, and this run's address does not hold it", s.Inputs.shown(slot))
		}
		if err != nil {
			return fmt.Errorf("%s %w", s.Inputs.shown(slot), err)
		}
	}
	return nil
}

func addressHolds(address string, values []string, slot int) bool {
	return slices.ContainsFunc(slotsIn(NewBlanker(values).URL(address)), func(other int) bool { return values[other] == values[slot] })
}

func (s Script) checkChance(slot int, value string) error {
	if slot >= len(s.Inputs) || s.Inputs[slot].Chance == "" || s.Inputs[slot].Chance == value || len(s.ChanceSteps(slot)) == 0 {
		return nil
	}
	return fault.Invalid("", "also stood inside the text of step %d when it was taught, perhaps by chance. "+
		"It takes no other value until a builder has said, on the skill's page, whether that is meant", s.ChanceSteps(slot)[0]+1)
}
