package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

const (
	maxListedSkills  = 20
	maxListedOptions = 12
	maxDeprecations  = 3
	// maxOutputText is how much the model is told of each output of a skill.
	maxOutputText = 1_000
)

// Skills is the library of the task's host. A *fault.Error from it is told to the model.
type Skills interface {
	// List returns the skills that have some of a search's words, the nearest first, or any skills for no search.
	List(ctx context.Context, search string, limit int) (skills []Listed, more bool, err error)
	// Run replays a skill in the job's session. What it returns is true whether or not there is an error.
	Run(ctx context.Context, call SkillCall) (replay.Called, error)
	Deprecate(ctx context.Context, id, reason string) error
}

// Listed is a skill with its script, which is empty for a private one.
type Listed struct {
	Skill  skill.Skill
	Script skill.Script
	// Unfit completes "That skill …" for one that cannot be run.
	Unfit string
}

// SkillCall is the model's wish to run a skill.
type SkillCall struct {
	ID     string
	Inputs []skill.NamedValue
	// Here says whether it starts on the present page. It is nil if the model has not said.
	Here *bool
	// Replay takes the skill's steps, once the library has allowed the call.
	Replay func(context.Context, replay.Callee) (replay.Called, error)
}

func withoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", "") }

// refusal turns a fault into a tool's error.
func (a *agent) refusal(err error) error {
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return toolError(a.safeTextUpTo(refusal.Error(), 3*maxLineText))
	}
	return err
}

func (a *agent) listSkills(ctx context.Context, search string) (string, error) {
	skills, more, err := a.Skills.List(ctx, clip.Runes(withoutNUL(search), maxLineText), maxListedSkills)
	if err != nil {
		return "", a.refusal(err)
	}
	lines := []string{fmt.Sprintf("%d skills:", len(skills))}
	for _, listed := range skills {
		lines = append(lines, a.skillLines(listed)...)
	}
	if more {
		lines = append(lines, "There are more; narrow the list with search.")
	}
	return strings.Join(lines, "\n"), nil
}

// skillLines says what a skill does and what it takes.
func (a *agent) skillLines(listed Listed) []string {
	s, script := listed.Skill, listed.Script
	task := "(private)"
	if s.Persisted {
		task = a.safeText(s.Title)
	}
	lines := []string{fmt.Sprintf("%s | %s | %s | %d replays, %d fails", s.ID, task, s.State, s.Replays, s.Fails)}
	if listed.Unfit != "" {
		return append(lines, " It "+listed.Unfit+", so it cannot be run.")
	}
	for _, in := range script.Placed() {
		lines = append(lines, " input "+a.safeTextUpTo(inputWords(in.Input), 2*maxLineText))
	}
	facts := []string{"only reads"}
	if slices.ContainsFunc(script.Steps, func(step skill.Step) bool { return step.Effect == nil || step.Effect.Wrote() }) {
		facts[0] = "saves something"
	}
	if outputs := script.Outputs(); len(outputs) > 0 {
		facts = append(facts, "returns "+strings.Join(outputs, ", "))
	}
	if script.Start != "" {
		facts = append(facts, "starts at "+script.Inputs.ToNames(script.Start))
	}
	return append(lines, " "+a.safeTextUpTo(strings.Join(facts, "; "), 2*maxLineText))
}

func inputWords(in skill.Input) string {
	words := fmt.Sprintf("%s: %s", in.Name, in.Type)
	if len(in.Options) > 0 {
		words += fmt.Sprintf(" %q", in.Options[:min(len(in.Options), maxListedOptions)])
	}
	if more := len(in.Options) - maxListedOptions; more > 0 {
		words += fmt.Sprintf(" and %d more", more)
	}
	if !in.Required {
		words += ", optional"
	}
	if in.Default != "" {
		words += fmt.Sprintf(", %q if left out", in.Default)
	}
	if in.Description != "" {
		words += ". " + in.Description
	}
	return words
}

