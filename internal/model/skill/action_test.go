package skill

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestEveryRowOfTheActionTableIsComplete(t *testing.T) {
	seen := map[string]bool{}
	for _, spec := range Actions() {
		if spec.words == nil || spec.Description == "" || spec.traits == 0 {
			t.Errorf("%s lacks its words, its description or its traits", spec.Action)
		}
		if spec.Action.Has(Submits|Clicks|SetsField) && !spec.Action.Productive() {
			t.Errorf("%s works the page, so it must have MayWrite", spec.Action)
		}
		if spec.Action.Has(OnlyMoves|Observes) && spec.Action.Productive() {
			t.Errorf("%s cannot both write and leave the site as it is", spec.Action)
		}
		for _, name := range append([]string{string(spec.Action), "log " + spec.logTool, "batch " + spec.batchType, "recorded " + spec.Recorded}, spec.Aliases...) {
			if seen[name] && !strings.HasSuffix(name, " ") {
				t.Errorf("%s shares the name %q with another action", spec.Action, name)
			}
			seen[name] = true
		}
	}
}

func TestEveryParamIsTheStepsFieldOfThatName(t *testing.T) {
	for _, spec := range Actions() {
		for _, param := range spec.Params {
			text := "7"
			if param.Name == "checked" {
				text = "false"
			}
			if param.Switch != nil {
				text = "true"
			}
			var step Step
			step.SetParam(param.Name, text)
			encoded, _ := json.Marshal(step)
			if step.Param(param.Name) != text || !strings.Contains(strings.ReplaceAll(string(encoded), `"`, ""), ","+param.Name+":"+text+"}") {
				t.Errorf("setting %s of %s gave %s", param.Name, spec.Action, encoded)
			}
		}
	}
}

func TestAnActionOutsideTheTableIsRefused(t *testing.T) {
	const offered = "is not an action; use navigate, back, forward, click, fill, select, check, hover, drag, press, scroll, upload, expect or read"
	for _, action := range []Action{"", "evaluate", "Click"} {
		err := Step{Action: action, Target: &Target{CSS: "#a"}}.Validate()
		if err == nil || !strings.HasSuffix(err.Error(), offered) || action.Has(^Trait(0)) {
			t.Errorf("%q: %v", action, err)
		}
	}
	if _, err := (LogEntry{}).Steps(); err == nil || !strings.Contains(err.Error(), "cannot replay it") {
		t.Errorf("a log entry with no tool: %v", err)
	}
}

func TestWhichActionsHaveATrait(t *testing.T) {
	for trait, want := range map[Trait][]Action{
		MayWrite:    {Click, Fill, Select, Check, Drag, Press, Upload},
		NeedsTarget: {Click, Fill, Select, Check, Hover, Drag, Upload, Read},
		Submits:     {Click, Drag, Press},
		Repeatable:  {Navigate, Fill, Select, Expect},
		OnlyMoves:   {Navigate, Back, Forward, Hover, Scroll},
	} {
		if got := slices.DeleteFunc(ActionNames(), func(a Action) bool { return !a.Has(trait) }); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
