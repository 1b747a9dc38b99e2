package skill

import (
	"slices"
	"strings"
)

// Wording is one way to ask for a skill.
type Wording struct {
	// Text has a Blank for each value.
	Text string
	// Slots has the slot that each blank stands for. It is nil if they are the first slots, in order.
	Slots []int
}

// NewWording returns a wording whose blanks stand for these slots.
func NewWording(text string, slots []int) Wording {
	if slices.Equal(slots, inOrder(len(slots))) {
		slots = nil
	}
	return Wording{Text: text, Slots: slots}
}

func inOrder(n int) []int {
	slots := make([]int, n)
	for i := range slots {
		slots[i] = i
	}
	return slots
}

func countBlanks(text string) (n int) {
	for _, span := range splitQuotes(text) {
		if span.isSlot() {
			n++
		}
	}
	return n
}

// BlankSlots returns the slot of each blank.
func (w Wording) BlankSlots() []int {
	if w.Slots == nil {
		return inOrder(countBlanks(w.Text))
	}
	return w.Slots
}

// Signature is the key under which the wording is found.
func (w Wording) Signature() string { return signature(splitQuotes(w.Text)) }

// spelled returns the text with something else in place of each blank.
func (w Wording) spelled(blank func(slot int) string) string {
	var text strings.Builder
	slots := w.BlankSlots()
	for _, span := range splitQuotes(w.Text) {
		if !span.isSlot() || len(slots) == 0 {
			text.WriteString(span.raw)
			continue
		}
		text.WriteString(blank(slots[0]))
		slots = slots[1:]
	}
	return text.String()
}

// Title is the wording as people read it: Send ‹Sum› to ‹Payee›.
func (w Wording) Title(inputs Inputs) string { return w.spelled(inputs.shown) }

// Named is the wording as people write it: Send {{input:sum}} to {{input:payee}}.
func (w Wording) Named(inputs Inputs) string {
	return w.spelled(func(slot int) string { return inputs.ToNames(slotPlaceholder(slot, "")) })
}

// Public is the wording as the API and a file have it. Bare blanks always stand for the inputs in the order of their numbers.
func (w Wording) Public(inputs Inputs) string {
	if w.Slots == nil {
		return w.Text
	}
	return w.Named(inputs)
}

// Stored is the wording as one text. Read as a task, it has the wording's signature.
func (w Wording) Stored() string {
	if w.Slots == nil {
		return w.Text
	}
	return w.spelled(func(slot int) string { return `"` + slotPlaceholder(slot, "") + `"` })
}

// StoredWording is the reverse of Stored.
func StoredWording(stored string) Wording {
	if !strings.Contains(stored, `"{{slot:`) {
		return Wording{Text: stored}
	}
	var slots []int
	spans := splitQuotes(stored)
	for _, span := range spans {
		if span.isSlot() {
			slots = append(slots, slotsIn(span.inner)...)
		}
	}
	return NewWording(wording(spans), slots)
}

// Renumbered returns the wording after its skill's slots have moved. It reports false if one of its own is gone.
func (w Wording) Renumbered(to func(slot int) int) (Wording, bool) {
	slots := slices.Clone(w.BlankSlots())
	for i, slot := range slots {
		slots[i] = to(slot)
	}
	return NewWording(w.Text, slots), !slices.Contains(slots, -1)
}

// Task returns the wording as a task that has no values.
func (w Wording) Task(inputs Inputs) Task {
	return Task{Wording: w.Text, Signature: w.Signature(), Slots: make([]string, len(inputs)), Inputs: inputs, Blanks: w.Slots}
}
