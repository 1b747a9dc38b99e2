package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Match is a skill with the script of its current revision.
type Match struct {
	Skill  skill.Skill
	Script skill.Script
	// Task is the one that was asked, with its values in the script's slots. With no script, it is as it was asked.
	Task skill.Task
	// Refused says which input is missing, unknown or not of its type. Nobody is to try such a task.
	Refused error
	// ReadAs is the task with its quotes, if it came without some of them.
	ReadAs string
	// Passwords are the words of a task that found no skill which stand where a wording like it has a password.
	Passwords []string
	// unknown is set if no skill has the task's signature, not even a deprecated one.
	unknown bool
}

// Match finds the skill that can replay a task, from a run's own start address if it has one.
// If none can, the error is a *run.Failure that says why, and the match has the skill if there is one.
func (l *Library) Match(ctx context.Context, host string, task skill.Task, start string) (Match, error) {
	match, err := l.match(ctx, host, task, start)
	if task.AsTyped != nil && (match.Skill.ID == "" || !task.HasNamesOf(match.Script.Inputs)) {
		other, otherErr := l.match(ctx, host, *task.AsTyped, start)
		switch {
		case other.Skill.ID != "" && (match.Skill.ID == "" || task.HasNamesOf(other.Script.Inputs)):
			match, err = other, otherErr
		case match.Skill.ID == "":
			match.Skill.ApproveWrites = match.Skill.ApproveWrites || other.Skill.ApproveWrites
		}
	}
	if match.unknown {
		return l.Finder.matchUnquoted(ctx, host, start, match, err)
	}
	return match, err
}

// match goes by the task's signature alone.
func (l *Library) match(ctx context.Context, host string, task skill.Task, start string) (Match, error) {
	s, err := l.store.Skills.BySignature(ctx, host, task.Signature)
	if fault.Is(err, fault.KindNotFound) {
		// An erased skill's Ask first binds the agent, as a deprecated one's does.
		asksFirst, err := l.store.Erasure.AskedFirst(ctx, host, task.Signature)
		if err != nil {
			return Match{Task: task}, err
		}
		return Match{Skill: skill.Skill{ApproveWrites: asksFirst}, Task: task, unknown: true}, run.Fail(run.NoSkill, "%s has no skill for this task. Teach it once, by pointing at the live page or with the steps of a demonstration, or set a model so that the agent can learn it.", host)
	}
	if err != nil {
		return Match{Task: task}, err
	}
	if s.Deprecated {
		// Nothing of the skill is used but its Ask first, which binds the agent that does the task in its place.
		return Match{Skill: skill.Skill{ApproveWrites: s.ApproveWrites}, Task: task}, run.Fail(run.NoSkill, "The skill for this task is deprecated. Restore it from its page, or teach it again, by pointing or with a demonstration.")
	}
	match := Match{Skill: l.shown(s), Task: task}
	script, err := l.script(ctx, l.store.Queries, s)
	if err != nil {
		return match, err
	}
	found, isKnown, err := l.wordingFor(ctx, l.store.Queries, s, task)
	if err != nil {
		return match, err
	}
	if script == nil || !isKnown && len(script.Inputs) > 1 {
		return match, run.Fail(run.NoSkill, "The skill for this task lived only in the memory of a process, and this one does not hold it. Teach it again, with a slot or a named secret for its sensitive text.")
	}
	match.Script = *script
	if match.Task, match.Refused = task.Bind(found, *script); match.Refused != nil {
		return match, run.Fail(refusalReason(match.Task), "The skill cannot run with these values: %s.", refusalWords(match.Refused, script.Inputs))
	}
	if s.State == skill.Quarantine {
		return match, run.Fail(run.SkillQuarantined, "The skill for this task is in quarantine. Teach it again, by pointing or with a demonstration, or release it from its page.")
	}
	if s.Obstacle != "" {
		return match, run.Fail(run.SlotUnusable, "%s", run.FromProse(s.Obstacle))
	}
	if err := script.CheckValues(match.Task.Slots, start); err != nil {
		return match, run.Fail(run.SlotUnusable, "The skill cannot run with these values: %s.", run.FromProse(err.Error()))
	}
	return match, nil
}

// refusalReason tells a value that does not suit its type from one that is missing or unknown.
func refusalReason(task skill.Task) run.Reason {
	for slot, in := range task.Inputs {
		if task.Slots[slot] != "" && in.Check(task.Slots[slot]) != nil {
			return run.ValueRejected
		}
	}
	return run.SlotUnusable
}

