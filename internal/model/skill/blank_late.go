package skill

import (
	"slices"
	"strconv"
	"strings"
)

// Respelling turns the templates of one run into those of the same run with other slots, for values that are named after their steps.
type Respelling struct {
	// Had are the values of the templates' slots.
	Had []string
	// To has the slot that each of those becomes. One with -1 is spelled out.
	To []int
	// New has, in its slot, each value that the templates may still spell out. The other slots are empty.
	New []string
}

func (r Respelling) slot(old int) int {
	if old < 0 || old >= len(r.To) {
		return -1
	}
	return r.To[old]
}

// moved renumbers a template's slots. Those that are gone get their values, in some spelling.
func (r Respelling) moved(template string, spell func(value, encoding string) string) string {
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		match := placeholder.FindStringSubmatch(text)
		n, err := strconv.Atoi(match[1])
		switch {
		case err != nil || n < 1 || n > len(r.Had):
			return text
		case r.slot(n-1) >= 0:
			return slotPlaceholder(r.slot(n-1), match[2])
		}
		return spell(r.Had[n-1], match[2])
	})
}

func asLiteral(value, encoding string) string { return Inert(encode(value, encoding)) }

// Step respells a step. Its effect is only reworded, so whoever can should learn that again.
func (r Respelling) Step(step Step) Step {
	step = step.mapText(func(_ part, template string) string { return r.moved(template, asLiteral) })
	b := NewBlanker(r.New)
	step.URL, step.Value, step.Text = b.addressTemplate(step.URL), b.Text(step.Value), b.Text(step.Text)
	step.File, step.Part = b.Text(step.File), b.Text(step.Part)
	step.Target = withoutSpareClaims(b.targetTemplate(step, true))
	step.To = withoutSpareClaims(b.targetTemplate(Step{Action: step.Action, Target: step.To}, true))
	step.Effect = r.effect(step.Effect)
	return step
}

// withoutSpareClaims drops what a target says only for the sake of a slot that it no longer has.
func withoutSpareClaims(target *Target) *Target {
	target = withoutMentions(target, func(mention Scope) bool { return !HasSlot(mention.Name) })
	if target != nil && len(target.SlotTexts()) == 0 {
		target.Tied = false
	}
	return target
}

func (r Respelling) effect(e *Effect) *Effect {
	if e == nil {
		return nil
	}
	e = e.mapPhrases(func(phrase string) string {
		for old, value := range r.Had {
			if r.slot(old) < 0 {
				phrase = strings.ReplaceAll(phrase, slotPlaceholder(old, ""), Loose(Inert(value)))
			}
		}
		return phrase
	}).renumbered(r.slot)
	for slot, value := range r.New {
		if value != "" {
			e = e.replacing(value, slotPlaceholder(slot, ""), "")
		}
	}
	return e
}

// SpellsOut lists the slots of a step that are gone, so that it has their values as literals.
func (r Respelling) SpellsOut(step Step) []int {
	return slices.DeleteFunc(step.Slots(), func(old int) bool { return r.slot(old) >= 0 })
}
