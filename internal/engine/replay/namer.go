package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Namer gives a session the inputs that a person names while teaching.
type Namer struct{ session *Session }

// NewNamer returns the Namer of a session.
func NewNamer(s *Session) Namer { return Namer{session: s} }

// Name makes a value an input. Its error is for the person to read.
//
// A step is learned with the values that are known when it is done. One that picked the row of a value which is named only
// afterwards would pick that row for ever. So a value of the task is named first, and any other before a step uses it.
func (n Namer) Name(name, value string) error {
	s := n.session
	had := s.Task()
	task, err := had.Naming(name, value)
	if err != nil {
		return err
	}
	isNew, hasBegun := len(task.Slots) > len(had.Slots), len(s.history.all()) > 0 || s.onward.passed > 0
	switch {
	case isNew && hasBegun && task.Signature != had.Signature:
		return fault.Invalid("", "is a part of the task, and so must be named before the first step. "+
			"Begin again, or save the skill and press Make it an input in its editor")
	case isNew && slices.ContainsFunc(s.Steps(), func(step skill.Step) bool { return step.Spells(value) }):
		return fault.Invalid("", "has been used by a step already. Save the skill, and press Make it an input in its editor")
	}
	s.binding.set(task)
	if !hasBegun {
		s.subjects.opened(s.Template(s.trail.scene.Start))
	}
	return nil
}

// Do is Session.Do for a step whose text names inputs or outputs. The names of the inputs are only proposed, and may change
// with the next step, so the session does not keep them.
func (n Namer) Do(ctx context.Context, step skill.Step, el *browser.Element, proposed skill.Inputs) ([]string, error) {
	s := n.session
	for _, read := range s.history.reads() {
		if strings.Contains(step.Value, skill.OutputSlot(read.step.As).Reference()) {
			(&copier{session: s}).addOutput(read.step.As)
		}
	}
	named := slices.Clone(s.Task().Inputs)
	for slot, in := range proposed {
		if slot == len(named) {
			named = append(named, skill.Input{Required: true})
		}
		named[slot].Name = in.Name
	}
	if skill.NamesSlot(named.ToSlots(step.Value)) && !slices.Contains(s.Task().Slots, step.Value) {
		return nil, fault.Invalid("", "That names an input which the task does not have, or an output which no step has read.")
	}
	task := s.Task()
	task.Inputs = named
	*s.blanker = *s.blanker.For(task)
	defer func() { *s.blanker = *s.blanker.For(s.Task()) }()
	return s.Do(ctx, step, el)
}
