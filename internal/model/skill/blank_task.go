package skill

// For returns a Blanker for a task whose slots have been filled or added to. It knows the same secrets, and which slots were typed.
func (b *Blanker) For(task Task) *Blanker {
	c := *b
	c.slots, c.inputs, c.typed = task.Slots, task.Inputs, make([]bool, len(task.Slots))
	copy(c.typed, b.typed)
	c.inputs = task.Inputs
	return &c
}
