package skillview

import (
	"cmp"
	"fmt"
	"slices"

	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/views/ui"
)

// FormContract changes a request's class and the rules of its fields.
const FormContract ui.FormID = "contract-form"

// rulesShown is how many rules of a long contract show before the rest are folded away.
const rulesShown = 6

// ContractData is what the page of one learned request shows.
type ContractData struct {
	library.Base
	// Step and Index count from 0.
	Step, Index int
	Request     skill.Write
	Form        ui.Form
	// Cautions are what the person must confirm before the change is saved.
	Cautions []string
}

// Contract is the page on which a builder changes one learned request.
func Contract(d ContractData) ui.Page {
	return ui.Page{Title: "Change a request", Section: ui.SectionSkills, Body: ui.Labelling(d.Inputs, contractPage(d))}
}

// ContractPath is the address of that page.
func ContractPath(id string, step, index int) string {
	return fmt.Sprintf("%s/steps/%d/requests/%d", ui.SkillPath(id), step, index)
}

// RuleField names the control for one of Write.Rules.
func RuleField(rule int) string { return fmt.Sprint("rule", rule) }

// ValueField holds the value that goes with the rule fixed.
func ValueField(rule int) string { return fmt.Sprint("value", rule) }

// foldRules splits a contract into the rules that always show and the rest. Folding one or two would save no room.
func foldRules(rules []skill.Rule) (shown, folded []skill.Rule) {
	if len(rules) <= rulesShown+2 {
		return rules, nil
	}
	return rules[:rulesShown], rules[rulesShown:]
}

// lacksContracts reports whether some write of the skill, or some step that may send one, has yet to be studied.
func (d SkillData) lacksContracts() bool {
	return slices.ContainsFunc(d.Steps, func(step skill.Step) bool {
		if step.Effect == nil {
			return step.Action.Has(skill.Submits)
		}
		return !step.Studied() && slices.ContainsFunc(step.Requests(), skill.Write.AwaitsStudy)
	})
}

func classLook(class skill.Class) (ui.Tone, ui.IconName, string) {
	class = cmp.Or(class, skill.ClassWrite)
	label := ui.Capital(string(class))
	switch class {
	case skill.ClassWrite:
		return ui.Busy, ui.IconSend, label
	case skill.ClassDraft:
		return ui.Busy, ui.IconText, label
	case skill.ClassRead:
		return ui.Plain, ui.IconSearch, label
	}
	return ui.Plain, ui.IconDot, label
}

func (d ContractData) class() string {
	return d.Form.Value(ui.Input{Name: "class", Default: string(cmp.Or(d.Request.Class, skill.ClassWrite))})
}

func ruleInput(index int, rule skill.Rule) ui.Input {
	options := []ui.Option{{Value: "", Label: "Keep its rule"}, {Value: string(skill.RuleFixed), Label: "Another fixed value"}}
	if rule.Origin != skill.OriginAny || rule.Taught == "" {
		options = append(options, ui.Option{Value: string(skill.RuleVary), Label: "May vary"})
	}
	if rule.Taught != "" {
		options = append(options, ui.Option{Value: string(skill.RuleTaught), Label: "Back to as taught"})
	}
	return ui.Input{Name: RuleField(index), Label: "Rule for " + clip.Runes(rule.Label, 80), Options: options}
}

func valueInput(index int, rule skill.Rule) ui.Input {
	return ui.Input{Name: ValueField(index), Label: "Value of " + clip.Runes(rule.Label, 80), Placeholder: "As it is sent, or empty", Code: true}
}

// ownProblems lists the controls that show their own errors.
func (d ContractData) ownProblems() []string {
	names := []string{"confirm"}
	for i := range d.Request.Rules() {
		names = append(names, ValueField(i))
	}
	return names
}
