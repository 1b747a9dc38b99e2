package skillview

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/assist/rasaaction"
	"rote/views/ui"
)

// FormRasaAction is the form that sets up a skill's action.
const FormRasaAction ui.FormID = "rasa-action"

// RasaActionPath is the address of a skill's action.
func RasaActionPath(skillID string) string { return ui.SkillPath(skillID) + "/rasa-action" }

// RasaAction is the page of a skill's action.
func RasaAction(action rasaaction.Action, f ui.Form) ui.Page {
	return ui.Page{Title: "Rasa action", Section: ui.SectionSkills, Body: rasaActionPage(action, f.Only(FormRasaAction))}
}

// rasaFields are the form's fields, in order.
func rasaFields(a rasaaction.Action) []ui.Input {
	fields := []ui.Input{{Name: "name", Label: "Action name", Default: a.Name, Code: true, Hint: "What your stories, rules or flows call it, such as action_refund_order."}}
	for _, in := range a.Skill.Inputs {
		fields = append(fields, ui.Input{Name: "inputs:" + in.Name, Label: "Slot that gives “" + in.Label + "”", Default: a.Inputs[in.Name], Code: true})
	}
	for _, name := range a.Skill.Outputs() {
		fields = append(fields, ui.Input{Name: "outputs:" + name, Label: "Slot that gets “" + name + "”", Default: a.Outputs[name], Code: true})
	}
	return append(fields, ui.Input{
		Name: "own_responses", Label: "The assistant says", Default: strconv.FormatBool(a.OwnResponses),
		Options: []ui.Option{{Value: "false", Label: "Rote's sentences, in English"}, {Value: "true", Label: "Responses from its domain"}},
	})
}

func rasaEndpoint(origin string) string {
	return fmt.Sprintf("action_endpoint:\n  url: %q\n  headers:\n    Authorization: Bearer ${ROTE_TOKEN}", origin+"/api/v1/rasa/webhook")
}

// rasaDomain declares all that the action needs, besides the slots of its inputs, which the assistant fills in its own way.
func rasaDomain(a rasaaction.Action) string {
	const setByAction = "    mappings:\n      - type: custom"
	lines := []string{"actions:", "  - " + yamlName(a.Name), "", "slots:"}
	var statuses []string
	for _, status := range rasaaction.Statuses() {
		statuses = append(statuses, string(status))
	}
	own := rasaaction.OutcomeSlots()
	if a.MayBePartial() {
		own = append(own, rasaaction.PartialSlot)
	}
	lines = append(lines, "  "+own[0]+":", "    type: categorical", "    values: ["+strings.Join(statuses, ", ")+"]", setByAction)
	for _, slot := range slices.Concat(own[1:], slices.Sorted(maps.Values(a.Outputs))) {
		if !slices.Contains(slices.Collect(maps.Values(a.Inputs)), slot) {
			lines = append(lines, "  "+yamlName(slot)+":", "    type: any", setByAction)
		}
	}
	if a.OwnResponses {
		lines = append(lines, "", "responses:")
		for _, status := range rasaaction.Statuses() {
			lines = append(lines, "  "+yamlName(a.ResponseFor(status))+":", "    - text: "+strconv.Quote(status.Sentence()))
		}
	}
	return strings.Join(lines, "\n")
}

var plainYAML = regexp.MustCompile(`^[a-z]\w*$`)

// yamlName quotes a name that YAML would read as something other than text.
func yamlName(name string) string {
	if plainYAML.MatchString(name) && !slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off"}, name) {
		return name
	}
	return strconv.Quote(name)
}

func inputNames(inputs []ui.Input) []string {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	return names
}
