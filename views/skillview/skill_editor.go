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
	return ui.Page{Title: "Edit skill", Section: ui.SectionSkills, Body: skillEditor(d, d.form())}
}

// skillEditorPath is the address of a skill's editor.
func skillEditorPath(id string) string { return ui.SkillPath(id) + "/edit" }

// overtaken reports whether somebody has made a revision since the draft began.
func (d SkillEditorData) overtaken() bool { return d.Base.Skill.Rev != d.Draft.Rev }

var faultyStep = regexp.MustCompile(`^steps\[(\d+)\]\.?(.*)`)

// form has the draft's texts under their fields' names, and its fault at the field that can mend it.
func (d SkillEditorData) form() ui.Form {
	f := ui.Form{ID: formSkillEditor, Values: url.Values{"task": {d.Draft.Task}, "start": {d.Draft.Start}}, Fault: d.Fault}
	for i, step := range d.Draft.Steps {
		for name, text := range step.Texts {
			f.Values.Set(StepField(i, name), text)
		}
	}
	if d.Fault == nil || d.Fault.Field == "confirm" || d.Fault.Kind == fault.KindConflict && d.overtaken() {
		f.Fault = nil // these have a notice of their own
	} else if match := faultyStep.FindStringSubmatch(d.Fault.Field); match != nil {
		index, _ := strconv.Atoi(match[1]) // the pattern allows only digits
		name := strings.NewReplacer("[", "", "]", "", "target", "name").Replace(match[2])
		switch f.Fault = (&fault.Error{Field: StepField(index, name), Message: d.Fault.Message}); {
		case d.Draft.Steps[index].Fresh:
			f.Fault = nil
		case !f.Values.Has(f.Fault.Field):
			f.Fault = &fault.Error{Message: fmt.Sprintf("Step %d %s", index+1, strings.TrimSpace(match[2]+" "+d.Fault.Message))}
		}
	}
	return f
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
	if words, unaimed := strings.CutSuffix(step.String(), " the page"); unaimed && step.Target == nil {
		return words + " …"
	}
	return step.String()
}

// open reports whether a step's fields are in view: those of a new, a changed or a refused one are.
func (d SkillEditorData) open(f ui.Form, index int) bool {
	step := d.Draft.Steps[index]
	return step.From < 0 || step.edited() || strings.HasPrefix(f.FaultyField(), StepField(index, ""))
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
