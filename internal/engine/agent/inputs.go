package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// maxNamed bounds the inputs that the model may name.
const maxNamed = 30

// namedValues are the inputs of a call, by name. Whatever is no text or number is left out, since a name is never worth a failed call.
type namedValues []skill.NamedValue

func (n *namedValues) UnmarshalJSON(data []byte) error {
	var entries map[string]json.RawMessage
	_ = json.Unmarshal(data, &entries) // what is no object names nothing
	if entries == nil {
		return nil
	}
	*n = namedValues{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var value looseText
		if json.Unmarshal(entries[name], &value) == nil && strings.TrimSpace(string(value)) != "" && len(*n) < maxNamed {
			*n = append(*n, skill.NamedValue{Name: name, Value: string(value)})
		}
	}
	return nil
}

// with returns these names, and those of some others that neither have one of their names nor one of their values.
func (n namedValues) with(others []skill.NamedValue) namedValues {
	for _, other := range others {
		clashes := func(one skill.NamedValue) bool {
			return one.Name == other.Name || strings.EqualFold(one.Value, other.Value)
		}
		if !slices.ContainsFunc(n, clashes) {
			n = append(slices.Clip(n), other)
		}
	}
	return n
}

func newLearner(job Job) *replay.Learner {
	options := replay.LearnerOptions{Fixed: job.HandedOver, Watched: job.Watched, Known: slices.Clone(job.Files)}
	if job.Replay != nil {
		for _, step := range slices.Concat(job.Replay.Done, job.Replay.Left) {
			options.Known = append(options.Known, skill.LiteralPart(step.Value+"\n"+step.URL))
			if step.Target != nil {
				options.Known = append(options.Known, skill.LiteralPart(step.Target.Name))
			}
		}
	}
	return replay.NewLearner(job.Session, options)
}

// briefOnInputs tells the model the values that have names. A long one is only referred to, since it need not be read to be typed.
func briefOnInputs(b *strings.Builder, task skill.Task) {
	for slot, in := range task.Inputs {
		switch value := task.Slots[slot]; {
		case in.Name == "":
		case task.LeftOut(slot):
			fmt.Fprintf(b, "The input %s is left out, so leave its field as it is.\n", in.Name)
		case utf8.RuneCountInString(value) > skill.MaxSlotLength:
			fmt.Fprintf(b, "The input %s is a text of %d characters. Type it as %s.\n", in.Name, utf8.RuneCountInString(value), in.Reference())
		default:
			fmt.Fprintf(b, "The input %s is %q. You may type it as %s.\n", in.Name, value, in.Reference())
		}
	}
}

// nameInputs takes the names that the model gives before its first step. A skill that has those inputs then does the task.
func (a *agent) nameInputs(ctx context.Context, named namedValues) (string, error) {
	if refusal, refused := errors.AsType[*fault.Error](a.learner.Name(named)); refused {
		return "", toolErrorf("%s.", refusal)
	}
	task := a.Session.Task()
	a.Values = task.Slots
	if len(named) > 0 {
		a.Journal.Add(run.RawEvent{Kind: run.EventAction, Name: "inputs", Text: say.Textf("The agent named the task's inputs: %s.", strings.Join(task.Inputs.Names(), ", "))})
	}
	if a.Knows != nil && len(named) > 0 && a.Knows(ctx, task) {
		return "", ErrYielded
	}
	return "Named. Enter each value exactly as you gave it.", nil
}

// askAboutInputs returns the inputs of a success. If some are not sound, it says so once.
func (a *agent) askAboutInputs(given namedValues) (namedValues, error) {
	if a.askedAboutInputs && given != nil {
		return given, nil // it may withdraw a name that it gave at the start
	}
	named := given.with(a.learner.Named()).with(a.calledNames)
	objections := a.learner.Objections(named)
	if len(objections) == 0 || a.askedAboutInputs {
		return named, nil
	}
	a.askedAboutInputs = true
	return named, toolErrorf("the evidence stands, but %s. If that means the task is not done, do the rest. Otherwise call finish again, "+
		"with all of the inputs that a step did use and no others.", strings.Join(objections, "; "))
}
