package erasure

import (
	"slices"

	"rote/internal/model/mention"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// withoutSeenWords returns a script without the mentions that teaching only happened to see on a page.
// A step whose checks need the value learns them afresh.
func withoutSeenWords(script skill.Script, value mention.Value) skill.Script {
	script.Steps, script.Inputs = slices.Clone(script.Steps), slices.Clone(script.Inputs)
	for i, in := range script.Inputs {
		script.Inputs[i] = withoutOffered(in, value)
	}
	for i := range script.Steps {
		step := &script.Steps[i]
		step.Effect = step.Effect.WithoutTerms(func(term skill.Term) bool { return holds(value, term) })
		step.Target, step.To = withoutHints(step.Target, value), withoutHints(step.To, value)
		step.Effect = withoutShown(step.Effect, value)
	}
	return script
}

// withoutOffered returns an input without the options, and a builder's words about it, that mention the value.
func withoutOffered(in skill.Input, value mention.Value) skill.Input {
	mentions := func(text string) bool { return holds(value, skill.Input{Example: text}) }
	in.Options = slices.DeleteFunc(slices.Clone(in.Options), mentions)
	in.Aliases = slices.DeleteFunc(slices.Clone(in.Aliases), func(alias string) bool { return holds(value, skill.Input{Aliases: []string{alias}}) })
	in.Binding = in.Binding && (len(in.Options) > 0 || in.Shape != "")
	if mentions(in.Example) {
		in.Example = ""
	}
	if mentions(in.Default) { // a caller who relied on it is refused, and does not have the input's steps skipped unawares
		in.Default, in.Required = "", true
	}
	in.Description = value.Replace(in.Description, secret.Hidden)
	return in
}

func withoutHints(target *skill.Target, value mention.Value) *skill.Target {
	if target == nil {
		return nil
	}
	left := *target
	left.Frame = withoutHints(left.Frame, value)
	if left.Described() && holds(value, left.Hints) {
		left.Hints = &skill.Hints{Tag: left.Hints.Tag, Type: left.Hints.Type}
	}
	return &left
}

func withoutShown(effect *skill.Effect, value mention.Value) *skill.Effect {
	if !holds(value, effect) {
		return effect
	}
	split := value.Split(effect.Shows) != nil
	mentions := func(text string) bool {
		return value.Find(withoutPlaceholders(text)) != nil || split && value.IsPart(text)
	}
	left := *effect
	left.Shows = slices.DeleteFunc(slices.Clone(left.Shows), mentions)
	left.Warnings = slices.DeleteFunc(slices.Clone(left.Warnings), mentions)
	left.Signs = left.Signs.Without(mentions)
	lostItsEvidence := effect.Signs == nil && len(effect.Shows) > 0 && len(left.Shows)+len(left.Notices) == 0
	if lostItsEvidence || holds(value, left) {
		return nil
	}
	return &left
}

// scrubbed is withoutSeenWords, or nil for a script that cannot do without the value.
func (value sought) scrubbed(script skill.Script) *skill.Script {
	left := withoutSeenWords(script, value.Value)
	if holds(value.Value, left) {
		return nil
	}
	return &left
}
