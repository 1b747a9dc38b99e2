package runner

import (
	"context"
	"fmt"
	"slices"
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
	// Inputs are those that a caller gives, in the order of their numbers.
	Inputs []skill.PlacedInput
}

// CallableOf lists a skill's inputs.
func CallableOf(detail library.Detail) Callable {
	return Callable{Detail: detail, Inputs: detail.Placed()}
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
func (c Callable) Input(name string) (skill.PlacedInput, bool) {
	if i := c.indexOf(name); i >= 0 {
		return c.Inputs[i], true
	}
	return skill.PlacedInput{}, false
}

func (c Callable) indexOf(name string) int {
	return c.indexOfSlot(c.Script.Inputs.FindOrCount(name))
}

func (c Callable) indexOfSlot(slot int) int {
	return slices.IndexFunc(c.Inputs, func(in skill.PlacedInput) bool { return in.Number == slot+1 })
}

// values puts a call's values in the order of Inputs. Each required input must be given once, and nothing else.
func (c Callable) values(call run.SkillCall) ([]string, error) {
	values, given := make([]string, len(c.Inputs)), make([]bool, len(c.Inputs))
	for _, named := range call.Inputs {
		i := c.indexOf(named.Name)
		if i < 0 {
			return nil, fault.Invalid("inputs", "has %.80q, but %s", named.Name, c.takes())
		}
		if given[i] {
			return nil, fault.Invalid("inputs."+c.Inputs[i].Name, "is given twice, under two of its names")
		}
		values[i], given[i] = named.Value, true
	}
	for i, in := range c.Inputs {
		if in.Required && !given[i] {
			return nil, fault.Invalid("inputs."+in.Name, "is missing; %s", c.takes())
		}
	}
	return values, nil
}

func (c Callable) takes() string { return c.Script.Inputs.Takes() }

// InputNames lists the names of Inputs.
func (c Callable) InputNames() []string { return c.Script.Inputs.Names() }

// CheckValue says why a value cannot be that of Inputs[i]. Its fault names no field; see fault.Under.
func (c Callable) CheckValue(i int, value string) error {
	in := c.Inputs[i]
	return c.Script.CheckValue(in.Number-1, in.Given(value))
}

var errMemoryOnly = fault.New(fault.KindConflict, "This skill is memory-only, and can be run only by its task.")

func (c Callable) hasTask() bool { return c.Task != "" && !strings.Contains(c.Task, secret.Hidden) }

// Call asks for the skill with one value for each of Inputs, which is empty for one that is left out. options has no task, host or steps,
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
	}
	var shown []string
	for _, i := range c.blanksFirst() {
		call.Inputs = append(call.Inputs, run.Input{Name: c.Inputs[i].Name, Value: values[i]})
		shown = append(shown, shownValue(c.Inputs[i].Given(values[i])))
	}
	call.Task, call.Host, call.URL = skill.Phrase(c.Task, shown), c.Host, strings.TrimSpace(options.URL)
	if host := skill.HostOf(call.URL); host != "" && host != c.Host {
		return run.Call{}, fault.Invalid("url", "must be on %s, since skills never cross hosts", c.Host)
	}
	return call, nil
}

// blanksFirst orders the indexes of Inputs as a call has them.
func (c Callable) blanksFirst() (order []int) {
	for _, slot := range c.Wording.BlankSlots() {
		if i := c.indexOfSlot(slot); i >= 0 {
			order = append(order, i)
		}
	}
	for i := range c.Inputs {
		if !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	return order
}

// shownValue is a value as the task of a call by skill quotes it. A long one is left out, since a part of it could cut a secret in two.
// So is one that looks like a secret's name, since the agent may type a secret that its task names.
func shownValue(value string) string {
	if utf8.RuneCountInString(value) > skill.MaxSlotLength || len(skill.References(value)) > 0 {
		return "…"
	}
	return value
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
	for i, in := range call.Inputs { // the values that the task does not show count too
		if call.SkillID == "" || i >= len(c.Wording.BlankSlots()) && in.Value != "" || shownValue(in.Value) != in.Value {
			call.Task += fmt.Sprintf("\n%q %q", in.Name, in.Value)
		}
	}
	return call.Request
}
