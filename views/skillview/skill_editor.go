package skillview

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

const formSkillEditor ui.FormID = "editor"

// SkillEditorData is what the editor shows.
type SkillEditorData struct {
	Base  library.Base
	Draft SkillDraft
	// Preview is what saving would do. It is nil until the draft has been sent, and while it has a Fault.
	Preview *library.Rewritten
	Fault   *fault.Error
	// Saving is set if the person pressed Save.
	Saving bool
}

// SkillEditor is the page on which a skill's task and steps are changed.
func SkillEditor(d SkillEditorData) ui.Page {
	return ui.Page{Title: "Edit skill", Section: ui.SectionSkills, Body: ui.Labelling(d.shownInputs(), skillEditor(d, d.form()))}
}

// skillEditorPath is the address of a skill's editor.
func skillEditorPath(id string) string { return ui.SkillPath(id) + "/edit" }

// overtaken reports whether somebody has made a revision since the draft began.
func (d SkillEditorData) overtaken() bool { return d.Base.Skill.Rev != d.Draft.Rev }

var faultyEntry = regexp.MustCompile(`^(steps|inputs)\[(\d+)\]\.?(.*)`)

// form has the draft's texts under their fields' names, and its fault at the field that can mend it.
func (d SkillEditorData) form() ui.Form {
	f := ui.Form{ID: formSkillEditor, Values: url.Values{"task": {d.Draft.Task}, "start": {d.Draft.Start}, "inputs": nil}}
	for i, in := range d.Draft.Inputs {
		for name, text := range in.Texts {
			f.Values.Set(InputField(i, name), text)
		}
	}
	for i, step := range d.Draft.Steps {
		for name, text := range step.Texts {
			f.Values.Set(StepField(i, name), text)
		}
	}
	f.Fault = d.placedFault(f.Values)
	return f
}

// placedFault is nil for a fault that has a notice of its own, and for one about something that has only just been added.
func (d SkillEditorData) placedFault(fields url.Values) *fault.Error {
	if d.Fault == nil || d.Fault.Field == "confirm" || d.Fault.Kind == fault.KindConflict && d.overtaken() {
		return nil
	}
	match := faultyEntry.FindStringSubmatch(d.Fault.Field)
	if match == nil {
		return d.Fault
	}
	index, _ := strconv.Atoi(match[2]) // the pattern allows only digits
	name := strings.NewReplacer("[", "", "]", "", "target", "name").Replace(match[3])
	noun, field, isFresh := "Step", StepField(index, name), index < len(d.Draft.Steps) && d.Draft.Steps[index].Fresh
	if match[1] == "inputs" {
		noun, field, isFresh = "Input", InputField(index, name), index < len(d.Draft.Inputs) && d.Draft.Inputs[index].Fresh
	}
	switch {
	case isFresh:
		return nil
	case fields.Has(field):
		return &fault.Error{Field: field, Message: d.Fault.Message}
	}
	return &fault.Error{Message: fmt.Sprintf("%s %d %s", noun, index+1, strings.TrimSpace(match[3]+" "+d.Fault.Message))}
}

// faultIsIn reports whether the refused field is one of those whose names begin in some way.
func faultIsIn(f ui.Form, prefix string) bool { return strings.HasPrefix(f.FaultyField(), prefix) }

// shownInputs are those to which the slots of shown belong.
func (d SkillEditorData) shownInputs() skill.Inputs {
	if d.Preview != nil {
		return d.Preview.Inputs
	}
	return d.Base.Inputs
}

// retitled returns the task as saving would make it, or "" if that changes nothing.
func (d SkillEditorData) retitled() string {
	if d.Preview.Wording.Stored() == d.Base.Wording.Stored() {
		return ""
	}
	return d.Preview.Wording.Title(d.Preview.Inputs)
}

// title puts one of the revision's wordings, in its public form, as people read it.
func (d SkillEditorData) title(public string) string {
	wording, err := skill.PublicWording(public, d.Base.Inputs)
	if err != nil {
		return public
	}
	return wording.Title(d.Base.Inputs)
}

// shown returns a step of the draft as it would be saved.
func (d SkillEditorData) shown(index int) skill.Step {
	if d.Preview != nil {
		return d.Preview.Steps[index]
	}
	return d.Draft.Steps[index].Shown
}

// words says what a step does, once it has an element to do it to.
func (d SkillEditorData) words(index int) string {
	step := d.shown(index)
	words := d.Draft.withLabels(step.String())
	if words, unaimed := strings.CutSuffix(words, " the page"); unaimed && step.Target == nil {
		return words + " …"
	}
	return words
}

// open reports whether a step's fields are in view: those of a new, a changed or a refused one are.
func (d SkillEditorData) open(f ui.Form, index int) bool {
	step := d.Draft.Steps[index]
	return step.From < 0 || step.edited() || faultIsIn(f, StepField(index, ""))
}

// stepButtonID follows a step as it moves, so that the focus does too.
func (d SkillEditorData) stepButtonID(index int, verb string) string {
	if from := d.Draft.Steps[index].From; from >= 0 {
		return fmt.Sprintf("%s-old-%d", verb, from)
	}
	earlier := slices.DeleteFunc(slices.Clone(d.Draft.Steps[:index]), func(s DraftStep) bool { return s.From >= 0 })
	return fmt.Sprintf("%s-new-%d", verb, len(earlier))
}

// at returns one of a step's fields as the form names it at that place.
func (s DraftStep) at(index int, in ui.Input) ui.Input {
	in.Focus, in.Name = s.Fresh && in.Name == s.inputs[0].Name, StepField(index, in.Name)
	return in
}

// changes keeps the lines next to a change too, which show where a step has moved.
func (d SkillEditorData) changes() []library.DiffLine {
	all := d.Preview.Changes
	var lines []library.DiffLine
	for i, line := range all {
		if slices.ContainsFunc(all[max(i-1, 0):min(i+2, len(all))], func(near library.DiffLine) bool { return near.Change != library.Unchanged }) {
			lines = append(lines, line)
		}
	}
	return lines
}

func addableSteps() (all []ui.Option) {
	for _, spec := range skill.Actions(skill.Click, skill.Fill, skill.Select, skill.Check, skill.Expect, skill.Press, skill.Navigate, skill.Back, skill.Forward) {
		if spec.EditorLabel != "" {
			all = append(all, ui.Option{Value: string(spec.Action), Label: spec.EditorLabel})
		}
	}
	return all
}

const (
	iconStepUp     ui.IconName = "M4 10l4-4 4 4"
	iconStepDown   ui.IconName = "M4 6l4 4 4-4"
	iconStepRemove ui.IconName = "M4.5 4.5l7 7M11.5 4.5l-7 7"
)
