package run_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func failed(call run.Call) run.Run {
	r := call.ShownRun(call.Masker())
	r.Status, r.Via = run.Failed, run.ViaReplay
	return r
}

func TestAgainKeepsTheOptions(t *testing.T) {
	everyOption := run.Request{
		Task: "Export", URL: "https://shop.test/", Host: "shop.test", Fallback: run.FallbackAgent, StepTimeoutMS: 900,
		SignIn: "desk", SaveSignIn: "till", AllowHosts: []string{"pay.test"}, Rehearse: true, Coach: true, Teach: true,
	}
	for name, c := range map[string]struct {
		first, want run.Request
		coached     bool
	}{
		"all that can be kept": {first: everyOption, want: everyOption},
		"no secret or file":    {first: run.Request{Secrets: map[string]string{"pin": "quincetree"}, Files: map[string][]byte{"a": {1}}}},
		"no agent for a demonstration": {
			first: run.Request{Steps: []skill.Step{{Action: skill.Back}}, Fallback: run.FallbackAgent}, want: run.Request{Fallback: run.FallbackNone},
		},
		"a coach in place of the agent": {
			first: run.Request{Fallback: run.FallbackAgent}, coached: true, want: run.Request{Coach: true, Fallback: run.FallbackCoach},
		},
	} {
		got, err := failed(run.Call{Request: c.first}).Again(run.History{}, run.Retry{Coach: c.coached})
		if diff := cmp.Diff(c.want, got.Request); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestAValueThatWasMaskedIsNeitherKeptNorTriedAgain(t *testing.T) {
	r := failed(run.Call{
		Request:   run.Request{Task: `Enter "my quincetree"`, Secrets: map[string]string{"pin": "quincetree"}},
		SkillCall: run.SkillCall{SkillID: "s", Wording: `Enter "…"`, Inputs: []run.Input{{Name: "pin", Value: "my quincetree"}}},
	})
	if kept, err := json.Marshal([]any{r.Call, r.Values()}); err != nil || strings.Contains(string(kept), "quincetree") {
		t.Errorf("kept %s, %v", kept, err)
	}
	if _, err := r.Again(run.History{}, run.Retry{}); !fault.Is(err, fault.KindConflict) {
		t.Errorf("got %v", err)
	}
}

func TestAPasswordThatComesByNameIsNotKept(t *testing.T) {
	r := failed(run.CallSkill("", map[string]skill.InputValue{"password": "quincetree"}, run.Request{Task: "Sign in"}))
	if kept, err := json.Marshal([]any{r, r.Values()}); err != nil || strings.Contains(string(kept), "quincetree") {
		t.Errorf("kept %s, %v", kept, err)
	}
}

func TestAgainOfARunWithNoKeptCall(t *testing.T) {
	var (
		missed    = run.Run{Status: run.Failed, Via: run.ViaReplay}
		rehearsed = run.Run{Status: run.Cancelled, Via: run.ViaReplay, Result: run.Result{Failure: &run.Failure{Reason: run.Rehearsed}}}
		wrote     = run.Run{Status: run.Failed, Via: run.ViaReplay, Result: run.Result{Writes: []run.Write{{Step: 2, Status: 200}}}}
	)
	after := func(kind run.EventKind, name string) run.History {
		return run.History{Events: []run.Event{{Kind: kind, Name: name, Step: new(2)}}}
	}
	for name, c := range map[string]struct {
		run                run.Run
		history            run.History
		coached, rehearses bool
	}{
		"it ended as a rehearsal":          {run: rehearsed, rehearses: true},
		"nothing shows what it was":        {run: missed, rehearses: true},
		"a person will see each step":      {run: missed, coached: true},
		"it counted against its skill":     {run: missed, history: after(run.EventSkill, "kept")},
		"it waited for a person":           {run: missed, history: after(run.EventWaiting, "consent")},
		"it was a row of a batch":          {run: missed, history: run.History{BatchRow: true}},
		"it succeeded":                     {run: run.Run{Status: run.Succeeded, Via: run.ViaReplay}},
		"the agent had it":                 {run: run.Run{Status: run.Failed, Via: run.ViaAgent}},
		"a step was about to write":        {run: missed, history: after(run.EventWriting, run.Gated), rehearses: true},
		"it waited for a value":            {run: missed, history: after(run.EventWaiting, "value"), rehearses: true},
		"a step opened a page that wrote":  {run: wrote, history: after(run.EventWriting, run.Gated), rehearses: true},
		"a page wrote while it was loaded": {run: wrote, history: after(run.EventWriting, run.Sending), rehearses: true},
	} {
		if got, err := c.run.Again(c.history, run.Retry{Coach: c.coached}); err != nil || got.Rehearse != c.rehearses {
			t.Errorf("%s: rehearse is %t, %v", name, got.Rehearse, err)
		}
	}
	if _, err := rehearsed.Again(run.History{}, run.Retry{Coach: true}); !fault.Is(err, fault.KindConflict) {
		t.Errorf("coaching a rehearsal: %v", err)
	}
}
