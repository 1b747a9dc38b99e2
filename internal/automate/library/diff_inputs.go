package library

import (
	"fmt"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

// successor returns the place of what an input has become among later ones, or -1 if it is gone.
func successor(former skill.Input, later skill.Inputs) int {
	if former.IsOutput() {
		return later.FindOutput(former.Output)
	}
	return later.Find(former.Name)
}

// withLaterLabels returns inputs as they are labelled later, so that a new label is one change and not one for each step.
func withLaterLabels(inputs, later skill.Inputs) skill.Inputs {
	inputs = slices.Clone(inputs)
	for i, in := range inputs {
		if at := successor(in, later); at >= 0 {
			inputs[i].Label = later[at].Label
		}
	}
	return inputs
}

// inputChanges has lines only for the inputs that were removed, changed or added.
func inputChanges(before, after skill.Inputs) (lines []DiffLine) {
	kept := map[int]bool{}
	for _, former := range before {
		at := successor(former, after)
		kept[at] = true
		switch {
		case former.IsOutput():
		case at < 0:
			lines = append(lines, DiffLine{Removed, inputLine(former)})
		case inputLine(former) != inputLine(after[at]):
			lines = append(lines, DiffLine{Removed, inputLine(former)}, DiffLine{Added, inputLine(after[at])})
		}
	}
	for i, in := range after {
		if !kept[i] && !in.IsOutput() {
			lines = append(lines, DiffLine{Added, inputLine(in)})
		}
	}
	return lines
}

// inputLine says all that a builder can decide about an input.
func inputLine(in skill.Input) string {
	const longest = 300
	facts := []string{string(in.Type)}
	add := func(when bool, format string, args ...any) {
		if when {
			facts = append(facts, fmt.Sprintf(format, args...))
		}
	}
	add(!in.Required, "optional")
	add(in.Default != "", "by default “%s”", clip.Runes(in.Default, longest))
	add(len(in.Options) > 0, "with the options “%s”", clip.Runes(strings.Join(in.Options, "”, “"), longest))
	add(in.Shape != "", "of the shape %s", in.Shape)
	add(in.Binding, "binding")
	add(in.Example != "", "for example “%s”", clip.Runes(in.Example, longest))
	add(in.Description != "", "described as “%s”", clip.Runes(in.Description, longest))
	add(in.Chance != "", "perhaps inside a longer text by chance")
	return fmt.Sprintf("Input %s, named %s: %s", in.Shown(), in.Name, strings.Join(facts, ", "))
}
