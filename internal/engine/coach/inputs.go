package coach

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// decisions are what a person has said of the inputs, by slot. A proposed name may change with the next step, and a slot never does.
type decisions map[int]skill.InputEdit

// applyTo returns a draft with its inputs as the person wants them.
func (d decisions) applyTo(draft skill.Draft) (_ skill.Draft, err error) {
	if len(d) == 0 {
		return draft, nil
	}
	var edits []skill.InputEdit
	for slot, in := range draft.Inputs {
		edit, decided := d[slot]
		if !decided {
			continue
		}
		edit.From = in.Name
		if in.Chance == "" { // the longer text has been removed or typed anew
			edit.Chance = ""
		}
		if edit.Name != nil && slices.Contains(draft.Inputs.Names(), *edit.Name) { // it has that name by now, or another input has
			edit.Name = nil
		}
		edits = append(edits, edit)
	}
	draft.Script, err = draft.EditInputs(edits)
	return draft, err
}

// Decided returns a task and its draft with the labels, types and answers that people have given the inputs.
func (c *Coach) Decided(task skill.Task, draft skill.Draft) (skill.Task, skill.Draft, error) {
	draft, err := c.decisions.applyTo(draft)
	if err != nil {
		return task, draft, err
	}
	for slot, edit := range c.decisions {
		if edit.Name != nil {
			task = task.Renaming(slot, draft.Inputs[slot].Name)
		}
	}
	return task, draft, nil
}

// proposed returns the draft that saving would make, before any decisions. While the steps are not worth a skill, it has only the inputs.
func (c *Coach) proposed() skill.Draft {
	draft, err := c.options.Draft(c.session.Route())
	if err != nil {
		return skill.Draft{Script: skill.Script{Inputs: c.session.Task().ProposedInputs()}}
	}
	return draft
}

// script returns what saving would store.
func (c *Coach) script() skill.Script {
	proposed := c.proposed()
	if decided, err := c.decisions.applyTo(proposed); err == nil {
		return decided.Script
	}
	return proposed.Script
}

// sceneInputs says where each input would go.
func (c *Coach) sceneInputs() (inputs []run.SceneInput) {
	script, values, mask := c.script(), c.session.Task().Slots, c.options.Masker.Mask
	for slot, in := range script.Inputs {
		if in.IsOutput() || slot >= len(values) {
			continue
		}
		inputs = append(inputs, run.SceneInput{
			Number: slot + 1, Name: mask(in.Name), Label: mask(in.Label), Type: in.Type, Value: clip.Runes(mask(values[slot]), maxLineText),
			Uses: masked(script.Uses(slot), mask), Question: mask(script.ChanceQuestion(slot)),
		})
	}
	return inputs
}

// offers lists the inputs, and the outputs so far that are one text.
func (c *Coach) offers() (offers []run.Offer) {
	task, mask := c.session.Task(), c.options.Masker.Mask
	offer := func(in skill.Input, value string) {
		offers = append(offers, run.Offer{Label: mask(in.Label), Text: mask(in.Reference()), Value: clip.Runes(mask(value), maxLineText)})
	}
	for slot, in := range c.script().Inputs {
		if !in.IsOutput() && slot < len(task.Slots) {
			offer(in, task.Slots[slot])
		}
	}
	outputs := c.session.Result().Outputs
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		if text := outputs[name].Text; strings.TrimSpace(text) != "" {
			offer(skill.OutputSlot(name), text)
		}
	}
	return offers
}

// nameValue makes a value an input, under the label that the person gave it.
func (c *Coach) nameValue(move run.Move) error {
	label, value := strings.TrimSpace(move.Name), strings.TrimSpace(move.Value)
	name := skill.InputName(label)
	switch {
	case value == "":
		return fault.Invalid("", "Give the value that the input has this time.")
	case skill.CheckInputName(name) != nil:
		return fault.Under("label", skill.CheckInputName(name))
	case slices.Contains(c.session.Task().Slots, value):
		return fault.Invalid("", "That value is an input already. You can rename it.")
	case slices.Contains(c.script().Inputs.Names(), name):
		return errNameTaken
	}
	if err := c.namer.Name(name, value); err != nil {
		return fault.Under("value", err)
	}
	return c.decideInput(run.Move{Kind: run.Rename, Number: float64(len(c.session.Task().Slots)), Name: label})
}

var errNameTaken = fault.Invalid("", "Another input is called that already.")

// decideInput takes the move rename or chance. It refuses one that the skill could not be saved with.
func (c *Coach) decideInput(move run.Move) error {
	draft, slot := c.proposed(), int(move.Number)-1
	if slot < 0 || slot >= len(draft.Inputs) || draft.Inputs[slot].IsOutput() {
		return fault.Invalid("", "There is no such input.")
	}
	edit := c.decisions[slot]
	switch {
	case move.Kind == run.Rename:
		name := skill.InputName(move.Name)
		if err := skill.CheckInputName(name); err != nil {
			return fault.Under("label", err)
		}
		if other := slices.Index(namesBySlot(c.script().Inputs), name); other >= 0 && other != slot {
			return errNameTaken
		}
		edit.Name, edit.Label = &name, new(strings.TrimSpace(move.Name))
		if kind := cmp.Or(move.Type, draft.Inputs[slot].Type); kind != draft.Inputs[slot].Type || edit.Type != nil {
			edit.Type = &kind
		}
	case draft.Inputs[slot].Chance == "":
		return fault.Invalid("", "Nothing is asked about that input.")
	case *move.Meant:
		edit.Chance = skill.ChanceMeant
	default:
		edit.Chance = skill.ChanceFixed
	}
	if err := c.checkDecision(draft, slot, edit); err != nil {
		return err
	}
	c.decisions[slot] = edit
	return nil
}

func (c *Coach) checkDecision(draft skill.Draft, slot int, edit skill.InputEdit) error {
	decided, err := decisions{slot: edit}.applyTo(draft)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		// Its field begins with the edit's place in a list, which the person never saw.
		_, field, _ := strings.Cut(refusal.Field, ".")
		return fault.Invalid(field, "%s", refusal.Message)
	} else if err != nil {
		return err
	}
	in := decided.Inputs[slot]
	if err := in.Check(c.session.Task().Slots[slot]); err != nil && edit.Type != nil {
		return fault.Invalid("", "That type does not suit this run's %s, which %s.", in.Label, err)
	}
	return nil
}

func namesBySlot(inputs skill.Inputs) (names []string) {
	for _, in := range inputs {
		names = append(names, in.Name)
	}
	return names
}
