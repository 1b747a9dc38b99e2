package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

var (
	scopeKinds = []ScopeKind{InRow, InGroup, InDialog, InSection, OnPage}
	markKinds  = strings.Fields("label column place heading text field testid id href icon class tag action shape inline")
)

// Portable returns a script as another install can use it: without what refers to this one's corrections.
func (s Script) Portable() Script {
	s.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if s.Steps[i].Lent = nil; step.Corrected != nil { // its effect is from before the correction
			s.Steps[i].Corrected, s.Steps[i].Effect = nil, nil
		}
	}
	return s
}

// Adopt checks a script from a file, whose descriptions and effects Rote may not have written, and drafts it.
// As in teaching, sensitive text in an effect or a hint is dropped.
func Adopt(text string, script Script) (Task, Draft, error) {
	script, err := script.Portable().withAdoptedInputs()
	if err != nil {
		return Task{}, Draft{}, err
	}
	wording, err := PublicWording(text, script.Inputs)
	if err != nil {
		return Task{}, Draft{}, err
	}
	for i, step := range script.Steps {
		if err := step.Target.checkDescription(0); err != nil {
			return Task{}, Draft{}, fault.Under(fmt.Sprintf("steps[%d].target", i), err)
		}
		if err := step.To.checkDescription(0); err != nil {
			return Task{}, Draft{}, fault.Under(fmt.Sprintf("steps[%d].to", i), err)
		}
		if err := cmp.Or(step.checkRequests(), step.Effect.checkExpectations()); err != nil {
			return Task{}, Draft{}, fault.Under(fmt.Sprintf("steps[%d].effect", i), err)
		}
		step = step.mapText(func(p part, text string) string {
			if p == partHint && secret.DetectInURL(text) != "" {
				return ""
			}
			return text
		})
		step.Effect = step.Effect.redacted().WithoutTerms(func(t Term) bool { return t.Sensitive() != "" })
		script.Steps[i] = step
	}
	task, draft, err := Redraft(wording, script)
	if len(script.Inputs) == 0 { // the names are only proposed, and must not replace those of a skill that is here
		task.Inputs = nil
	}
	return task, draft, err
}

func (s Script) withAdoptedInputs() (Script, error) {
	if len(s.Inputs) > MaxInputs {
		return s, fault.Invalid("inputs", "has more than %d entries", MaxInputs)
	}
	s.Inputs = slices.Clone(s.Inputs)
	for slot, in := range s.Inputs {
		in.Type, in.Options = InputType(strings.ToLower(string(cmp.Or(in.Type, TextInput)))), tidyOptions(in.Options)
		in.Aliases = mapAll(partHint, in.Aliases, func(_ part, alias string) string { return InputName(alias) })
		s.Inputs[slot] = in.tidied()
		err := s.checkInput(slot)
		if name := s.Inputs[slot].Name; err == nil && name != "" && s.Inputs[:slot+1].Find(name) < slot {
			err = fault.Invalid("name", "is that of another input")
		}
		if err != nil {
			return s, fault.Under(fmt.Sprintf("inputs[%d]", slot), err)
		}
	}
	s.Inputs = s.Inputs.withSoundAliases()
	return s, nil
}

func (e *Effect) redacted() *Effect {
	if e == nil {
		return nil
	}
	redact := func(with string) func(string) string {
		return func(text string) string {
			return MapLiterals(text, func(literal string) string { return secret.Redact(literal, with) })
		}
	}
	c := e.mapPhrases(redact("#"))
	c.eachPath(func(path *Path) { path.Pattern = redact("*")(path.Pattern) })
	c.eachIndicator(func(indicator *Indicator) {
		indicator.Field, indicator.Value = redact("#")(indicator.Field), redact("#")(indicator.Value)
	})
	for _, write := range c.Writes {
		for field, template := range write.Carries {
			if secret.Detect(field+" "+LiteralPart(template)) != "" {
				delete(write.Carries, field)
			}
		}
	}
	return c
}

func (t *Target) checkDescription(depth int) error {
	switch {
	case t == nil:
		return nil
	case depth > maxFrameDepth:
		return fault.Invalid("", "goes deeper than %d frames", maxFrameDepth)
	case !t.Described() && t.Mark != nil:
		// A pointer is found without it, and could be another element.
		return fault.Invalid("hints", `is missing, and "mark" counts only with it`)
	case t.Described() && t.CSS != "":
		return fault.Invalid("css", `does not count beside "hints"; give one of the two`)
	case t.Mark != nil && !slices.Contains(markKinds, t.Mark.By):
		return fault.Invalid("mark.by", "must be one of %s", strings.Join(markKinds, ", "))
	case t.Mark != nil && t.Hints.Tag == "":
		return fault.Invalid("hints.tag", "is missing")
	}
	for i, scope := range t.Within {
		if !slices.Contains(scopeKinds, scope.Kind) || scope.Kind == InRow && len(scope.Keys) == 0 {
			return fault.Invalid(fmt.Sprintf("within[%d]", i), "must be a row with its keys, a group, a dialog, a section or a page")
		}
	}
	return fault.Under("frame", t.Frame.checkDescription(depth+1))
}

// Hosts lists the hosts of the addresses that a script opens.
func (s Script) Hosts() []string {
	var hosts []string
	for _, step := range append([]Step{{URL: s.Start}}, s.Steps...) {
		if host := HostOf(step.URL); host != "" && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
