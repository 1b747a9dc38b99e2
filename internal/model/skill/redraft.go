package skill

import (
	"cmp"
	"fmt"
	"slices"

	"rote/internal/platform/fault"
)

// Redraft is Distil for a script that is already made of templates, as one that was edited or imported is.
// It keeps every step. The task that it returns has no values.
func Redraft(wording Wording, script Script) (Task, Draft, error) {
	if _, err := ParseTask(wording.Text); err != nil {
		return Task{}, Draft{}, err
	}
	script = script.WithProposedInputs(wording.Text)
	task := wording.Task(script.Inputs)
	if err := cmp.Or(script.check(), script.checkOutputs(), script.checkOptionals(), wording.Check(script.Inputs)); err != nil {
		return task, Draft{}, err
	}
	script.Start = CleanURL(script.Start)
	draft := Draft{Script: script, Sensitive: sensitiveLiteral(task, script)}
	used := script.slots()
	for slot, in := range script.Inputs {
		if !slices.Contains(used, slot) && !in.IsOutput() {
			draft.Obstacle = fmt.Sprintf("No step and no start address uses %s, so another value would change nothing.", in.Shown())
			break
		}
	}
	return task, draft, nil
}

// Check refuses a wording with a blank that stands for none of a caller's inputs.
func (w Wording) Check(inputs Inputs) error {
	if slices.ContainsFunc(w.BlankSlots(), func(slot int) bool { return slot >= len(inputs) || inputs[slot].IsOutput() }) {
		return fault.Invalid("task", "has more quoted values than the skill has inputs")
	}
	return nil
}

// HidesObstacle reports whether an obstacle that teaching found would not be found again from the script alone.
// That is so for a selector that spells out a taught value.
func (s Script) HidesObstacle(wording Wording, obstacle string) bool {
	_, draft, _ := Redraft(wording, s) // a script that cannot be checked shows no obstacle
	return obstacle != "" && draft.Obstacle == ""
}

func (s Script) check() error {
	if len(s.Steps) > MaxSteps {
		return CheckSteps(s.Steps)
	}
	unknown := func(field string, used []int) error {
		if at := slices.IndexFunc(used, func(slot int) bool { return slot < 0 || slot >= len(s.Inputs) }); at >= 0 {
			return fault.Invalid(field, "uses %s, which is none of the skill's inputs", s.Inputs.shown(used[at]))
		}
		return nil
	}
	for i, step := range s.Steps {
		field := fmt.Sprintf("steps[%d]", i)
		if err := step.validateStored(); err != nil {
			return fault.Under(field, err)
		}
		if err := unknown(field, step.Slots()); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(s.Steps, Step.actsOrReads) {
		return fault.Invalid("", "no step clicks, types or reads anything, so there is nothing to replay")
	}
	if s.SignIn != "" && !ValidName(s.SignIn) {
		return fault.Invalid("sign_in", "must be up to 64 letters, digits and _ . -")
	}
	if s.Start != "" {
		if err := CheckURL("start", s.Start); err != nil {
			return err
		}
	}
	return unknown("start", slotsIn(s.Start))
}

// validateStored is Validate for a step whose target may be Rote's own description, which can do without a role and a name.
func (s Step) validateStored() error {
	s.Target, s.To = s.Target.withRole(), s.To.withRole()
	return s.Validate()
}

func (t *Target) withRole() *Target {
	if t == nil || t.Role != "" || t.Mark == nil && !t.Described() {
		return t
	}
	described := *t
	described.Role = "generic"
	return &described
}
