package correction

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func fixOf(t *testing.T, text string) Fix {
	t.Helper()
	var in Input
	if err := json.Unmarshal([]byte(text), &in); err != nil {
		t.Fatal(err)
	}
	fix, err := in.Resolve(Context{}).Complete("e1")
	if err != nil {
		t.Fatal(err)
	}
	return fix
}

func inRow(name, key string) skill.Step {
	return skill.Step{Action: skill.Click, Target: &skill.Target{
		Role: "button", Name: name, Hints: &skill.Hints{ID: "go"}, Within: []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: key}}}},
	}}
}

func TestTypeIsInferredInOrder(t *testing.T) {
	for text, want := range map[string]Type{
		`{"new_target": "#x", "new_params": {"value": "1"}}`:       TargetChange,
		`{"corrected_target": {}, "new_params": {"value": 2}}`:     ParameterChange,
		`{"timing": {"wait_ms": 1500}, "offset": [1, 1]}`:          TimingAdjust,
		`{"coordinates": {"x": 4, "y": 0}, "timing": null}`:        CoordinatesAdjust,
		`{"anything": "else"}`:                                     Other,
		`{"correction_type": "Other", "new_target": {"css": "a"}}`: Other,
	} {
		if got := fixOf(t, text).Type; got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	if got := fixOf(t, `{"timing": {"wait_ms": 1500}}`).Wait().Seconds(); got != 1.5 {
		t.Errorf("waits %g s", got)
	}
}

func TestAFixFitsAnotherSkillsSlotsAndRow(t *testing.T) {
	made := Fix{Type: TargetChange, CorrectedTarget: &Target{Role: "button", Name: "Remove Bob"}}.At(inRow("Delete", "{{slot:1}}"), []string{"Bob"})
	if strings.Contains(made.Identity(), "Bob") {
		t.Errorf("the fix keeps the run's value: %s", made.Identity())
	}
	other, values := inRow("Delete", "{{slot:2}}"), []string{"spam", "Eve"}
	step, changed := made.Apply(other, values)
	if got := (skill.Values{Slots: values}).FillStep(step).String(); !made.Matches(other, values) || !changed || got != "Click the “Remove Eve” button in the row of “Eve”" {
		t.Errorf("applied as %q", got)
	}
	if made.Matches(inRow("Delete all", "x"), nil) || made.Matches(skill.Step{Action: skill.Hover, Target: other.Target}, nil) {
		t.Error("it matches another target or action")
	}
}

func TestAParameterChangeReplacesOnlyItsLiteral(t *testing.T) {
	fix := fixOf(t, `{"type": "select", "original_target": {"name": "Speed"}, "original_params": {"value": "Fast"}, "new_params": {"value": "Express"}}`)
	for value, want := range map[string]string{"Fast": "Express", "Slow": "Slow", "{{slot:1}}": "{{slot:1}}"} {
		step, changed := fix.Apply(skill.Step{Action: skill.Select, Target: &skill.Target{Name: "Speed"}, Value: value}, []string{"Fast"})
		if step.Value != want || changed != (value != want) {
			t.Errorf("%s became %s", value, step.Value)
		}
	}
}

func TestTheMoreSpecificWinsAndThenTheBetterRecord(t *testing.T) {
	onHost := fixOf(t, `{"host": "shop.test", "type": "click", "original_target": {"role": "button", "name": "Delete"}, "new_target": "#a"}`)
	anywhere := fixOf(t, `{"original_target": "#go", "new_target": "#b"}`)
	var ids []string
	for _, c := range Matching([]Correction{
		{ID: "anywhere", Fix: anywhere, Applied: 9, Succeeded: 9}, {ID: "poor", Fix: onHost, Applied: 4, Succeeded: 1},
		{ID: "good", Fix: onHost, Applied: 4, Succeeded: 4}, {ID: "aimless", Fix: fixOf(t, `{"new_target": "#c"}`)},
	}, inRow("Delete", "x"), nil) {
		ids = append(ids, c.ID)
	}
	if !slices.Equal(ids, []string{"good", "poor", "anywhere"}) {
		t.Errorf("ranked %v", ids)
	}
}

func TestTheSameFix(t *testing.T) {
	a := fixOf(t, `{"type": "fill", "original_target": "#a", "new_params": {"value": "x", "n": 1.0}, "description": "one"}`)
	b := fixOf(t, `{"action_type": "Fill", "original_target": {"selector": "#a"}, "corrected_params": {"n": 1, "value": "x"}}`)
	c := fixOf(t, `{"type": "fill", "original_target": "#a", "new_params": {"value": "y"}}`)
	if a.Identity() != b.Identity() || a.Identity() == c.Identity() || a.Problem() != c.Problem() {
		t.Errorf("%s\n%s\n%s", a.Identity(), b.Identity(), c.Identity())
	}
}

func TestSensitiveLiteralsAreLeftOut(t *testing.T) {
	for text, hidden := range map[string]string{
		`{"original_target": "#password", "new_params": {"value": "larch-wood"}, "description": "use larch-wood"}`: "larch-wood",
		`{"new_params": {"login": {"password": "larch-wood"}}}`:                                                    "larch-wood",
		`{"new_params": {"value": "4111 1111 1111 1111"}}`:                                                         "4111",
		`{"original_target": "#password", "new_params": {"value": "{{secret:pw}}"}}`:                               "",
	} {
		fix, note := fixOf(t, text).WithoutSensitive()
		stored, _ := json.Marshal(fix)
		if (note == "") != (hidden == "") || hidden != "" && strings.Contains(string(stored), hidden) {
			t.Errorf("%s is stored as %s, with the note %q", text, stored, note)
		}
	}
}

func TestAParameterChangeLeavesWhatItDoesNotName(t *testing.T) {
	licence := &skill.Target{Name: "Licence"}
	for text, step := range map[string]skill.Step{
		`{"type": "expect", "new_params": {"text": "Welcome"}}`:                                                 {Action: skill.Expect, Text: "Paid"},
		`{"type": "goto", "original_params": {"url": "http://a.test/x"}, "new_params": {"value": "http://b/"}}`: {Action: skill.Navigate, URL: "http://a.test/y"},
		`{"original_target": {"name": "Licence"}, "new_params": {"value": "none"}}`:                             {Action: skill.Fill, Target: licence, Value: "{{secret:key}}"},
	} {
		if corrected, changed := fixOf(t, text).Apply(step, nil); changed {
			t.Errorf("%s made %s of %s", text, corrected, step)
		}
	}
	given := Fix{CorrectedParams: TextParams(map[string]string{"value": "larch-wood"})}
	if fix, note := given.At(skill.Step{Action: skill.Fill, Target: licence, Value: "{{secret:key}}"}, nil).WithoutSensitive(); note == "" || len(fix.CorrectedParams) > 0 {
		t.Errorf("a literal in a secret's place is stored as %s", fix.Identity())
	}
}

func TestRewordingTwiceChangesNothingMore(t *testing.T) {
	fix := fixOf(t, `{"original_params": {"value": "Van"}, "new_params": {"value": "Big Van"}}`)
	steps := fix.Reword(fix.Reword([]skill.Step{{Effect: &skill.Effect{Notices: []string{skill.Loose("Sent by Van")}}}}))
	if got := steps[0].Effect.Notices[0]; got != skill.Loose("Sent by Big Van") {
		t.Errorf("expects %q", got)
	}
}

func TestACorrectedValueIsTheOneThatTheWriteMustCarry(t *testing.T) {
	form := func(carried skill.Term) []skill.Step {
		write := skill.Write{Method: "POST", Class: skill.ClassWrite, Contract: &skill.Contract{Terms: []skill.Term{carried}}}
		return []skill.Step{
			{Action: skill.Fill, Target: &skill.Target{CSS: "#item"}, Value: "tea"},
			{Action: skill.Click, Effect: &skill.Effect{Edition: skill.Edition, Writes: []skill.Write{write}}},
		}
	}
	must := func(steps []skill.Step) string { return skill.TermWords(steps[1].Requests()[0].Terms()) }
	typed, coded := form(skill.Term{Origin: skill.OriginInput, Value: "tea"}), form(skill.Term{Origin: skill.OriginFixed, Value: "17"})
	c := Correction{ID: "c", Fix: Fix{Type: ParameterChange, CorrectedParams: TextParams(map[string]string{"value": "green tea"})}.At(typed[0], nil)}
	own, _ := c.Revise(typed[0], nil)
	lent, _ := c.Lend(typed[0], nil)
	for name, steps := range map[string][]skill.Step{"own": c.Put(typed, 0, own), "lent": c.Put(typed, 0, lent), "in a run": c.Reword(c.Reword(typed))} {
		if got := must(steps); got != "“green tea”" {
			t.Errorf("%s: %s", name, got)
		}
	}
	if c.Put(coded, 0, own)[1].Studied() || must(c.Put(coded, 0, lent)) != "“17”" {
		t.Error("only the skill that a person corrected learns its contract again")
	}
}
