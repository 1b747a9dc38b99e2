package skill

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// Draft is a distilled script that is ready to be recorded.
type Draft struct {
	Script
	// Obstacle says why the script cannot be replayed. It is empty when it can.
	Obstacle string
	// Sensitive says which literal keeps the script out of the database. It is empty when there is none.
	Sensitive string
}

// Distil makes a draft from the blanked steps that a task took. It fails if they are not worth a skill.
func Distil(task Task, script Script) (Draft, error) {
	script.Steps = pruneNavigations(script.Steps)
	// Going to the start address again would override a later run's own.
	if len(script.Steps) > 0 && script.Steps[0].Action == Navigate && script.Steps[0].URL == script.Start {
		script.Steps = script.Steps[1:]
	}
	if !slices.ContainsFunc(script.Steps, Step.actsOrReads) {
		return Draft{}, fault.Invalid("", "no step clicks, types or reads anything, so there is nothing to replay")
	}
	if len(script.Steps) > MaxSteps {
		return Draft{}, fault.Invalid("", "it has %d steps; the limit is %d", len(script.Steps), MaxSteps)
	}
	script.Start = CleanURL(script.Start)
	script = dropSpareMentions(script)
	script.Inputs = proposeInputs(task, script)
	if err := script.checkOutputs(); err != nil {
		return Draft{}, err
	}
	return Draft{Script: script, Obstacle: obstacle(task, script), Sensitive: sensitiveLiteral(task, script)}, nil
}

// pruneNavigations drops each navigation that the next one abandons, with the scrolling and hovering in between.
func pruneNavigations(steps []Step) []Step {
	var kept []Step
	for _, step := range steps {
		if step.Action == Navigate {
			last := len(kept) - 1
			for last >= 0 && kept[last].Action.Has(OnlyMoves) && !kept[last].Action.Has(Navigates) {
				last--
			}
			if last >= 0 && kept[last].Action == Navigate {
				kept = kept[:last]
			}
		}
		kept = append(kept, step)
	}
	return kept
}

// dropSpareMentions keeps "the page shows this value" as a condition only where nothing else uses the value.
// Otherwise the mention may be chance, like a "Team settings" heading above a "Team" plan.
func dropSpareMentions(script Script) Script {
	bare := slices.Clone(script.Steps)
	for i := range bare {
		bare[i].Target = withoutMentions(bare[i].Target, func(Scope) bool { return true })
	}
	used := Script{Start: script.Start, Steps: bare}.slots()
	script.Steps = slices.Clone(script.Steps)
	for i := range script.Steps {
		script.Steps[i].Target = withoutMentions(script.Steps[i].Target, func(mention Scope) bool {
			return !slices.ContainsFunc(slotsIn(mention.Name), func(slot int) bool { return !slices.Contains(used, slot) })
		})
	}
	return script
}

func withoutMentions(target *Target, drop func(Scope) bool) *Target {
	if target == nil {
		return nil
	}
	c := *target
	c.Within = slices.DeleteFunc(slices.Clone(c.Within), func(s Scope) bool { return s.Kind == OnPage && drop(s) })
	return &c
}

func (s Script) slots() []int {
	slots := slotsIn(s.Start)
	for _, step := range s.Steps {
		slots = append(slots, step.Slots()...)
	}
	return slots
}

// obstacle never quotes a value, because it is stored in clear.
func obstacle(task Task, script Script) string {
	used := script.slots()
	for slot, value := range task.Slots {
		in := script.Inputs[slot]
		// An empty value, a tick and what a step has read go only where a step names them, so they are never mistaken.
		isTold := value == "" || in.Type == BooleanInput || in.IsOutput()
		if twin := slices.Index(task.Slots, value); twin < slot && (!isTold || !slices.Contains(used, slot)) {
			return fmt.Sprintf("%s and %s were equal when it was taught, so Rote cannot tell which goes where. Teach it again with different values.", script.Inputs.shown(twin), in.Shown())
		}
		if !slices.Contains(used, slot) && !in.IsOutput() {
			return fmt.Sprintf("No step and no start address used %s, so another value would change nothing. Teach it again with the value exactly as the page has it, or without making it an input.", in.Shown())
		}
	}
	// This obstacle comes last, since it is the one that a script does not show without its values. See HidesObstacle.
	for slot, value := range task.Slots {
		for i, step := range script.Steps {
			if len(value) <= MaxSlotLength && script.Inputs[slot].Type != BooleanInput && step.spellsOut(value) {
				return fmt.Sprintf("The selector of step %d is made from %s in a way that Rote cannot fill. Teach it again by role and name.", i+1, script.Inputs.shown(slot))
			}
		}
	}
	return ""
}

var quotedInSelector = regexp.MustCompile(`"[^"]*"|'[^']*'|\btext=.*`)

// namesInSelector finds a value that a selector still spells out, as in #row-alice, #alice or [data-key="user:alice"].
func namesInSelector(css, value string) bool {
	plain := func(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", "-") }
	css, value = plain(LiteralPart(css)), plain(value)
	if strings.TrimSpace(css) == "" || strings.TrimSpace(value) == "" {
		return false
	}
	spellings := []string{value, strings.Join(strings.Fields(value), "-"), plain(encode(value, "query")), plain(url.QueryEscape(value))}
	quoted := strings.Join(quotedInSelector.FindAllString(css, -1), " ")
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		id := regexp.MustCompile(`[-#]` + regexp.QuoteMeta(spelling) + `(?:$|[^\pL\pN])`)
		return id.MatchString(css) || ContainsWhole(quoted, spelling)
	})
}

func sensitiveLiteral(task Task, script Script) string {
	if kind := secret.DetectInTask(task.Wording); kind != "" {
		return "The task holds " + kind + "."
	}
	if kind := secret.DetectInURL(placeholder.ReplaceAllString(script.Start, "{{}}")); kind != "" {
		return "The start address holds " + kind + "."
	}
	for i, step := range script.Steps {
		if kind := step.sensitiveLiteral(); kind != "" {
			return fmt.Sprintf("Step %d holds %s.", i+1, kind)
		}
	}
	return ""
}

func (s Step) sensitiveLiteral() (kind string) {
	hasLiteral := strings.TrimSpace(LiteralPart(s.Value)) != ""
	switch {
	case hasLiteral && s.TypesSecret():
		return "what was typed into a password-like field"
	case hasLiteral && s.Unseen() && s.Action.Has(Types):
		return "a text for a field that was not on the page, and that may take a password"
	}
	s.eachText(func(p part, template string) {
		switch {
		case kind != "":
		case p == partURL:
			kind = secret.DetectInURL(placeholder.ReplaceAllString(template, "{{}}"))
		default:
			kind = secret.Detect(placeholder.ReplaceAllString(template, " {{}} "))
		}
	})
	return kind
}

// TypesSecret reports whether a step types into a field or a prompt that is meant for something sensitive.
func (s Step) TypesSecret() bool {
	if s.Effect != nil && len(s.Effect.Dialogs) > 0 && s.Action.Has(Clicks) {
		return secret.SensitiveField(s.Value, s.Effect.Dialogs[0].Message)
	}
	return s.Action.Has(Types) && s.Target != nil && secret.SensitiveField(s.Value, s.Target.Clues()...)
}
