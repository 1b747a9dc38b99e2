package handlers

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/library"
	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/skillview"
)

// postedDraft reads the editor's form. A field that was not sent stays as the revision has it.
func postedDraft(c echo.Context, base library.Base) skillview.SkillDraft {
	d, form := skillview.NewSkillDraft(base), c.Request().PostForm
	d.Rev, d.Inputs, d.Steps = postedNumber(c, "rev"), postedInputs(form, d.Inputs), nil
	for name, text := range map[string]*string{"task": &d.Task, "was_task": &d.WasTask, "start": &d.Start} {
		if form.Has(name) {
			*text = filein.UnixLines(form.Get(name))
		}
	}
	for i := 0; i <= skill.MaxSteps && form.Has(skillview.StepField(i, "action")); i++ {
		step := skillview.NewDraftStep(-1, skill.Step{Action: skill.Action(form.Get(skillview.StepField(i, "action")))}, nil)
		if from, err := strconv.Atoi(form.Get(skillview.StepField(i, "from"))); err == nil && from >= 0 && from < len(base.Steps) && base.Steps[from].Action == step.Old.Action {
			step = skillview.NewDraftStep(from, base.Steps[from], base.Inputs)
		}
		for name := range step.Texts {
			if field := skillview.StepField(i, name); form.Has(field) {
				step.Texts[name] = filein.UnixLines(form.Get(field)) + form.Get(skillview.InsertField(field))
			}
		}
		d.Steps = append(d.Steps, step)
	}
	return d
}

// pressButton changes a draft as one of the editor's buttons asks, such as "up 2" or "slot 1 value".
func pressButton(d *skillview.SkillDraft, base library.Base, button, action string) {
	var verb, field string
	var at int
	_, _ = fmt.Sscan(button, &verb, &at, &field) // a button has only the words that it needs
	has := func(index int) bool { return index >= 0 && index < len(d.Steps) }
	switch {
	case verb == "add" && len(d.Steps) < skill.MaxSteps:
		d.Steps = append(d.Steps, skillview.NewDraftStep(-1, skill.Step{Action: skill.Action(action)}, nil))
		d.Steps[len(d.Steps)-1].Fresh = true
	case verb == "add-input" && len(d.Inputs) < skill.MaxInputs:
		d.Inputs = append(d.Inputs, skillview.BlankInput())
		d.Inputs[len(d.Inputs)-1].Fresh = true
	case verb == "remove-input" && at >= 0 && at < len(d.Inputs) && d.Inputs[at].IsNew():
		d.Inputs = slices.Delete(d.Inputs, at, at+1)
	case verb == "restore" && slices.Contains(d.Removed(base), at):
		before := slices.IndexFunc(d.Steps, func(s skillview.DraftStep) bool { return s.From > at })
		if before < 0 {
			before = len(d.Steps)
		}
		d.Steps = slices.Insert(d.Steps, before, skillview.NewDraftStep(at, base.Steps[at], base.Inputs))
	case !has(at):
	case verb == "remove":
		d.Steps = slices.Delete(d.Steps, at, at+1)
	case verb == "up" && has(at-1):
		d.Steps[at-1], d.Steps[at] = d.Steps[at], d.Steps[at-1]
	case verb == "down" && has(at+1):
		d.Steps[at+1], d.Steps[at] = d.Steps[at], d.Steps[at+1]
	case verb == "slot" && d.Steps[at].CanBeSlot(field):
		makeInput(d, d.Steps[at], field)
	}
}

// rewriteOf says what a draft changes.
func rewriteOf(d skillview.SkillDraft) (library.Rewrite, error) {
	change := library.Rewrite{Rev: d.Rev, Steps: make([]skill.StepEdit, len(d.Steps))}
	if d.Task != d.WasTask {
		change.Task = &d.Task
	}
	if d.Start != d.WasStart {
		change.Start = &d.Start
	}
	for _, in := range d.Inputs {
		change.Inputs = append(change.Inputs, inputEditOf(in))
	}
	var first error
	for i, step := range d.Steps {
		var err error
		if change.Steps[i], err = stepEditOf(step); err != nil && first == nil {
			first = fault.Under(fmt.Sprintf("steps[%d]", i), err)
		}
		d.Steps[i].Shown = change.Steps[i].Apply(step.Old)
	}
	return change, first
}

// clickOf returns the count and the button of a kind of click.
func clickOf(kind string) (*int, *string) {
	switch kind {
	case skillview.DoubleClick:
		return new(2), new("")
	case skillview.RightClick:
		return new(0), new(skill.RightButton)
	}
	return new(0), new("")
}

// tickOf returns the state that a step leaves its box in, or else the input that decides it.
func tickOf(choice string) (checked *bool, value *string) {
	if skill.NamesSlot(choice) {
		return nil, &choice
	}
	return new(choice == "true"), new("")
}

func stepEditOf(step skillview.DraftStep) (e skill.StepEdit, err error) {
	changed := func(name string) *string {
		if step.Changed(name) {
			return new(step.Texts[name])
		}
		return nil
	}
	number := func(name string, least, most float64) float64 {
		text := strings.Replace(strings.TrimSpace(step.Texts[name]), ",", ".", 1)
		n, bad := strconv.ParseFloat(text, 64)
		if text != "" && (bad != nil || math.IsNaN(n) || n < least || n > most) {
			n, err = 0, fault.Invalid(name, "must be a number from %g to %g", least, most)
		}
		return n
	}
	e = skill.StepEdit{
		Action: step.Old.Action, Role: changed("role"), Name: changed("name"), URL: changed("url"), Value: changed("value"), Key: changed("key"),
		Direction: changed("direction"), Text: changed("text"), As: changed("as"), File: changed("file"), Dialog: changed("dialog"),
		ToRole: changed("to_role"), ToName: changed("to_name"),
		Secret: strings.TrimSpace(step.Texts["secret"]), Relearn: step.Changed("relearn"), Around: step.Around(),
	}
	if step.From >= 0 {
		e.From = &step.From
	}
	for name, field := range map[string]**bool{"all": &e.All, "links": &e.Links, "optional": &e.Optional} {
		if step.Changed(name) {
			*field = new(step.Texts[name] == "true")
		}
	}
	if step.Changed("checked") {
		e.Checked, e.Value = tickOf(step.Texts["checked"])
	}
	if step.Changed("clicks") {
		e.Count, e.Button = clickOf(step.Texts["clicks"])
	}
	if step.Changed("amount") {
		e.Amount = new(int(number("amount", 0, 100_000)))
	}
	if step.Changed("wait") {
		e.WaitMS = new(int(math.Round(1000 * number("wait", 0, skill.MaxWaitMS/1000))))
	}
	if step.Changed("x") || step.Changed("y") || step.Changed("corner") {
		e.Offset = &skill.Offset{X: number("x", -10_000, 10_000), Y: number("y", -10_000, 10_000), FromCorner: step.Texts["corner"] == "true"}
	}
	return e, err
}
