package runner

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func payment(wording string) Callable {
	return CallableOf(library.Detail{
		Skill: skill.Skill{ID: "s", Host: "bank.test", Task: wording}, Wording: skill.Wording{Text: wording},
		Script: skill.Script{Steps: []skill.Step{
			{Action: skill.Fill, Target: &skill.Target{Name: "Payee"}, Value: "{{slot:1}}"},
			{Action: skill.Fill, Target: &skill.Target{Name: "Memo"}, Value: "{{slot:2}}"},
		}}.WithProposedInputs(wording),
	})
}

func TestValuesReachTheEngineWhole(t *testing.T) {
	const wording = `Pay "…" for "…" at https://bank.test/pay`
	want, _ := skill.ParseTask(wording)
	for _, value := range []string{
		`"a" “b” 「c」 『d』 ＂e＂ «f»`, `Ann" for "nothing`, ` "“「『＂ `, `"…"`, "https://bank.test/close", "https://other.test/", "{{slot:2}}", "{{secret:pin}}", "two\nlines",
	} {
		call, err := payment(wording).bind(run.CallSkill("s", map[string]skill.InputValue{"Payee": skill.InputValue(value), "2": "rent"}, run.Request{}))
		if err != nil {
			t.Errorf("%q: %v", value, err)
			continue
		}
		task, err := call.Normalise()
		if err != nil || task.Signature != want.Signature || !slices.Equal(task.Slots, []string{value, "rent"}) {
			t.Errorf("%+v became %+v, %v", value, task, err)
		}
		if call.URL != "https://bank.test/pay" || !slices.Equal(skill.HostsIn(call.Words()), []string{"bank.test"}) {
			t.Errorf("%q moved the run to %s, or named a host", value, call.URL)
		}
		if strings.Contains(call.Task, "{{secret:") { // the agent may type a secret that its task names
			t.Errorf("the task is %s", call.Task)
		}
		if shown := call.ShownRun(call.Masker()).Values(); !slices.Equal(shown, task.Slots) {
			t.Errorf("%q is kept as %q", value, shown)
		}
	}
}

func TestAKeptCallGoesByName(t *testing.T) {
	const wording = `Pay "…" for "…"`
	inputs := []run.Input{{Name: "memo", Value: "first"}, {Name: "payee", Value: "second"}}
	call, err := payment(wording).bind(run.Call{SkillCall: run.SkillCall{SkillID: "s", Wording: wording, Inputs: inputs}})
	if err != nil || call.Task != `Pay "second" for "first"` {
		t.Errorf("got %q, %v", call.Task, err)
	}
}

func TestAKeyIsTiedToValuesThatTheTaskDoesNotShow(t *testing.T) {
	c, long := payment(`Pay "…" for "…"`), strings.Repeat("x", skill.MaxSlotLength)
	one, _ := c.Call([]string{"Ann", long + "1"}, run.Request{})
	other, _ := c.Call([]string{"Ann", long + "2"}, run.Request{})
	if c.keyed(one).Task == c.keyed(other).Task {
		t.Error("two calls count as the same request")
	}
}

func TestBadInputsNameTheField(t *testing.T) {
	for field, inputs := range map[string]map[string]skill.InputValue{
		"inputs":       {"payee": "Ann", "memo": "rent", "sum": "3"},
		"inputs.memo":  {"payee": "Ann"},
		"inputs.payee": {"payee": "nul\x00", "memo": "rent"},
	} {
		_, err := payment(`Pay "…" for "…"`).bind(run.CallSkill("s", inputs, run.Request{}))
		if found, ok := errors.AsType[*fault.Error](err); !ok || found.Field != field {
			t.Errorf("%v: got %v, want a fault in %s", inputs, err, field)
		}
	}
}

func TestFallbackOf(t *testing.T) {
	for name, c := range map[string]struct {
		request  run.Request
		hasModel bool
		want     run.Fallback
	}{
		"the agent by default":   {run.Request{}, true, run.FallbackAgent},
		"nobody with no model":   {run.Request{}, false, ""},
		"whoever was asked for":  {run.Request{Fallback: run.FallbackCoach}, true, run.FallbackCoach},
		"nobody for a rehearsal": {run.Request{Rehearse: true, Fallback: run.FallbackAgent}, true, run.FallbackNone},
	} {
		if got, err := fallbackOf(c.request, c.hasModel); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := fallbackOf(run.Request{Fallback: run.FallbackAgent}, false); !fault.Is(err, fault.KindInvalid) {
		t.Errorf("the agent with no model: %v", err)
	}
}
