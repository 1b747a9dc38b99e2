package run

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Call is one request to get something done, as it goes from any edge to a worker. It has either a task that somebody
// typed, or a skill and its inputs. The Task of a call by skill is written for people to read, and is never parsed.
type Call struct {
	Request
	SkillCall
	// SendAgain is as in Retry.
	SendAgain bool `json:"send_again,omitempty"`
	// Asked is the task that found no skill, if a person has picked this call's skill for it.
	Asked string `json:"asked,omitempty"`
	// Passwords are what the call was known to type into password-like fields when it was queued.
	// They stay hidden even if the run ends before it has found its skill.
	Passwords []string `json:"passwords,omitempty"`
}

// SkillCall is the part of a call that names things. A call by task has only Inputs, if anything.
type SkillCall struct {
	SkillID string `json:"skill_id,omitempty"`
	// Wording is the skill's task. It is set once Inputs have been checked and ordered: first one for each of its blanks.
	Wording string  `json:"wording,omitempty"`
	Inputs  []Input `json:"inputs,omitempty"`
}

// Input is a value under any name of its input, or under that input's number.
type Input = skill.NamedValue

// TaskRequest is a call by task with values by name, as JSON has it.
type TaskRequest struct {
	Request
	// Inputs name values, which may be quoted in the task, stand there without quotes, or not be in it.
	Inputs map[string]skill.InputValue `json:"inputs,omitempty"`
}

// Call returns the call.
func (r TaskRequest) Call() Call { return CallSkill("", r.Inputs, r.Request) }

// CallSkill returns a call by skill. options has no task, host or steps.
func CallSkill(id string, inputs map[string]skill.InputValue, options Request) Call {
	call := Call{Request: options, SkillCall: SkillCall{SkillID: id}}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		call.Inputs = append(call.Inputs, Input{Name: name, Value: string(inputs[name])})
	}
	return call
}

// Values lists the inputs' values.
func (c SkillCall) Values() []string {
	var values []string
	for _, in := range c.Inputs {
		values = append(values, in.Value)
	}
	return values
}

// Words is the text in which to look for the call's addresses. An input is only a value, whatever it looks like.
func (c Call) Words() string {
	if c.SkillID != "" {
		return c.Wording
	}
	return c.Task
}

// ParsedTask returns what finds the call's skill and fills its slots.
func (c Call) ParsedTask() (skill.Task, error) {
	task, err := skill.ParseTask(c.Words())
	if err != nil {
		return task, err
	}
	if c.SkillID != "" {
		task.Slots = nil
		for _, in := range c.Inputs {
			task = task.Adding(skill.Input{Name: in.Name, Required: true}, in.Value)
		}
		return task, nil
	}
	if task, err = task.WithValues(c.Inputs); err != nil || c.Steps == nil {
		return task, err
	}
	return task.WithSteps(c.Steps)
}

// Normalise validates the call, fills in its address and host where it implies them, and returns its task.
func (c *Call) Normalise() (skill.Task, error) {
	if len(c.Steps) > skill.MaxSteps { // before anything reads them all
		return skill.Task{}, skill.CheckSteps(c.Steps)
	}
	task, err := c.ParsedTask()
	if err != nil {
		return task, err
	}
	if c.Steps != nil && len(c.Steps) == 0 {
		return task, fault.Invalid("steps", "is empty; give the steps of a demonstration, or leave it out to replay")
	}
	for i := range c.Steps {
		step := &c.Steps[i]
		step.Target, step.To = step.Target.Pointer(), step.To.Pointer()
		step.Effect, step.Corrected, step.Lent = nil, nil, nil
	}
	for _, check := range []func() error{
		func() error { return skill.CheckSteps(c.Steps) }, c.normaliseHosts, c.checkOptions, c.checkSecrets, c.checkFiles,
	} {
		if err := check(); err != nil {
			return task, err
		}
	}
	return task, nil
}

func (c *Call) normaliseHosts() (err error) {
	if c.Host != "" {
		if c.Host, err = skill.ParseHost(c.Host); err != nil {
			return err
		}
	}
	if len(c.AllowHosts) > MaxAllowedHosts {
		return fault.Invalid("allow_hosts", "has more than %d hosts", MaxAllowedHosts)
	}
	for i, host := range c.AllowHosts {
		if c.AllowHosts[i], err = skill.ParseHost(host); err != nil {
			return fault.Invalid("allow_hosts", "%.80q is not a site's name and port", host)
		}
	}
	if c.URL = strings.TrimSpace(c.URL); c.URL == "" {
		if inTask := skill.FirstURL(c.Words()); c.Host == "" || skill.HostOf(inTask) == c.Host {
			c.URL = inTask
		}
	}
	if c.URL == "" && len(c.Steps) > 0 && c.Steps[0].Action == skill.Navigate {
		c.Host = cmp.Or(c.Host, skill.HostOf(c.Steps[0].URL))
		return nil
	}
	if c.URL == "" {
		if c.Steps != nil {
			return fault.Invalid("url", "is missing; a demonstration needs the address where it starts")
		}
		return nil
	}
	if err := skill.CheckURL("url", c.URL); err != nil {
		return err
	}
	if c.Host != "" && c.Host != skill.HostOf(c.URL) {
		return fault.Invalid("host", "is not the host of the url")
	}
	c.Host = skill.HostOf(c.URL)
	return nil
}

// Values returns what filled a run's slots, as people may see it.
func (r Run) Values() []string {
	if r.Slots != nil {
		return r.Slots
	}
	if r.Call != nil && r.Call.SkillID != "" {
		return r.Call.Values()
	}
	task, _ := skill.ParseTask(r.Task) // a task that was erased has no values
	if r.Call != nil {
		task, _ = task.WithValues(r.Call.Inputs) // they were checked when the run was queued
	}
	return task.Slots
}
