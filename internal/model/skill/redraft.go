package skill

import (
	"fmt"
	"slices"

	"rote/internal/platform/fault"
)

// Redraft is Distil for a script that is already made of templates, as one that was edited or imported is.
// It keeps every step. Of the task that it returns, only the number of slots means anything.
func Redraft(wording string, script Script) (Task, Draft, error) {
	task, err := ParseTask(wording)
	if err != nil {
		return task, Draft{}, err
	}
	if err := script.check(len(task.Slots)); err != nil {
		return task, Draft{}, err
	}
	script.Start = CleanURL(script.Start)
	draft := Draft{Script: script, Sensitive: sensitiveLiteral(task, script)}
	used := script.slots()
	for slot := range task.Slots {
		if !slices.Contains(used, slot) {
			draft.Obstacle = fmt.Sprintf("No step and no start address uses value %d, so another value would change nothing.", slot+1)
			break
		}
	}
	return task, draft, nil
}

// HidesObstacle reports whether an obstacle that teaching found would not be found again from the script alone.
// That is so for a selector that spells out a taught value.
func (s Script) HidesObstacle(wording, obstacle string) bool {
	_, draft, _ := Redraft(wording, s) // a script that cannot be checked shows no obstacle
	return obstacle != "" && draft.Obstacle == ""
}

func (s Script) check(slots int) error {
	if len(s.Steps) > MaxSteps {
		return CheckSteps(s.Steps)
	}
	unknown := func(field string, used []int) error {
		if at := slices.IndexFunc(used, func(slot int) bool { return slot < 0 || slot >= slots }); at >= 0 {
			return fault.Invalid(field, "uses value %d, which the task does not have", used[at]+1)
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
