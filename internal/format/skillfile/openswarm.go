package skillfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// swarmSkill is one of OpenSwarm's skill files. Its counts and its composed_of are that install's own, and are not read.
type swarmSkill struct {
	Version int         `json:"version"`
	Host    string      `json:"host"`
	TaskSig string      `json:"task_sig"`
	State   string      `json:"state"`
	Steps   []swarmStep `json:"steps"`
}

type swarmStep struct {
	Tool   string `json:"tool"`
	Params struct {
		skill.LogInput
		Text *string `json:"text"`
		// ValueSlot counts from 0.
		ValueSlot *int `json:"value_slot"`
	} `json:"params"`
}

var (
	swarmTools = []string{"BrowserNavigate", "BrowserType", "BrowserClick", "BrowserClickByName", "BrowserPressKey", "BrowserScroll"}
	swarmSlot  = regexp.MustCompile(`(?i)\bslotvalue\b`)
)

func (s swarmSkill) entry() (e Entry, err error) {
	e.Format = OpenSwarm
	if s.Version != 1 {
		return e, fault.Invalid("version", "is %d, and Rote reads version 1 of OpenSwarm's files", s.Version)
	}
	if e.Host, err = skill.ParseHost(s.Host); err != nil {
		return e, err
	}
	if e.Task, err = skill.ParseTask(swarmSlot.ReplaceAllString(s.TaskSig, skill.Blank)); err != nil {
		return e, renamed("task_sig", err)
	}
	steps := make([]skill.Step, len(s.Steps))
	for i, step := range s.Steps {
		if steps[i], err = step.template(); err != nil {
			return e, fault.Under(fmt.Sprintf("steps[%d]", i), err)
		}
	}
	if strings.EqualFold(s.State, string(skill.Quarantine)) {
		e.Notes = append(e.Notes, "OpenSwarm had it in quarantine, so its steps may no longer work.")
	}
	_, e.Draft, err = skill.Redraft(e.Task.Asked(), skill.Script{Steps: steps})
	return e, err
}

func (s swarmStep) template() (skill.Step, error) {
	tool := spelled(s.Tool, swarmTools...)
	switch {
	case tool == "":
		return skill.Step{}, fault.Invalid("tool", "%.60q is not a step that Rote can run", s.Tool)
	case tool == "BrowserClickByName" && strings.TrimSpace(s.Params.Name) == "":
		return skill.Step{}, fault.Invalid("params.name", "is missing, so the element cannot be found again")
	case tool == "BrowserType" && s.Params.Text == nil && s.Params.ValueSlot == nil:
		return skill.Step{}, fault.Invalid("params", "has neither a text nor a value_slot to type")
	case s.Params.Text != nil:
		s.Params.LogInput.Text = *s.Params.Text
	}
	steps, err := skill.LogEntry{Tool: tool, Input: s.Params.LogInput}.Steps()
	if wrong, ok := errors.AsType[*fault.Error](err); ok {
		err = fault.Invalid("params", "%s: %s", strings.TrimPrefix(wrong.Field, "input."), wrong.Message)
	}
	if err != nil {
		return skill.Step{}, err
	}
	blanker := skill.NewBlanker(nil)
	step := blanker.Step(steps[0])
	step.Target = blanker.Target(step, step.Target, false)
	if slot := s.Params.ValueSlot; slot != nil {
		if step.Action != skill.Fill || *slot < 0 || *slot >= skill.MaxSteps {
			return step, fault.Invalid("params.value_slot", "must be the number of a slot, from 0, in a BrowserType")
		}
		step.Value = fmt.Sprintf("{{slot:%d}}", *slot+1)
	}
	return step, nil
}
