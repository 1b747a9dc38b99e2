package skill

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
)

var (
	countInName = regexp.MustCompile(`\s*[(\[]\d+\+?[)\]]`)
	slotNumber  = regexp.MustCompile(`\{\{slot:\d+`)
)

// Essences returns what makes each step the step that it is, without effects, hints, counts and distances.
// Two scripts are the same if their essences are.
func Essences(steps []Step) []string {
	essences := make([]string, 0, len(steps))
	for _, step := range steps {
		if step.Effect != nil && step.Effect.Popup {
			continue
		}
		step.Effect, step.Corrected, step.Lent = nil, nil, nil
		step.Target, step.To = step.Target.essence(), step.To.essence()
		if step.ClicksPlainly() {
			step.Count, step.Button = 0, ""
		}
		switch step.Action {
		case Check:
			step.Checked = new(step.WantsChecked())
		case Scroll:
			step.Direction, step.Amount = cmp.Or(step.Direction, "down"), 0
		case Press:
			if chord, err := ParseKey(step.Key); err == nil {
				step.Key = fmt.Sprint(chord)
			}
		}
		encoded, _ := json.Marshal(step) // a step holds only strings, numbers and lists of them
		essences = append(essences, string(encoded))
	}
	return essences
}

// SameStep reports whether two steps have the same essence.
func SameStep(a, b Step) bool {
	a.Effect, b.Effect = nil, nil // a step that closes a popup would have no essence
	return slices.Equal(Essences([]Step{a}), Essences([]Step{b}))
}

// SameTarget reports whether two steps work on the same element, whatever its hints.
func SameTarget(a, b Step) bool { return SameStep(Step{Target: a.Target}, Step{Target: b.Target}) }

// Shapes is Essences without the slots' numbers, for comparing the steps of different tasks.
func Shapes(steps []Step) []string {
	shapes := Essences(steps)
	for i := range shapes {
		shapes[i] = slotNumber.ReplaceAllString(shapes[i], "{{slot")
	}
	return shapes
}

func (t *Target) essence() *Target {
	if t == nil {
		return nil
	}
	c := *t
	c.Name, c.Hints, c.Frame = countInName.ReplaceAllString(t.Name, ""), nil, t.Frame.essence()
	c.Tied = false
	c.Within = slices.Clone(t.Within)
	for i, scope := range c.Within {
		c.Within[i].Keys = nil
		for _, key := range scope.Keys {
			c.Within[i].Keys = append(c.Within[i].Keys, Key{Text: key.Text, Column: key.Column})
		}
	}
	return &c
}
