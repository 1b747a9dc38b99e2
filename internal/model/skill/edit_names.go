package skill

import (
	"cmp"
	"slices"
)

// withSlots returns the edit with a slot for each input or output that it names, and the inputs with any slot that this needs.
// A text that the old step has already stays as it is, even if it looks like a name.
func (e StepEdit) withSlots(inputs Inputs, old Step) (StepEdit, Inputs, error) {
	unchanged := map[string]string{}
	old.eachText(func(_ part, template string) {
		unchanged[template], unchanged[inputs.ToNames(template)] = template, template
	})
	var problem error
	toSlots := func(text string) string {
		if template, known := unchanged[text]; known {
			return template
		}
		var err error
		inputs, err = inputs.withNamed(text)
		problem = cmp.Or(problem, err)
		return inputs.ToSlots(text)
	}
	for _, text := range []**string{&e.Name, &e.ToName, &e.URL, &e.Value, &e.Text, &e.File} {
		if *text != nil {
			*text = new(toSlots(**text))
		}
	}
	e.Around = slices.Clone(e.Around)
	for i, text := range e.Around {
		e.Around[i] = toSlots(text)
	}
	Step{Target: e.Target, To: e.To}.eachText(func(_ part, text string) { toSlots(text) })
	e.Target, e.To = inputs.targetToSlots(e.Target), inputs.targetToSlots(e.To)
	return e, inputs, problem
}
