package coach

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestTheStepThatAnAnswerMakes(t *testing.T) {
	click, enter := skill.Step{Action: skill.Click}, skill.Step{Action: skill.Press, Key: "Enter"}
	for name, c := range map[string]struct {
		entry entry
		tool  run.Tool
		want  skill.Step
	}{
		"a text":               {entry{Entry: run.Entry{Kind: run.EnterText}}, "", skill.Step{Action: skill.Fill, Value: " a "}},
		"a click instead":      {entry{Entry: run.Entry{Kind: run.EnterText}}, run.ToClick, click},
		"a choice":             {entry{Entry: run.Entry{Kind: run.EnterChoice}}, "", skill.Step{Action: skill.Select, Value: " a "}},
		"a file":               {entry{Entry: run.Entry{Kind: run.EnterFile}}, "", skill.Step{Action: skill.Upload, File: " a "}},
		"an expected text":     {entry{Entry: run.Entry{Kind: run.EnterExpect}}, "", skill.Step{Action: skill.Expect, Text: "a"}},
		"an output":            {entry{Entry: run.Entry{Kind: run.EnterRead}}, "", skill.Step{Action: skill.Read, As: "a"}},
		"yes to a prompt":      {entry{Entry: run.Entry{Kind: run.EnterDialog}, step: click}, "", skill.Step{Action: skill.Click, Dialog: "accept", Value: " a "}},
		"no to a prompt":       {entry{Entry: run.Entry{Kind: run.EnterDialog}, step: click}, run.ToRefuse, skill.Step{Action: skill.Click, Dialog: "dismiss"}},
		"yes after a keypress": {entry{Entry: run.Entry{Kind: run.EnterDialog}, step: enter}, "", skill.Step{Action: skill.Press, Key: "Enter", Dialog: "accept"}},
	} {
		if diff := cmp.Diff(c.want, c.entry.stepFor(run.Move{Tool: c.tool, Value: " a "})); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestASecretDoesNotEnterASkillAsTheAnswerToAPrompt(t *testing.T) {
	c := sit()
	prompt := &entry{Entry: run.Entry{Kind: run.EnterDialog, Label: "Your password?"}, step: skill.Step{Action: skill.Click}}
	if err := c.enter(t.Context(), prompt, run.Move{Value: "hunter2!x"}); err == nil || c.entry != prompt || len(c.did) > 0 {
		t.Errorf("got %v, and the prompt is open: %v", err, c.entry == prompt)
	}
}

func TestWhichTypedTextsAreSensitive(t *testing.T) {
	coach := sit()
	coach.options.Task.Slots = []string{"from-the-task"}
	for _, c := range []struct {
		text, field string
		want        bool
	}{
		{"Oslo", "City", false},
		{"hunter2!x", "Password", true},
		{"from-the-task", "Password", false},
		{"{{secret:pass}}", "Password", false},
		{"4111 1111 1111 1111", "Note", true},
	} {
		if got := coach.sensitive(c.text, []string{c.field}); got != c.want {
			t.Errorf("%q in %s: got %v", c.text, c.field, got)
		}
	}
}

func TestAReadEntryTakesAllPagesAndLinks(t *testing.T) {
	read := entry{Entry: run.Entry{Kind: run.EnterRead}}
	want := skill.Step{Action: skill.Read, As: "vans", All: true, Links: true}
	if diff := cmp.Diff(want, read.stepFor(run.Move{Value: "vans", All: true, Links: true})); diff != "" {
		t.Error(diff)
	}
}
