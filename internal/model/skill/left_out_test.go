package skill

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestWhichStepsAnInputThatIsLeftOutSkips(t *testing.T) {
	on := func(action Action, role, name, value string, e Effect) Step {
		return Step{Action: action, Target: &Target{Role: role, Name: name}, Value: value, Effect: &e}
	}
	const given, out = "{{slot:1}}", "{{slot:2}}"
	writes := Effect{Writes: []Write{{Method: "POST", Class: ClassWrite}}}
	title, save := on(Fill, "textbox", "Title", given, Effect{}), on(Click, "button", "Save", "", writes)
	typing, open := on(Fill, "combobox", "Owner", out, Effect{}), on(Click, "combobox", "Owner", "", Effect{})
	pick := func(name string, closes bool) Step {
		return on(Click, "option", name, "", Effect{Pick: &Pick{Closes: closes}})
	}
	key := func(e Effect) Step { return Step{Action: Press, Key: "Enter", Effect: &e} }
	inRow := on(Check, "checkbox", "Done", "", Effect{})
	inRow.Target.Within = []Scope{{Kind: InRow, Keys: []Key{{Text: out}}}}

	for name, c := range map[string]struct {
		steps []Step
		// skips lists the places of the steps, and refusal is a part of why the input cannot be optional.
		skips, refusal string
	}{
		"a field":                        {steps: []Step{title, typing, save}, skips: "[1]"},
		"a text around it":               {steps: []Step{on(Fill, "textbox", "Memo", "Ref "+out, Effect{}), save}, skips: "[0]"},
		"a text with another input":      {steps: []Step{on(Fill, "textbox", "Memo", given+" "+out, Effect{}), save}, skips: "[]"},
		"a list and its opener":          {steps: []Step{title, open, pick(out, true), save}, skips: "[1 2]"},
		"a list that is narrowed":        {steps: []Step{open, typing, pick(out, true), save}, skips: "[0 1 2]"},
		"a form that a button opens":     {steps: []Step{on(Click, "button", "New", "", Effect{}), typing, pick(out, true), save}, skips: "[1 2]"},
		"a list that serves another too": {steps: []Step{open, pick(out, false), pick(given, false), save}, skips: "[1]"},
		"a suggestion of other words":    {steps: []Step{typing, pick("Create new", true), save}, skips: "[0 1]"},
		"a key that enters it":           {steps: []Step{typing, key(Effect{InField: true}), save}, skips: "[0 1]"},
		"a radio button":                 {steps: []Step{on(Check, "radio", out, "", Effect{}), save}, skips: "[0]"},
		"a file":                         {steps: []Step{{Action: Upload, Target: &Target{Role: "file"}, File: out}, save}, skips: "[0]"},
		"a text to wait for":             {steps: []Step{typing, save, {Action: Expect, Text: given + " for " + out}}, skips: "[0 2]"},
		"a key that sends the form":      {steps: []Step{title, typing, key(writes)}, refusal: "step 3 presses a key"},
		"a row":                          {steps: []Step{inRow, save}, refusal: "step 1 needs it to find"},
		"a link":                         {steps: []Step{on(Click, "link", out, "", Effect{Navigates: true}), save}, refusal: "step 1 needs it to find"},
		"an address":                     {steps: []Step{{Action: Navigate, URL: "/orders/" + out}, save}, refusal: "step 1 needs it to find"},
		"a choice that saves itself":     {steps: []Step{on(Select, "combobox", "State", out, writes)}, refusal: "step 1 saves it"},
	} {
		err := Script{Steps: c.steps}.CheckOptional(1)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: refused with %v, want %q", name, err, c.refusal)
		}
		if skips := fmt.Sprint(slices.Sorted(maps.Keys(LeftOut{1}.Skips(c.steps)))); c.refusal == "" && skips != c.skips {
			t.Errorf("%s: skips %s, want %s", name, skips, c.skips)
		}
	}
}

func TestAConfirmationNeedNotShowAnInputThatIsLeftOut(t *testing.T) {
	taught := &Effect{Signs: &Signs{All: []Sign{
		{Kind: Says, Text: "Filed {{slot:1}} as {{slot:2}}."}, {Kind: Says, Text: "Priority: {{slot:2}}"}, {Kind: ShowsValue, Text: "{{slot:2}}"},
	}}}
	signs := LeftOut{1}.Expected(taught).Signs.All
	if len(signs) != 1 || len(taught.Signs.All) != 3 {
		t.Fatalf("expects %v, and has changed what was taught to %v", signs, taught.Signs.All)
	}
	pattern := NewBlanker([]string{"printer", ""}).Pattern(signs[0].Text, nil)
	for shown, want := range map[string]bool{"Filed printer as Normal.": true, "Filed printer as .": true, "Filed scanner as Normal.": false, "Not filed.": false} {
		if pattern.Is(shown) != want {
			t.Errorf("%q: want %t", shown, want)
		}
	}
}