// skillCallOf reads the arguments of run_skill. Unlike a name for finish, no input that is wrong may be passed over.
func skillCallOf(encoded string, valueOf func(reference string) (string, bool)) (SkillCall, error) {
	var args struct {
		ID     string
		Inputs map[string]json.RawMessage
		Here   *bool
	}
	if json.Unmarshal([]byte(encoded), &args) != nil || len(args.Inputs) > skill.MaxInputs {
		return SkillCall{}, toolErrorf("inputs must be an object with a value for each name, and here must be true or false.")
	}
	call := SkillCall{ID: strings.TrimSpace(withoutNUL(args.ID)), Here: args.Here}
	for _, name := range slices.Sorted(maps.Keys(args.Inputs)) {
		var given *skill.InputValue
		if err := json.Unmarshal(args.Inputs[name], &given); err != nil {
			return call, toolErrorf("inputs.%s: must be text, a number, true or false.", clip.Runes(name, 80))
		}
		if given == nil {
			continue
		}
		value, isReference := valueOf(string(*given))
		if !isReference {
			value = string(*given)
		}
		if !isReference && (len(skill.References(value)) > 0 || skill.NamesSlot(value)) {
			return call, toolErrorf("inputs.%s: must be a plain text, or one input or output of this run and nothing else. It cannot name a secret.", clip.Runes(name, 80))
		}
		call.Inputs = append(call.Inputs, skill.NamedValue{Name: name, Value: value})
	}
	return call, nil
}

// valueOf returns the text that an {{input:name}} or an {{output:name}} stands for.
func (a *agent) valueOf(reference string) (string, bool) {
	task := a.Session.Task()
	for slot, in := range task.Inputs {
		if (in.Name != "" || in.IsOutput()) && in.Reference() == reference {
			return task.Slots[slot], true
		}
	}
	for name, output := range a.Session.Result().Outputs {
		if skill.OutputSlot(name).Reference() == reference && output.Text != "" && len(skill.References(output.Text)) == 0 {
			return output.Text, true
		}
	}
	return "", false
}

func (a *agent) runSkill(ctx context.Context, encoded string) (string, error) {
	call, err := skillCallOf(encoded, a.valueOf)
	if err != nil {
		return "", err
	}
	call.Replay = func(ctx context.Context, callee replay.Callee) (replay.Called, error) {
		return a.learner.Call(ctx, callee, a.Hosts)
	}
	called, err := a.Skills.Run(ctx, call)
	a.host = skill.HostOf(a.Session.Page().URL())
	if err == nil {
		a.calledNames = a.calledNames.with(called.Named)
	}
	failure := run.AsFailure(err)
	switch {
	case err == nil:
		return "The skill ran to its end, and each step was checked.\n" + a.callReport(called), nil
	case failure == nil || failure.Reason.EndsRun():
		return "", a.refusal(err)
	}
	return "", toolErrorf("the skill stopped: %s\n%s", a.safeTextUpTo(failure.Cause(), 1000), a.callReport(called))
}

// callReport says what a called skill has done, written and read, and what it has left undone.
func (a *agent) callReport(called replay.Called) string {
	var lines []string
	outputs := a.Session.Result().Outputs
	for _, step := range called.Done {
		line := "Done: " + a.safeText(a.Session.Words(step))
		if output, read := outputs[step.As]; read && step.Action.Has(skill.Outputs) {
			encoded, _ := output.MarshalJSON() // it holds only texts
			line += ", which is " + a.safeTextUpTo(string(encoded), maxOutputText)
		}
		lines = append(lines, line)
	}
	for _, step := range called.Skipped {
		lines = append(lines, "Not needed: "+a.safeText(a.Session.Words(step)))
	}
	for _, step := range called.Left {
		lines = append(lines, "Not done: "+a.safeText(a.Session.Words(step)))
	}
	for _, write := range called.Writes {
		lines = append(lines, fmt.Sprintf("Sent %s %s, %s", write.Method, a.safeText(write.URL), writeOutcome(write)))
	}
	if len(called.Writes) == 0 {
		lines = append(lines, "Nothing was sent that saves.")
	}
	return strings.Join(lines, "\n")
}

func writeOutcome(write run.Write) string {
	switch write.Written() {
	case run.Accepted:
		return "and the site accepted it. Do not do that again."
	case run.Refused:
		return fmt.Sprintf("and the site refused it with %d.", write.Status)
	}
	return "and it may have been saved. Do not do that again."
}

func (a *agent) deprecate(ctx context.Context, args arguments) (string, error) {
	if a.deprecations >= maxDeprecations {
		return "", toolErrorf("one run may deprecate %d skills at most.", maxDeprecations)
	}
	if err := a.Skills.Deprecate(ctx, withoutNUL(args.ID), clip.Runes(args.Reason, 300)); err != nil {
		return "", a.refusal(err)
	}
	a.deprecations++
	a.Journal.Add(run.RawEvent{Kind: run.EventSkill, Name: "deprecated", Text: say.Textf("The agent deprecated a skill: %s", clip.Runes(a.Masker.Mask(args.Reason), 300))})
	return "Deprecated.", nil
}
