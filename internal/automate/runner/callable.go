package runner

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// Callable is a skill as seen by a caller who has its id and values, and no task.
type Callable struct {
	library.Detail
	// Inputs has one entry for each slot, in the task's order.
	Inputs []skill.Input
}

// CallableOf names a skill's inputs.
func CallableOf(detail library.Detail) Callable {
	var earlier []skill.Script
	for _, revision := range detail.Revisions {
		if revision.Rev != detail.Rev && revision.Script != nil {
			earlier = append(earlier, *revision.Script)
		}
	}
	return Callable{Detail: detail, Inputs: skill.Inputs(detail.Task, detail.Script, earlier)}
}

// Callable returns a skill with its inputs.
func (r *Runner) Callable(ctx context.Context, id string) (Callable, error) {
	detail, err := r.options.Library.Get(ctx, id)
	if err != nil {
		return Callable{}, err
	}
	return CallableOf(detail), nil
}

// Input finds the input that a name or a number stands for. Letter case and punctuation do not count.
func (c Callable) Input(name string) (skill.Input, bool) {
	name = skill.InputName(name)
	for _, is := range []func(skill.Input) bool{
		func(in skill.Input) bool { return name == in.Name || name == strconv.Itoa(in.Number) },
		func(in skill.Input) bool { return slices.Contains(in.Aliases, name) },
	} {
		if i := slices.IndexFunc(c.Inputs, is); i >= 0 {
			return c.Inputs[i], true
		}
	}
	return skill.Input{}, false
}

// values puts a call's inputs in the order of the slots. Each input must be given once, and nothing else.
func (c Callable) values(call run.SkillCall) ([]string, error) {
	if call.Wording == c.Task { // they are in that order already, even if a field has been renamed since
		return call.Values(), nil
	}
	values, given := make([]string, len(c.Inputs)), make([]bool, len(c.Inputs))
	for _, named := range call.Inputs {
		in, known := c.Input(named.Name)
		if !known {
			return nil, fault.Invalid("inputs", "has %.80q, but %s", named.Name, c.takes())
		}
		if given[in.Number-1] {
			return nil, fault.Invalid("inputs."+in.Name, "is given twice, under two of its names")
		}
		values[in.Number-1], given[in.Number-1] = named.Value, true
	}
	if i := slices.Index(given, false); i >= 0 {
		return nil, fault.Invalid("inputs."+c.Inputs[i].Name, "is missing; %s", c.takes())
	}
	return values, nil
}

func (c Callable) takes() string {
	if len(c.Inputs) == 0 {
		return "this skill takes no inputs"
	}
	return "this skill takes " + strings.Join(c.InputNames(), ", ")
}

// InputNames lists the inputs' names, in the task's order.
func (c Callable) InputNames() []string {
	names := make([]string, len(c.Inputs))
	for i, in := range c.Inputs {
		names[i] = in.Name
	}
	return names
}

// CheckValue says why a value cannot fill a slot, counted from 0. Its fault names no field; see fault.Under.
func (c Callable) CheckValue(slot int, value string) error {
	switch {
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return fault.Invalid("", "must be UTF-8 text without NUL characters")
	case utf8.RuneCountInString(value) > skill.MaxSlotLength:
		return fault.Invalid("", "is longer than %d characters", skill.MaxSlotLength)
	case strings.TrimSpace(value) == "" && !c.Inputs[slot].MayBeEmpty:
		return fault.Invalid("", "is empty, and the skill needs it to find something")
	case skill.IsReference(value):
		return fault.Invalid("", "must be plain text, and cannot name a secret")
	}
	return nil
}

var errMemoryOnly = fault.New(fault.KindConflict, "This skill is memory-only, and can be run only by its task.")

func (c Callable) hasTask() bool { return c.Task != "" && !strings.Contains(c.Task, secret.Hidden) }

// Call asks for the skill with one value for each input, in their order. options has no task, host or steps,
// and with no address the run starts where the skill was taught.
func (c Callable) Call(values []string, options run.Request) (run.Call, error) {
	if !c.hasTask() {
		return run.Call{}, errMemoryOnly
	}
	if len(values) != len(c.Inputs) {
		return run.Call{}, fault.Invalid("inputs", "has %d values, but %s", len(values), c.takes())
	}
	call := run.Call{Request: options, SkillCall: run.SkillCall{SkillID: c.ID, Wording: c.Task}}
	for i, value := range values {
		if err := c.CheckValue(i, value); err != nil {
			return run.Call{}, fault.Under("inputs."+c.Inputs[i].Name, err)
		}
		call.Inputs = append(call.Inputs, run.Input{Name: c.Inputs[i].Name, Value: value})
	}
	call.Task, call.Host, call.URL = skill.Phrase(c.Task, values), c.Host, strings.TrimSpace(options.URL)
	if host := skill.HostOf(call.URL); host != "" && host != c.Host {
		return run.Call{}, fault.Invalid("url", "must be on %s, since skills never cross hosts", c.Host)
	}
	return call, nil
}

// bind checks a call by skill against the skill as it is now.
func (c Callable) bind(call run.Call) (run.Call, error) {
	if !c.hasTask() {
		return run.Call{}, errMemoryOnly
	}
	values, err := c.values(call.SkillCall)
	if err != nil {
		return run.Call{}, err
	}
	return c.Call(values, call.Request)
}

// keyed returns the request to which a bound call's idempotency key is tied. If a value holds an address on the skill's host,
// the keys that version 1 stored are tied to the skill's start address too.
func (c Callable) keyed(call run.Call) run.Request {
	inTask := skill.FirstURL(call.Task)
	inValue := skill.HostOf(inTask) == c.Host && inTask != skill.FirstURL(c.Task)
	if call.SkillID != "" && call.URL == "" && inValue {
		call.URL = skill.Values{Slots: call.Values()}.FillURL(c.Start)
	}
	return call.Request
}
