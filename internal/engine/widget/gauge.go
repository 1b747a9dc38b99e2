package widget

import (
	"slices"
	"strconv"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// GaugeKeys returns the keys that ARIA gives a slider or a stepper, the small steps first.
func GaugeKeys() []observed.Move {
	return []observed.Move{
		{Name: "ArrowRight", Leans: 1}, {Name: "PageUp", Leans: 1}, {Name: "ArrowUp", Leans: 1},
		{Name: "ArrowLeft", Leans: -1}, {Name: "PageDown", Leans: -1}, {Name: "ArrowDown", Leans: -1},
	}
}

// IsGaugeKey reports whether a key may move a slider or a stepper.
func IsGaugeKey(key string) bool {
	return key == "Home" || key == "End" || slices.ContainsFunc(GaugeKeys(), func(move observed.Move) bool { return move.Name == key })
}

// Number reads a value for a slider or a stepper. It may have a unit.
func Number(text string) (float64, bool) {
	exact, isNumber := notation.Number(text)
	if !isNumber {
		return 0, false
	}
	number, _ := exact.Float64()
	return number, true
}

// Spell writes a number as a field takes it.
func Spell(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// NumberTemplate returns the slot whose value is a number, or else the number. named is set if the task has it in either way.
func NumberTemplate(number float64, task skill.Task) (template string, named bool) {
	for slot, value := range task.Slots {
		if given, isNumber := Number(value); isNumber && Same(given, number) {
			return skill.SlotTemplate(slot), true
		}
	}
	return Spell(number), skill.ContainsWhole(skill.LiteralPart(task.Wording), Spell(number))
}