// refusalWords names a refused input by its label.
func refusalWords(refused error, inputs skill.Inputs) say.Text {
	if found, ok := errors.AsType[*fault.Error](refused); ok {
		if slot := inputs.Find(strings.TrimPrefix(found.Field, "inputs.")); slot >= 0 {
			return run.FromProse(inputs[slot].Shown() + " " + found.Message)
		}
	}
	return run.FromProse(refused.Error())
}

// script returns a skill's current script, or nil if it is memory-only and this process does not hold it.
func (l *Library) script(ctx context.Context, q *db.Queries, s db.Skill) (*skill.Script, error) {
	if s.Owner == 0 {
		revision, err := q.Skills.Revision(ctx, s.ID, s.Rev)
		return revision.Script, err
	}
	if held, ok := l.memory.use(s.ID, s.Essence); ok {
		return &held.script, nil
	}
	return nil, nil
}

// Found is a skill with its slots filled, for an agent that has its own browser. Named secrets stay as references.
type Found struct {
	Skill skill.Skill  `json:"skill"`
	Start string       `json:"start,omitempty"`
	Steps []skill.Step `json:"steps"`
	// Templates are the steps before Slots were put into them.
	Templates []skill.Step `json:"-"`
	Slots     []string     `json:"-"`
}

// Find returns the steps for a task, or a not-found fault that says why there are none.
func (l *Library) Find(ctx context.Context, host, text string) (Found, error) {
	host, task, err := parseKey(host, text)
	if err != nil {
		return Found{}, err
	}
	match, err := l.Match(ctx, host, task, "")
	if miss := run.AsFailure(err); miss != nil {
		return Found{}, fault.NotFound("%s", miss.Message)
	}
	// An output stays as its name, for the outside agent to fill.
	values := skill.Values{Slots: slices.Clone(match.Task.Slots)}
	for slot, in := range match.Script.Inputs {
		if in.IsOutput() {
			values.Slots[slot] = in.Reference()
		}
	}
	found := Found{Skill: match.Skill, Start: values.FillURL(match.Script.Start), Templates: match.Script.Steps, Slots: values.Slots}
	for _, step := range match.Script.Steps {
		if slices.ContainsFunc(step.Slots(), match.Task.LeftOut) {
			continue
		}
		step.Effect, step.Corrected, step.Lent = nil, nil, nil
		found.Steps = append(found.Steps, values.FillStep(step))
	}
	return found, err
}

// namedHosts is how many hosts a refusal names.
const namedHosts = 4

// OnlyHost returns the one host that has a skill for a task, for a run that names no address.
func (l *Library) OnlyHost(ctx context.Context, task skill.Task) (string, error) {
	hosts, err := l.store.Skills.HostsWithSignature(ctx, task.Signature, namedHosts)
	if err == nil && len(hosts) == 0 && task.AsTyped != nil {
		hosts, err = l.store.Skills.HostsWithSignature(ctx, task.AsTyped.Signature, namedHosts)
	}
	if err == nil && len(hosts) == 0 {
		hosts, err = l.Finder.hostsReading(ctx, task)
	}
	switch {
	case err != nil:
		return "", err
	case len(hosts) == 0:
		return "", fault.Invalid("url", "is missing; no host has a skill for this task, so give the address where it starts%s", l.Finder.nearestAnywhere(ctx, task))
	case len(hosts) > 1:
		return "", fault.Invalid("url", "is missing; several hosts have a skill for this task (%s), so give the address where it starts", strings.Join(hosts[:min(len(hosts), namedHosts)], ", "))
	}
	return hosts[0], nil
}

// Owner returns the live process that alone holds a task's memory-only skill, or 0.
func (l *Library) Owner(ctx context.Context, host string, task skill.Task) (int32, error) {
	s, err := l.store.Skills.BySignature(ctx, host, task.Signature)
	if fault.Is(err, fault.KindNotFound) || err == nil && (s.Persisted || s.Deprecated) {
		return 0, nil
	}
	if err != nil {
		return 0, fmt.Errorf("finding the skill's process: %w", err)
	}
	alive, err := l.store.ProcessAlive(ctx, s.Owner)
	if !alive {
		return 0, err
	}
	return s.Owner, nil
}
