package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// perform takes a step once the outputs that it uses have their values, and then fills those that it has read.
func (b *binding) perform(ctx context.Context, a *attempt) error {
	if failure := b.missingOutput(a.Template); failure != nil {
		return b.session.stop(ctx, a, failure, false)
	}
	defer b.fillOutputs()
	return b.session.perform(ctx, a)
}

// fillOutputs gives each slot that a read fills what the steps so far have read.
func (b *binding) fillOutputs() {
	if task := b.after(b.task, b.session.history.taken); !slices.Equal(task.Slots, b.task.Slots) {
		b.set(task)
	}
}

// after returns a task with its outputs as they stand after some steps.
func (b *binding) after(task skill.Task, done []*taken) skill.Task {
	if !slices.ContainsFunc(task.Inputs, skill.Input.IsOutput) {
		return task
	}
	task.Slots = slices.Clone(task.Slots)
	for slot, in := range task.Inputs {
		if in.IsOutput() {
			task.Slots[slot], _ = b.textRead(in.Output, done)
		}
	}
	return task
}

// before returns a task with its outputs as they stood when one of the history's steps began.
func (b *binding) before(task skill.Task, t *taken) skill.Task {
	all := b.session.history.taken
	return b.after(task, all[:max(0, slices.Index(all, t))])
}

// textRead returns the text that the last of some steps to read under a name has found, or what it found in place of one.
func (b *binding) textRead(name string, done []*taken) (text string, lack say.Own) {
	var last *taken
	for _, t := range done {
		if t.step.Action.Has(skill.Outputs) && t.step.As == name {
			last = t
		}
	}
	output, readEarlier := b.session.onward.from.Outputs[name]
	switch {
	case last == nil:
		return "", "no step has read it"
	case last.read != nil:
		output = last.read.list.Output()
	case last.by != nil || !last.skipped || !readEarlier:
		return "", "the step that reads it was skipped"
	case strings.Contains(output.Text, secret.Hidden) || len(skill.References(output.Text)) > 0:
		return "", "an earlier run read it, and kept it only with a secret masked"
	}
	switch {
	case output.Items != nil || output.Columns != nil || output.Rows != nil:
		return "", "its read gave a list or a table, and not one text"
	case strings.TrimSpace(output.Text) == "":
		return "", "its read gave nothing"
	}
	return output.Text, ""
}

// missingOutput fails a step that uses an output which has no text.
func (b *binding) missingOutput(step skill.Step) *run.Failure {
	if !slices.ContainsFunc(b.task.Inputs, skill.Input.IsOutput) {
		return nil
	}
	for _, slot := range step.Slots() {
		if slot < 0 || slot >= len(b.task.Inputs) || !b.task.Inputs[slot].IsOutput() {
			continue
		}
		name := b.task.Inputs[slot].Output
		if _, lack := b.textRead(name, b.session.history.taken); lack != "" {
			return run.Fail(run.EffectMissing, "This step needs the output “%s”, but %s. The step was not done.", name, lack).Advise("Have the read point at the one text that is meant.")
		}
	}
	return nil
}

// asBegun returns a step with only the slots that the session began with, which are all that another run of its call has.
func (b *binding) asBegun(step skill.Step) skill.Step {
	if len(b.task.Slots) == b.begunWith {
		return step
	}
	to := slices.Repeat([]int{-1}, len(b.task.Slots))
	for slot := range b.begunWith {
		to[slot] = slot
	}
	return skill.Respelling{Had: b.task.Slots, To: to}.Step(step)
}

// addedOutput reports whether asBegun would make a constant of something that was read.
func (b *binding) addedOutput() bool {
	return slices.ContainsFunc(b.task.Inputs[min(b.begunWith, len(b.task.Inputs)):], skill.Input.IsOutput)
}
