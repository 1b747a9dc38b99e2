package origin

import (
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// SpellsOut reports whether a read's target finds its element by the very value that it is to read.
func SpellsOut(target *skill.Target, value string) bool {
	texts := []string{target.Name}
	if target.Mark != nil && !slices.Contains([]string{"tag", "class", "place"}, target.Mark.By) {
		texts = append(texts, target.Mark.Value)
	}
	for _, scope := range target.Within {
		if scope.Kind != skill.OnPage {
			texts = append(texts, scope.Name)
		}
		for _, key := range scope.Keys {
			texts = append(texts, key.Text)
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return says(skill.LiteralPart(text), value) })
}

// FindsByPlace reports whether a read's target would find what stands in a value's place another day.
// One that spells out the value, or a row that the task does not name, would find the taught record.
func FindsByPlace(task string, target *skill.Target, value string) bool {
	isRecords := func(key skill.Key) bool {
		isLabel := target.Mark != nil && strings.TrimRight(key.Text, ": ") == target.Mark.Value
		return !skill.HasSlot(key.Text) && !says(task, key.Text) && !isLabel
	}
	inTaughtRow := slices.ContainsFunc(target.Within, func(scope skill.Scope) bool { return slices.ContainsFunc(scope.Keys, isRecords) })
	return !inTaughtRow && !SpellsOut(target, value)
}
