package origin

import (
	"slices"
	"strings"

	"rote/internal/model/notation"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Tie says how an agent's steps would still do the taught thing for other values. It completes "No skill was made, because …",
// and is empty if nothing speaks against them. The task's slots from named on are those that the agent named.
func Tie(task skill.Task, named int, script skill.Script) say.Text {
	isInput := func(slot int) bool { return slot >= len(task.Inputs) || !task.Inputs[slot].IsOutput() }
	used := skill.Step{URL: script.Start}.Slots()
	looking := false // a step has used an input, and nothing has come of it yet
	for i, step := range script.Steps {
		if step.Action.Has(skill.TakesAddress) && len(task.Slots) > 0 && namesRecord(task, script.Start, step, looking) {
			return say.Textf("step %d goes to an address that may be the taught record's, whatever the values", i+1)
		}
		for slot := named; slot < len(task.Slots); slot++ {
			if !isInput(slot) {
				continue
			}
			v := namedValue{text: task.Slots[slot], slot: slot, wording: task.Wording, used: slices.Contains(used, slot)}
			if how := v.tie(script.Steps, i); how != "" {
				return say.Textf("step %d %s “%s”, and would do the same for another value", i+1, how, task.Inputs[slot].Name)
			}
		}
		used = append(used, step.Slots()...)
		looking = (looking || slices.ContainsFunc(step.Slots(), isInput)) && !step.Effect.Wrote() && !step.Action.Has(skill.Outputs)
	}
	return say.Text{}
}

// namesRecord reports whether a step's address may be where the agent saw that the values lead.
func namesRecord(task skill.Task, start string, step skill.Step, looking bool) bool {
	if looking && !skill.HasSlot(step.URL) {
		return true
	}
	return slices.ContainsFunc(piecesOf(step.URL), func(p piece) bool {
		return p.mayBeID() && !says(task.Wording, p.text) && !slices.Contains(piecesOf(start), p)
	})
}

// namedValue is a value that the agent has named.
type namedValue struct {
	text, wording string
	slot          int
	// used is set if the start address or an earlier step has used it.
	used bool
}

// tie says how one of the steps depends on the value other than by its slot, or returns "".
func (v namedValue) tie(steps []skill.Step, i int) say.Own {
	step := steps[i]
	switch {
	case v.sharesWord(step.Value):
		return "enters a part or another spelling of"
	case slices.ContainsFunc(AddressPieces(step.URL), v.isSpelledIn):
		return "goes to an address that is made from"
	case v.tiesTarget(step, step.Target), v.tiesTarget(step, step.To):
		return "finds its element by a part or another spelling of"
	case i > 0 && isPress(step) && skill.SameStep(step, steps[i-1]) && v.mayBeCounted(steps):
		return "repeats a press that may count towards"
	}
	return ""
}

// sharesWord reports whether a template's literal text has a word of the value that the rest of the task lacks,
// or is the value's date or number in another spelling.
func (v namedValue) sharesWord(template string) bool {
	literal := strings.TrimSpace(skill.LiteralPart(template))
	return v.isRespelledIn(literal) || slices.ContainsFunc(wordsOf(literal), func(w word) bool {
		return !w.joins() && says(v.text, w.text) && !says(v.wording, w.text)
	})
}

func (v namedValue) isRespelledIn(text string) bool {
	_, isNumber := notation.Number(v.text)
	return (isNumber || isDate(v.text)) && respells(v.text, text) && !respells(v.wording, text)
}

// isSpelledIn reports whether a template's literal text has the value, however it has been tidied.
func (v namedValue) isSpelledIn(template string) bool {
	return skill.Telling(v.text) && strings.Contains("-"+notation.Slug(skill.LiteralPart(template))+"-", "-"+notation.Slug(v.text)+"-")
}

func (v namedValue) tiesTarget(step skill.Step, target *skill.Target) bool {
	if target == nil {
		return false
	}
	// A source's own name for the element, such as its address, is not filled in, so it finds the taught one or none.
	if target.Mark != nil && v.isSpelledIn(target.Mark.Value) && (v.used || !step.Action.Has(skill.SetsField)) {
		return true
	}
	if slices.Contains(skill.Step{Target: withoutPage(target)}.Slots(), v.slot) {
		return false
	}
	for _, scope := range target.Within {
		if slices.ContainsFunc(scope.Keys, func(key skill.Key) bool { return v.sharesWord(key.Text) }) {
			return true
		}
	}
	return v.used && namesRecords(target) && (v.isSpelledIn(target.Name) || v.isRespelledIn(skill.LiteralPart(target.Name)) || v.hasAllWordsOf(target.Name))
}

func (v namedValue) hasAllWordsOf(template string) bool {
	words := wordsOf(skill.LiteralPart(template))
	return v.sharesWord(template) && !slices.ContainsFunc(words, func(w word) bool { return !says(v.text, w.text) })
}

func withoutPage(target *skill.Target) *skill.Target {
	c := *target
	c.Within = slices.DeleteFunc(slices.Clone(c.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
	return &c
}

// namesRecords reports whether a target's name may be a record's. That of a button or a field says what it is for.
func namesRecords(target *skill.Target) bool {
	return !slices.Contains([]string{"button", "textbox", "searchbox", "combobox", "spinbutton", "slider", "file"}, target.Role)
}

func isPress(step skill.Step) bool { return step.Action.Has(skill.Clicks | skill.UsesFocus) }

// mayBeCounted reports whether the value is a number or a date that no step enters, so that presses may be what sets it.
func (v namedValue) mayBeCounted(steps []skill.Step) bool {
	alone := skill.SlotTemplate(v.slot)
	isEntered := slices.ContainsFunc(steps, func(step skill.Step) bool {
		return step.Value == alone || step.Target != nil && step.Target.Role == skill.RoleDay && step.Target.Name == alone
	})
	_, isNumber := notation.Number(v.text)
	return !v.used && !isEntered && (isNumber || isDate(v.text))
}
