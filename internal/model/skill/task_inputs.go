package skill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// NamedValue is a value under any name of its input, or under that input's number.
type NamedValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Asked returns the task's wording.
func (t Task) Asked() Wording { return Wording{Text: t.Wording, Slots: t.Blanks} }

// inputs returns an entry for each slot, also for those of which nothing is known.
func (t Task) inputs() Inputs {
	inputs := slices.Clone(t.Inputs)
	for len(inputs) < len(t.Slots) {
		inputs = append(inputs, Input{Required: true})
	}
	return inputs
}

// LeftOut reports whether a slot is an optional input that has no value.
func (t Task) LeftOut(slot int) bool {
	return slot >= 0 && slot < len(t.Inputs) && t.Inputs[slot].leftOut(t.Slots[slot])
}

// Adding returns the task with one more slot, which is not in its words.
func (t Task) Adding(in Input, value string) Task {
	t.Inputs, t.Slots = append(t.inputs(), in), append(slices.Clone(t.Slots), value)
	return t
}

// Naming returns the task with a name for a value. The value may be quoted in it, stand there without quotes, or not be in it.
// The slots so far keep their numbers. Its fault names no field.
func (t Task) Naming(name, value string) (Task, error) {
	in := Input{Name: InputName(name), Required: true}
	if err := cmp.Or(CheckInputName(in.Name), CheckText(value)); err != nil {
		return t, err
	}
	if slot := slices.IndexFunc(t.Inputs, func(other Input) bool { return other.Name == in.Name }); slot >= 0 {
		if t.Slots[slot] != value {
			return t, fault.Invalid("", "is given twice")
		}
		return t, nil
	}
	inputs := t.inputs()
	for slot, quoted := range t.Slots {
		if quoted == value && inputs[slot].Name == "" && !inputs[slot].IsOutput() {
			inputs[slot].Name, t.Inputs = in.Name, inputs
			return t, nil
		}
	}
	return t.Adding(in, value).blanking(len(t.Slots))
}

// blanking puts a blank where the task's words spell out a slot's value, if they do.
func (t Task) blanking(slot int) (Task, error) {
	value := t.Slots[slot]
	places := placesIn(t.Wording, value, false)
	if len(places) == 0 {
		places = placesIn(t.Wording, value, true)
	}
	if len(places) == 0 || value == "true" || value == "false" {
		return t, nil
	}
	before, after := t.Wording[:places[0][0]], t.Wording[places[0][1]:]
	slots := slices.Insert(slices.Clone(t.Asked().BlankSlots()), countBlanks(before), slot)
	asked := NewWording(before+Blank+after, slots)
	if len(places) > 1 || countBlanks(asked.Text) != len(slots) {
		return t, fault.Invalid("", "has no one place in the task; write %s where it is meant", t.Inputs[slot].Reference())
	}
	t.Wording, t.Blanks, t.Signature = asked.Text, asked.Slots, asked.Signature()
	return t, nil
}

// placesIn finds where a wording spells out a value as a whole, other than inside an address or a secret's name.
func placesIn(wording, value string, anyCase bool) (places [][2]int) {
	if value = strings.TrimSpace(value); value == "" || len(value) > len(wording) {
		return nil
	}
	pattern := regexp.QuoteMeta(value)
	if anyCase {
		pattern = `(?i)` + pattern
	}
	spelled, from := regexp.MustCompile(pattern), 0
	for _, span := range splitQuotes(wording) {
		switch {
		case !span.quoted:
			text := keptVerbatim.ReplaceAllStringFunc(span.raw, func(kept string) string { return strings.Repeat("\x00", len(kept)) })
			for _, at := range spelled.FindAllStringIndex(text, -1) {
				if !continues(text[:at[0]], text[at[0]:]) && !continues(text[:at[1]], text[at[1]:]) {
					places = append(places, [2]int{from + at[0], from + at[1]})
				}
			}
		case !span.isSlot() && strings.TrimSpace(span.inner) == value && !IsReference(value): // too long to be a slot by its quotes alone
			places = append(places, [2]int{from, from + len(span.raw)})
		}
		from += len(span.raw)
	}
	return places
}

