package skill

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// longestByChance is the length up to which a value may stand in a longer text by chance, as 30 does in "net 30 days".
const longestByChance = 3

// ChanceSteps lists the steps that type a slot among other words.
func (s Script) ChanceSteps(slot int) (steps []int) {
	for i, step := range s.Steps {
		if step.Action.Has(Types) && slices.Contains(slotsIn(step.Value), slot) && strings.ContainsFunc(LiteralPart(step.Value), isWordSign) {
			steps = append(steps, i)
		}
	}
	return steps
}

func isWordSign(r rune) bool { return joinsWord(r) || unspaced(r) }

// mayBeChance reports whether a short value has a field of its own, and also stands inside a longer typed text.
func (s Script) mayBeChance(slot int, value string) bool {
	hasOwnField := slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Value == slotPlaceholder(slot, "") })
	isShort := value != "" && utf8.RuneCountInString(value) <= longestByChance
	return isShort && hasOwnField && !s.isPassword(slot) && len(s.ChanceSteps(slot)) > 0
}

// TaughtWith notes the Chance of each input, given the values with which the script was taught.
func (s Script) TaughtWith(values []string) Script {
	s.Inputs = slices.Clone(s.Inputs)
	for slot, value := range values {
		if len(values) == len(s.Inputs) && s.mayBeChance(slot, value) {
			s.Inputs[slot].Chance = value
		}
	}
	return s
}

// withChanceFixed has the longer texts keep the taught value, whatever a run's is.
func (s Script) withChanceFixed(slot int) (Script, error) {
	edits := Unchanged(s)
	for _, i := range s.ChanceSteps(slot) {
		edits[i].Value = new(strings.ReplaceAll(s.Steps[i].Value, slotPlaceholder(slot, ""), Inert(s.Inputs[slot].Chance)))
	}
	edited, err := Edit(s, edits)
	return edited.Script, err
}

// answeredAs settles a slot's Chance in the way that an earlier script has, if that types the same longer texts.
func (s Script) answeredAs(earlier Script, slot int) Script {
	typesSame := func(answered Script) bool {
		return !slices.ContainsFunc(s.ChanceSteps(slot), func(i int) bool {
			return !slices.ContainsFunc(earlier.Steps, func(step Step) bool { return step.Value == answered.Steps[i].Value })
		})
	}
	switch fixed, err := s.withChanceFixed(slot); {
	case typesSame(s):
	case err == nil && typesSame(fixed):
		s = fixed
	default:
		return s
	}
	s.Inputs[slot].Chance = ""
	return s
}
