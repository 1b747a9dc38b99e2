package coach

import (
	"context"
	"slices"
	"testing"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func typing(value, field string) skill.Step {
	return skill.Step{Action: skill.Fill, Value: value, Target: &skill.Target{Role: "textbox", Name: field}}
}

func TestTheMovesOfAReview(t *testing.T) {
	always := []run.MoveKind{run.Approve, run.Skip, run.TakeOver, run.CorrectWait}
	for name, c := range map[string]struct {
		step     skill.Step
		stepwise bool
		more     []run.MoveKind
	}{
		"going back":   {skill.Step{Action: skill.Back}, false, nil},
		"step by step": {skill.Step{Action: skill.Back}, true, []run.MoveKind{run.RunOn}},
		"an address":   {skill.Step{Action: skill.Navigate, URL: "https://shop.test/"}, false, []run.MoveKind{run.CorrectValue}},
		"a click":      {skill.Step{Action: skill.Click, Target: &skill.Target{CSS: "#a"}}, false, []run.MoveKind{run.Point, run.Find}},
		"a literal":    {typing("Oslo", "City"), false, []run.MoveKind{run.Point, run.Find, run.CorrectValue}},
		"a slot":       {typing("{{slot:1}}", "City"), false, []run.MoveKind{run.Point, run.Find}},
		"a reference":  {typing("{{secret:city}}", "City"), false, []run.MoveKind{run.Point, run.Find}},
		"a password":   {typing("hunter2!x", "Password"), false, []run.MoveKind{run.Point, run.Find}},
	} {
		if got := reviewMoves(c.step, c.stepwise); !slices.Equal(got, slices.Concat(always, c.more)) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestCorrectingAValue(t *testing.T) {
	masker := &secret.Masker{}
	masker.Add("known-to-the-run", "{{secret:pass}}")
	for value, taken := range map[string]bool{"Bergen": true, "Oslo": false, "known-to-the-run": false, "4111 1111 1111 1111": false} {
		d := &draft{step: typing("Oslo", "City")}
		coach := sit()
		coach.options.Masker = masker
		err := coach.correct(t.Context(), d, run.Move{Kind: run.CorrectValue, Value: value})
		want := "Oslo"
		if taken {
			want = value
		}
		if (err == nil) != taken || d.step.Value != want || (len(d.fixes) == 1) != taken {
			t.Errorf("%q: the step types %q with %d fixes: %v", value, d.step.Value, len(d.fixes), err)
		}
	}
}

func TestOnlyTheLastCorrectionOfEachTypeIsCapturedAndOnlyOnce(t *testing.T) {
	var captured []correction.Fix
	c := New(Options{Masker: &secret.Masker{}, Capture: func(_ context.Context, made Made) string {
		captured = append(captured, made.Fix)
		return string(made.Fix.Type)
	}})
	c.session = fakeSession{sitting: sit()}
	d := &draft{step: typing("Oslo", "City")}
	for _, move := range []run.Move{{Kind: run.CorrectValue, Value: "Bergen"}, {Kind: run.CorrectWait, Number: 2}, {Kind: run.CorrectWait, Number: 5}} {
		if err := c.correct(t.Context(), d, move); err != nil {
			t.Fatal(err)
		}
	}
	c.capture(t.Context(), d)
	c.capture(t.Context(), d)
	if len(captured) != 2 || captured[0].WaitTime != 5 || !slices.Equal(d.step.Corrected, []string{"timing_adjust", "parameter_change"}) {
		t.Errorf("captured %+v, and the step has %v", captured, d.step.Corrected)
	}
}
