package handlers

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
	"rote/views/skillview"
)

// postedInputs reads the inputs of the editor's form: those of the revision, and after them the new ones.
func postedInputs(form url.Values, inputs []skillview.DraftInput) []skillview.DraftInput {
	for len(inputs) <= skill.MaxInputs && form.Has(skillview.InputField(len(inputs), "from")) {
		inputs = append(inputs, skillview.BlankInput())
	}
	for i, in := range inputs {
		for name := range in.Texts {
			if field := skillview.InputField(i, name); form.Has(field) {
				in.Texts[name] = filein.UnixLines(form.Get(field))
			}
		}
	}
	return inputs
}

// inputEditOf says what a draft changes in one input.
func inputEditOf(in skillview.DraftInput) skill.InputEdit {
	changed := func(name string) *string {
		if in.Changed(name) {
			return new(in.Texts[name])
		}
		return nil
	}
	edit := skill.InputEdit{
		From: in.Old.Name, Name: changed("name"), Label: changed("label"), Default: changed("default"), Shape: changed("shape"),
		Example: changed("example"), Description: changed("description"),
	}
	if in.Changed("type") {
		edit.Type = new(skill.InputType(in.Texts["type"]))
	}
	if in.Changed("required") {
		edit.Required = new(in.Texts["required"] == "true")
	}
	if in.Changed("binding") {
		edit.Binding = new(in.Texts["binding"] == "true")
	}
	if in.Changed("options") {
		edit.Options = new(strings.Split(in.Texts["options"], "\n"))
	}
	return edit
}

// makeInput quotes a step's literal in the task, which makes it an input wherever it stands.
// A password cannot be shown there, so it gets a new input that the task and its step name.
func makeInput(d *skillview.SkillDraft, step skillview.DraftStep, field string) {
	literal := strings.TrimSpace(step.Texts[field])
	if literal != secret.Hidden {
		d.Task = skill.Asking(d.Task, step.SlotLabel(field), literal)
		return
	}
	in := skillview.BlankInput()
	in.Texts["label"] = cmp.Or(step.SlotLabel(field), "Password")
	for slices.ContainsFunc(d.Inputs, func(other skillview.DraftInput) bool { return other.Shown().Name == in.Shown().Name }) {
		in.Texts["label"] += " again"
	}
	asking := skill.Asking(strings.Replace(d.Task, secret.Hidden, "", 1), step.SlotLabel(field), "…")
	d.Task, d.Inputs = strings.TrimSuffix(asking, skill.Blank)+in.Shown().Reference(), append(d.Inputs, in)
	step.Texts[field] = in.Shown().Reference()
}