// WithValues returns a task that was just parsed with the values that came with it by name.
// Its slots are then those of its blanks, in order, and after them the others.
func (t Task) WithValues(named []NamedValue) (_ Task, err error) {
	if len(named) > MaxInputs {
		return t, fault.Invalid("inputs", "has more than %d entries", MaxInputs)
	}
	if t, err = t.withReferencesFilled(named); err != nil {
		return t, err
	}
	// The longest comes first, so that York is not found inside New York.
	named = slices.SortedStableFunc(slices.Values(named), func(a, b NamedValue) int { return len(b.Value) - len(a.Value) })
	asTyped := t
	for _, one := range named {
		before := len(t.Slots)
		if t, err = t.Naming(one.Name, one.Value); err != nil {
			return t, fault.Under(fmt.Sprintf("inputs.%.80s", one.Name), err)
		}
		asTyped.Slots, asTyped.Inputs = t.Slots, t.Inputs
		if len(t.Slots) > before && t.Signature != asTyped.Signature {
			t.AsTyped = &asTyped
		}
	}
	return t.inOrderOfBlanks(), nil
}

// withReferencesFilled gives each {{input:name}} of the task its value.
func (t Task) withReferencesFilled(named []NamedValue) (Task, error) {
	t.Slots = slices.Clone(t.Slots)
	for slot, in := range t.Inputs {
		at := slices.IndexFunc(named, func(one NamedValue) bool { return InputName(one.Name) == in.Name })
		switch {
		case in.Name == "":
		case t.Inputs.Find(in.Name) != slot:
			return t, fault.Invalid("task", "has %s twice", in.Reference())
		case at < 0:
			return t, fault.Invalid("inputs."+in.Name, "is missing, and the task has %s", in.Reference())
		default:
			t.Slots[slot] = named[at].Value
		}
	}
	return t, nil
}

func (t Task) inOrderOfBlanks() Task {
	if t.Inputs == nil {
		return t
	}
	order := slices.Clone(t.Asked().BlankSlots())
	inWords := len(order)
	for slot := range t.Slots {
		if !slices.Contains(order, slot) {
			order = append(order, slot)
		}
	}
	slices.SortFunc(order[inWords:], func(a, b int) int { return cmp.Compare(t.Inputs[a].Name, t.Inputs[b].Name) })
	return t.reordered(order)
}

// reordered returns the task with slot order[i] as its slot i.
func (t Task) reordered(order []int) Task {
	old, inputs := t, t.inputs()
	to := func(slot int) int { return slices.Index(order, slot) }
	asked, _ := t.Asked().Renumbered(to)
	t.Slots, t.Inputs, t.Blanks, t.Meant = nil, nil, asked.Slots, nil
	for _, slot := range order {
		t.Slots, t.Inputs = append(t.Slots, old.Slots[slot]), append(t.Inputs, inputs[slot])
		if slices.Contains(old.Meant, slot) {
			t.Meant = append(t.Meant, to(slot))
		}
	}
	return t
}

// WithSteps returns the task of a demonstration, with a slot for each output that its steps type.
// It refuses a step that names an input or an output which does not exist.
func (t Task) WithSteps(steps []Step) (Task, error) {
	inputs, named := t.inputs(), make([]Step, len(steps))
	for i, step := range steps {
		var problem error
		named[i] = step.mapText(func(_ part, text string) string {
			if slices.Contains(t.Slots, text) { // a value is only ever text
				return ""
			}
			var err error
			inputs, err = inputs.withNamed(text)
			problem = cmp.Or(problem, err)
			return inputs.ToSlots(Literal(text))
		})
		if problem == nil {
			t, problem = t.withBoolean(step)
		}
		if problem != nil {
			return t, fault.Under(fmt.Sprintf("steps[%d]", i), problem)
		}
	}
	for _, in := range inputs[len(t.Slots):] {
		t = t.Adding(in, "")
	}
	for slot, value := range t.Slots {
		spellsOut := func(step Step) bool { return ContainsWhole(LiteralPart(step.Value), value) }
		if len(Script{Steps: named}.ChanceSteps(slot)) > 0 && !slices.ContainsFunc(named, spellsOut) {
			t.Meant = append(slices.Clip(t.Meant), slot)
		}
	}
	return t, Script{Steps: named, Inputs: inputs}.checkOutputs()
}
