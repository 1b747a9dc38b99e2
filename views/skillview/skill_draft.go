package skillview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/automate/library"
	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// SkillDraft is what the editor's form holds, as it was typed.
type SkillDraft struct {
	// Rev is the revision that it began from.
	Rev         int
	Task, Start string
	// WasTask and WasStart are as the person first saw them, so that leaving them alone undoes nobody's change.
	WasTask, WasStart string
	Inputs            []DraftInput
	Steps             []DraftStep
}

// NewSkillDraft returns a draft that changes nothing.
func NewSkillDraft(base library.Base) SkillDraft {
	task, start := filein.UnixLines(base.Wording.Named(base.Inputs)), base.Inputs.ToNames(base.Start)
	d := SkillDraft{Rev: base.Skill.Rev, Task: task, WasTask: task, Start: start, WasStart: start}
	for _, in := range base.Inputs {
		if !in.IsOutput() {
			d.Inputs = append(d.Inputs, NewDraftInput(in))
		}
	}
	for i, step := range base.Steps {
		d.Steps = append(d.Steps, NewDraftStep(i, step, base.Inputs))
	}
	return d
}

// Removed lists the steps of the revision that the draft lacks.
func (d SkillDraft) Removed(base library.Base) []int {
	var removed []int
	for i := range base.Steps {
		if !slices.ContainsFunc(d.Steps, func(s DraftStep) bool { return s.From == i }) {
			removed = append(removed, i)
		}
	}
	return removed
}

// DraftStep is one step of a draft.
type DraftStep struct {
	// From is its place in the revision, or -1 for a new step, whose Old has only an action.
	From int
	Old  skill.Step
	// Texts has each of its fields by name.
	Texts map[string]string
	// Shown is the step as those texts make it.
	Shown skill.Step
	// Fresh is set for a step that has only just been added.
	Fresh  bool
	inputs []ui.Input
}

// NewDraftStep returns a step with its fields as they are, and with the names of its skill's inputs in them.
func NewDraftStep(from int, old skill.Step, names skill.Inputs) DraftStep {
	s := DraftStep{From: from, Old: old, Shown: old, Texts: map[string]string{}, inputs: stepInputs(old)}
	for i, in := range s.inputs {
		s.inputs[i].Default = names.ToNames(in.Default)
		s.Texts[in.Name] = s.inputs[i].Default
	}
	return s
}

// InsertField names the list whose choice is added to a step's field.
func InsertField(field string) string { return "insert-" + field }

// StepField names a field of the step at a place in the draft.
func StepField(index int, name string) string { return fmt.Sprintf("step%d-%s", index, name) }

// Changed reports whether the step has a field, and it is not as it was.
func (s DraftStep) Changed(name string) bool {
	return slices.ContainsFunc(s.inputs, func(in ui.Input) bool { return in.Name == name && in.Default != s.Texts[name] })
}

func (s DraftStep) edited() bool {
	return slices.ContainsFunc(s.inputs, func(in ui.Input) bool { return s.Changed(in.Name) })
}

func aroundField(index int) string { return fmt.Sprint("around", index) }

// Around returns the texts around the step's target, or nil if they are as they were.
func (s DraftStep) Around() []string {
	var texts []string
	changed := false
	for i := range s.Old.Target.Surroundings() {
		texts, changed = append(texts, s.Texts[aroundField(i)]), changed || s.Changed(aroundField(i))
	}
	if !changed {
		return nil
	}
	return texts
}

// holdsValue reports whether a field says what a step enters or picks, and not only which control it works.
func (s DraftStep) holdsValue(field string) bool {
	chooses := s.Old.Action.Has(skill.Ticks|skill.Drops) || s.Old.Action.Has(skill.Clicks) && s.Texts["role"] != "button"
	return field == "value" || field == "file" || (field == "name" || field == "to_name") && chooses || strings.HasPrefix(field, "around")
}

// takesInputs reports whether the editor offers the inputs and outputs for a field.
func (s DraftStep) takesInputs(field string) bool {
	return s.holdsValue(field) || field == "url" || field == "text"
}

// CanBeSlot reports whether a field holds a literal that a task could quote.
func (s DraftStep) CanBeSlot(field string) bool {
	text := strings.TrimSpace(s.Texts[field])
	isQuotable := utf8.RuneCountInString(text) <= skill.MaxSlotLength && !strings.Contains(text, "{{") && !strings.Contains(text, "\n")
	return s.holdsValue(field) && text != "" && isQuotable
}

// SlotLabel is what the page calls the value in a field, or "".
func (s DraftStep) SlotLabel(field string) string {
	if field == "value" || field == "file" {
		return s.Texts["name"]
	}
	if s.Old.Target != nil {
		for _, scope := range s.Old.Target.Within {
			if at := slices.IndexFunc(scope.Keys, func(key skill.Key) bool { return key.Text == s.Texts[field] }); at >= 0 {
				return scope.Keys[at].Column
			}
		}
	}
	return ""
}

// slotted returns what a field's text has become in the step that would be saved.
func (s DraftStep) slotted(saved skill.Step, field string) string {
	return cmp.Or(NewDraftStep(s.From, saved, nil).Texts[field], s.Texts[field])
}
