package handlers

import (
	"context"
	"slices"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
	"rote/views/runview"
)

// loadInputs finds what a run's values are called. Its skill may have been erased, or be memory-only in another process.
func (h Runs) loadInputs(ctx context.Context, d *runview.RunData) error {
	call := run.Call{Request: run.Request{Task: d.Task}}
	if d.Call != nil {
		call.SkillCall = d.Call.SkillCall
	}
	d.Given = call.Inputs
	if d.Skill == nil {
		return nil
	}
	base, err := h.Library.Base(ctx, d.Skill.ID, d.Skill.Rev)
	if err != nil {
		return fault.IgnoreRefusal(fault.IgnoreNotFound(err))
	}
	d.Inputs = base.Inputs
	// The wordings say which value is which only for as long as the skill is at the run's revision.
	if task, err := call.ParsedTask(); err == nil && base.Skill.Rev == d.Skill.Rev {
		if match, err := h.Library.Match(ctx, d.Host, task, d.URL); err == nil && match.Skill.ID == d.Skill.ID {
			d.Given = namedValues(match.Task)
		}
	}
	d.Given = withoutPasswords(d.Given, base.Script)
	return nil
}

// withoutPasswords hides each value that a step types into a password-like field.
func withoutPasswords(values []skill.NamedValue, script skill.Script) []skill.NamedValue {
	values = slices.Clone(values)
	for i, given := range values {
		slot := script.Inputs.FindOrCount(given.Name)
		if slices.ContainsFunc(script.Steps, func(step skill.Step) bool { return step.TypesSecret() && slices.Contains(step.Slots(), slot) }) {
			values[i].Value = secret.Hidden
		}
	}
	return values
}

func namedValues(task skill.Task) (values []skill.NamedValue) {
	for slot, in := range task.Inputs {
		if in.Name != "" {
			values = append(values, skill.NamedValue{Name: in.Name, Value: task.Slots[slot]})
		}
	}
	return values
}
