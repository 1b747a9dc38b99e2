package runner

import (
	"context"
	"maps"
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

// Values puts named values in the order of the slots. Each input must be given once, and nothing else.
func (c Callable) Values(named map[string]string) ([]string, error) {
	values, given := make([]string, len(c.Inputs)), make([]bool, len(c.Inputs))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		in, known := c.Input(name)
		if !known {
			return nil, fault.Invalid("inputs", "has %.80q, but %s", name, c.takes())
		}
		if given[in.Number-1] {
			return nil, fault.Invalid("inputs."+in.Name, "is given twice, under two of its names")
		}
		values[in.Number-1], given[in.Number-1] = named[name], true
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
	}
	// A value that is not read back as this slot would ask for some other task.
	task, err := skill.ParseTask(skill.Phrase("Use "+skill.Blank, []string{value}))
	switch {
	case err == nil && slices.Equal(task.Slots, []string{value}):
		return nil
	case len(skill.References(value)) > 0:
		return fault.Invalid("", "must be plain text, and cannot name a secret")
	}
	return fault.Invalid("", "must be plain text with fewer kinds of quotation mark")
}

// Request asks for the skill with one value for each input. An empty address starts where the skill was taught.
func (c Callable) Request(values []string, address string) (run.Request, error) {
	if c.Task == "" || strings.Contains(c.Task, secret.Hidden) {
		return run.Request{}, fault.New(fault.KindConflict, "This skill is memory-only, and can be run only by its task.")
	}
	if len(values) != len(c.Inputs) {
		return run.Request{}, fault.Invalid("inputs", "has %d values, but %s", len(values), c.takes())
	}
	for i, value := range values {
		if err := c.CheckValue(i, value); err != nil {
			return run.Request{}, fault.Under("inputs."+c.Inputs[i].Name, err)
		}
	}
	request := run.Request{Task: skill.Phrase(c.Task, values), Host: c.Host, URL: strings.TrimSpace(address)}
	if host := skill.HostOf(request.URL); host != "" && host != c.Host {
		return run.Request{}, fault.Invalid("url", "must be on %s, since skills never cross hosts", c.Host)
	}
	task, err := skill.ParseTask(request.Task)
	if err != nil {
		return run.Request{}, err
	}
	if !slices.Equal(task.Slots, values) {
		return run.Request{}, fault.Invalid("inputs", "hold quotation marks that pair up with one in the skill's task")
	}
	// A run starts at its task's first address, and a value that happens to hold one must not move it.
	if inTask := skill.FirstURL(request.Task); request.URL == "" && skill.HostOf(inTask) == c.Host && inTask != skill.FirstURL(c.Task) {
		request.URL = skill.Values{Slots: values}.FillURL(c.Start)
	}
	return request, nil
}

// SkillRequest asks for a run of one skill. The fields after Inputs are those of run.Request.
type SkillRequest struct {
	// Inputs has each input's value under its name or its number.
	Inputs        map[string]skill.InputValue `json:"inputs,omitempty"`
	URL           string                      `json:"url,omitempty"`
	Secrets       map[string]string           `json:"secrets,omitempty"`
	Files         map[string][]byte           `json:"files,omitempty"`
	Fallback      run.Fallback                `json:"fallback,omitempty"`
	StepTimeoutMS int                         `json:"step_timeout_ms,omitempty"`
	SignIn        string                      `json:"sign_in,omitempty"`
	AllowHosts    []string                    `json:"allow_hosts,omitempty"`
	Rehearse      bool                        `json:"rehearse,omitempty"`
	Coach         bool                        `json:"coach,omitempty"`
}

// SubmitSkill is Submit for a skill's id and its inputs.
func (r *Runner) SubmitSkill(ctx context.Context, id string, asked SkillRequest, by, idempotencyKey string) (run.Run, error) {
	c, err := r.Callable(ctx, id)
	if err != nil {
		return run.Run{}, err
	}
	named := make(map[string]string, len(asked.Inputs))
	for name, value := range asked.Inputs {
		named[name] = string(value)
	}
	values, err := c.Values(named)
	if err != nil {
		return run.Run{}, err
	}
	request, err := c.Request(values, asked.URL)
	if err != nil {
		return run.Run{}, err
	}
	request.Secrets, request.Files, request.Fallback = asked.Secrets, asked.Files, asked.Fallback
	request.StepTimeoutMS, request.SignIn, request.AllowHosts = asked.StepTimeoutMS, asked.SignIn, asked.AllowHosts
	request.Rehearse, request.Coach = asked.Rehearse, asked.Coach
	if !c.Deprecated {
		return r.Submit(ctx, request, by, idempotencyKey)
	}
	// A request that is sent again still learns what became of it.
	retry, err := r.retryKey(request, by, idempotencyKey)
	if err != nil {
		return run.Run{}, err
	}
	if earlier, found, err := r.earlier(ctx, retry); found || err != nil {
		return earlier, err
	}
	return run.Run{}, fault.New(fault.KindConflict, "This skill is deprecated. Restore it to run it.")
}
