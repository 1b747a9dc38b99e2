package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/platform/fault"
)

const maxLogEntries = 5000

// LogEntry is one tool call of an outside agent, in OpenSwarm's format.
type LogEntry struct {
	Tool  string   `json:"tool"`
	Input LogInput `json:"input"`
	// OK defaults to true.
	OK          *bool  `json:"ok"`
	ClickedRole string `json:"clicked_role"`
	ClickedName string `json:"clicked_name"`
}

// LogInput has the parameters of every tool that Rote reads.
type LogInput struct {
	URL       string  `json:"url"`
	Selector  string  `json:"selector"`
	Text      string  `json:"text"`
	Key       string  `json:"key"`
	Direction string  `json:"direction"`
	Amount    float64 `json:"amount"`
	// To is the selector of a drag's destination.
	To       string        `json:"to"`
	Count    int           `json:"count"`
	Button   string        `json:"button"`
	Optional bool          `json:"optional"`
	Role     string        `json:"role"`
	Name     string        `json:"name"`
	Actions  []BatchAction `json:"actions"`
}

// BatchAction is one action of a BrowserBatch.
type BatchAction struct {
	Type   string   `json:"type"`
	Params LogInput `json:"params"`
}

var (
	// A tool that is not known to only look might have done the task's work, so it is refused and not dropped.
	lookingTool = regexp.MustCompile(`^(?:Browser)?(?:Wait|Get|List|(?:Take)?Screenshot|Read|Find|Extract|Snapshot|Detect|Inspect|Report)(?:[A-Z]|$)`)
	alsoActs    = regexp.MustCompile(`(?:And|Then)[A-Z]`)
	optionRoles = []string{"option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem", "radio", "checkbox", "row", "cell", "gridcell", "listitem"}
)

// DistilLog makes a draft from an outside agent's action log.
func DistilLog(task Task, log []LogEntry) (Draft, error) {
	if len(log) > maxLogEntries {
		return Draft{}, fault.Invalid("action_log", "has %d entries; the limit is %d", len(log), maxLogEntries)
	}
	var steps []Step
	for i, entry := range log {
		if entry.OK != nil && !*entry.OK {
			continue
		}
		made, err := entry.Steps()
		if err != nil {
			return Draft{}, fault.Under(fmt.Sprintf("action_log[%d]", i), err)
		}
		steps = append(steps, made...)
	}
	draft, err := Distil(task, Script{Steps: blankUnseen(task, steps)})
	return draft, fault.Under("action_log", err)
}

// DistilRecording makes a draft from steps that another program recorded. It keeps every one of them.
func DistilRecording(task Task, script Script) (Draft, error) {
	script.Start, script.Steps = NewBlanker(task.Slots).URL(script.Start), blankUnseen(task, script.Steps)
	script.Inputs = proposeInputs(task, script)
	_, draft, err := Redraft(task.Asked(), script)
	draft.Obstacle = obstacle(task, script)
	return draft, err
}

// blankUnseen makes templates of steps that Rote did not see being done.
func blankUnseen(task Task, steps []Step) []Step {
	blanker, templates := NewBlanker(task.Slots), make([]Step, len(steps))
	justTyped := false
	for i, step := range steps {
		step = blanker.Step(step)
		if step.Target != nil {
			step.Target = blanker.Target(step, step.Target, !justTyped || offeredInLog(step.Target, task.Slots))
		}
		step.To = blanker.Destination(step, step.To)
		blanker.Done(step)
		templates[i], justTyped = step, step.Action.Has(Types) || justTyped && step.Action == Scroll
	}
	return templates
}

// offeredInLog guesses whether a name clicked straight after typing came from the typing, which a log does not record.
// A button that begins with the value is the form's own ("Search" after typing Search). Anything else takes the slot,
// because a wrong slot only misses where a wrong literal clicks the taught row.
func offeredInLog(target *Target, values []string) bool {
	if slices.Contains(optionRoles, target.Role) || target.Role == "link" {
		return true
	}
	return !slices.ContainsFunc(values, func(value string) bool { return indexWhole(target.Name, value, 0) == 0 })
}

// Steps returns the steps of a tool call, which are none if it only waits or looks.
func (e LogEntry) Steps() ([]Step, error) {
	switch e.Tool {
	case "BrowserBatch":
		return batchSteps(e.Input.Actions)
	case "BrowserClickByName":
		return e.Input.clickByName(e.Input.Role, e.Input.Name)
	case "BrowserClickIndex":
		return e.Input.clickByName(e.ClickedRole, e.ClickedName)
	}
	if spec, ok := FindAction(func(spec ActionSpec) bool { return spec.logTool == e.Tool }); ok && e.Tool != "" {
		return e.Input.steps(spec)
	}
	if lookingTool.MatchString(e.Tool) && !alsoActs.MatchString(e.Tool) {
		return nil, nil
	}
	return nil, fault.Invalid("tool", "%.60q may have changed the page, and Rote cannot replay it", e.Tool)
}

func (in LogInput) clickByName(role, name string) ([]Step, error) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" {
		return nil, fault.Invalid("clicked_name", "is missing, and a click by position alone cannot be replayed safely")
	}
	step := Step{Action: Click, Target: &Target{Role: strings.ToLower(role), Name: name}, Count: in.Count, Button: strings.ToLower(in.Button), Optional: in.Optional}
	return []Step{step}, fault.Under("input", step.Validate())
}

func (in LogInput) steps(spec ActionSpec) ([]Step, error) {
	step := Step{Action: spec.Action, Optional: in.Optional}
	if spec.Action.Has(NeedsTarget) {
		if strings.TrimSpace(in.Selector) == "" {
			return nil, fault.Invalid("input.selector", "is missing, so the element cannot be found again")
		}
		step.Target = &Target{CSS: in.Selector}
	}
	if spec.Action.Has(Drops) && strings.TrimSpace(in.To) != "" {
		step.To = &Target{CSS: in.To}
	}
	given := map[string]string{
		"url": in.URL, "text": in.Text, "key": in.Key, "direction": strings.ToLower(in.Direction), "amount": strconv.Itoa(int(in.Amount)),
		"count": strconv.Itoa(in.Count), "button": strings.ToLower(in.Button),
	}
	for _, param := range spec.Params {
		step.SetParam(param.Name, given[param.logged])
	}
	return []Step{step}, fault.Under("input", step.Validate())
}

func batchSteps(actions []BatchAction) ([]Step, error) {
	var types []string
	tools := map[string]string{"wait": "BrowserWait"}
	for _, spec := range Actions(Navigate, Fill) {
		if spec.batchType != "" {
			types = append(types, spec.batchType)
			tools[spec.batchType] = spec.logTool
		}
	}
	var steps []Step
	for i, action := range actions {
		field := fmt.Sprintf("input.actions[%d]", i)
		tool, ok := tools[action.Type]
		if !ok {
			return nil, fault.Invalid(field+".type", "%.40q cannot be replayed safely; use %s or wait", action.Type, strings.Join(types, ", "))
		}
		made, err := LogEntry{Tool: tool, Input: action.Params}.Steps()
		if err != nil {
			return nil, fault.Under(field, err)
		}
		steps = append(steps, made...)
	}
	return steps, nil
}
