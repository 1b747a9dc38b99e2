package agent

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/skill"
	"rote/internal/platform/llm"
)

func calledStep(t *testing.T, action skill.Action, encoded string) skill.Step {
	t.Helper()
	var args arguments
	if err := json.Unmarshal([]byte(encoded), &args); err != nil {
		t.Fatal(err)
	}
	return stepOf(action, args, "https://shop.test/orders?page=2")
}

func TestTheStepThatACallAsksFor(t *testing.T) {
	e1 := &skill.Target{Ref: "e1"}
	for encoded, want := range map[string]skill.Step{
		`{"ref": " [e1]"}`:                            {Action: skill.Click, Target: e1},
		`{"ref": "e1", "value": 1.50}`:                {Action: skill.Fill, Target: e1, Value: "1.50"},
		`{"ref": "e1", "key": "Tab"}`:                 {Action: skill.Press, Target: e1, Key: "Tab"},
		`{"ref": "e1", "text": "Saved"}`:              {Action: skill.Expect, Text: "Saved"},
		`{"ref": "e1", "url": "/help"}`:               {Action: skill.Navigate, URL: "https://shop.test/help"},
		`{"url": "//other.test/"}`:                    {Action: skill.Navigate, URL: "//other.test/"},
		`{"url": "/help", "wait_ms": 9, "effect": 1}`: {Action: skill.Back},
	} {
		if diff := cmp.Diff(want, calledStep(t, want.Action, encoded)); diff != "" {
			t.Errorf("%s: %s", encoded, diff)
		}
	}
}

func TestEveryParamOfTheTableReachesTheStep(t *testing.T) {
	for _, spec := range skill.Actions() {
		for _, param := range spec.Params {
			value := map[string]string{"": `"x"`, "integer": "7", "boolean": "false"}[paramTypes[param.Name]]
			step := calledStep(t, spec.Action, `{"`+param.Name+`":`+value+`}`)
			if got := step.Param(param.Name); got != strings.Trim(value, `"`) {
				t.Errorf("%s of %s is %q, want %s", param.Name, spec.Action, got, value)
			}
		}
	}
}

func TestCallsThatAreHandedBackToTheModel(t *testing.T) {
	hosts := []string{"shop.test"}
	// The agent has no session, so a call that got past its check would panic.
	a := &agent{Job: Job{Hosts: hosts, Task: "Order a lamp"}, deprecations: maxDeprecations}
	call := func(name, encoded string) error {
		_, err := a.call(t.Context(), llm.ToolCall{Name: name, Arguments: encoded})
		return err
	}
	step := func(action skill.Action, encoded string) error {
		_, err := a.step(t.Context(), calledStep(t, action, encoded))
		return err
	}
	for want, err := range map[string]error{
		"do not fit the tool's schema":   call("click", `{"ref": 1}`),
		`no tool named "evaluate"`:       call("evaluate", `{}`),
		"may deprecate 3 skills at most": call("deprecate_skill", `{"id": "a"}`),
		`no element "e9"`:                step(skill.Click, `{"ref": "e9"}`),
		"ref is missing":                 step(skill.Click, `{}`),
		"may not visit other.test":       step(skill.Navigate, `{"url": "https://other.test/"}`),
		"does not name {{secret:pass}}":  step(skill.Navigate, `{"url": "/?p={{secret:pass}}"}`),
	} {
		if got, ok := errors.AsType[toolError](err); !ok || !strings.Contains(string(got), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
