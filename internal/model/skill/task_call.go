package skill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
)

// Call is a skill with a value for each of its slots, for a run of another task to do.
type Call struct {
	Script Script
	Values []string
	// Given is set for each slot whose value the caller chose. The others have their defaults, or are left out.
	Given []bool
}

// Hosted is a call as part of another task.
type Hosted struct {
	// Task is that other task, with a slot for each of the call's values. Script has that task's slots.
	Task   Task
	Script Script
	// Doubt says why the steps would be wrong for the task with other values. It is empty if nothing says so.
	Doubt string
}

// Hosting gives a call the task's slots, by their values. The slots that the task has keep their numbers.
func (t Task) Hosting(call Call) Hosted {
	hosted := Hosted{Task: t}
	places := make([]int, len(call.Values))
	for slot, in := range call.Script.Inputs {
		places[slot] = hosted.place(in, call.Values[slot], call.Given[slot])
		if twin := slices.Index(places[:slot], places[slot]); twin >= 0 {
			hosted.Doubt = fmt.Sprintf("%s and %s of the skill that the agent ran had the same value, so Rote cannot tell which goes where", call.Script.Inputs.shown(twin), in.Shown())
		}
	}
	hosted.Script = call.Script.renumbered(func(slot int) int {
		if slot < 0 || slot >= len(places) {
			return -1
		}
		return places[slot]
	})
	hosted.Script.Inputs = hosted.Task.Inputs
	return hosted
}

// place returns the task's slot for one input of a called skill, and adds one if there is none.
// An added slot has no name unless it is a switch, since only the agent's last word makes an input of a value.
func (h *Hosted) place(in Input, value string, given bool) int {
	t, inputs := h.Task, h.Task.inputs()
	sameName, sameValue := inputs.Find(in.Name), slices.Index(t.Slots, value)
	added := Input{Required: true, Type: in.Type, Options: in.Options}
	switch {
	case in.IsOutput() && inputs.FindOutput(in.Output) >= 0:
		return inputs.FindOutput(in.Output)
	case in.IsOutput():
		added = in
	case sameName >= 0 && t.Slots[sameName] == value:
		return sameName
	case in.Type == BooleanInput || in.leftOut(value):
		added = in
		added.Required, added.Default, added.Aliases = false, value, nil
		if sameName >= 0 {
			added.Name, added.Label = inputs.freeName(in.Label, len(inputs))
		}
	case given && sameValue >= 0:
		return sameValue
	default:
		h.Doubt = cmp.Or(h.Doubt, t.doubtAbout(in, value, given))
	}
	h.Task = t.Adding(added, value)
	return len(t.Slots)
}

// doubtAbout says why a value that is none of the task's slots might not follow the task, or returns "".
func (t Task) doubtAbout(in Input, value string, given bool) string {
	hasSlot, inWords := Values{Slots: t.Slots}.AppearIn(value), len(placesIn(t.Wording, value, true)) > 0
	switch {
	case value == "":
		return ""
	case !given && (hasSlot || inWords):
		return fmt.Sprintf("the default of %s is in the task too, perhaps by chance", in.Shown())
	case given && !inWords && (hasSlot || in.Type != ChoiceInput): // an option holds for every run with the task's words
		return fmt.Sprintf("the value that the agent gave for %s is not in the task as it stands", in.Shown())
	}
	return ""
}

// IsSwitch reports whether a slot with this value says only how a step goes: it is a boolean, or it is left out.
// No text can spell such a slot out, so a skill with its steps keeps it as an input that may be left out.
func (in Input) IsSwitch(value string) bool {
	return in.Name != "" && !in.Required && (value == "" || in.Type == BooleanInput)
}

var wordWithDigit = regexp.MustCompile(`[\w-]*\d[\w-]*`)

// LikeRecords reports whether two addresses differ, and only in their ids, as the pages of two orders do.
func LikeRecords(a, b string) bool {
	shape := func(address string) string {
		origin, rest := splitOrigin(address)
		return origin + wordWithDigit.ReplaceAllString(rest, "#")
	}
	return a != b && shape(a) == shape(b)
}
