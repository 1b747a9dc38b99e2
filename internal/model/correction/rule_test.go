package correction

import (
	"errors"
	"testing"

	"rote/internal/model/skill"
)

func link(name string) skill.Step {
	return skill.Step{Action: skill.Click, Target: &skill.Target{Role: "link", Name: name}}
}

func toName(role, name string) Fix {
	return Fix{Type: TargetChange, CorrectedTarget: &Target{Role: role, Name: name}}
}

func TestWhatMayBeCorrected(t *testing.T) {
	byName, byRow := link("{{slot:1}}"), inRow("Delete {{slot:1}}", "{{slot:1}}")
	option := skill.Step{Action: skill.Select, Target: &skill.Target{Name: "Status"}, Value: "{{slot:1}}"}
	toValue := Fix{Type: ParameterChange, CorrectedParams: TextParams(map[string]string{"value": "Shipped"})}
	for name, c := range map[string]struct {
		step    skill.Step
		value   string
		atFault bool
		fix     Fix
		want    error
	}{
		"a value that names nothing":        {byName, "103", true, toName("link", "T-103"), errValueAtFault},
		"a value that names several":        {byName, "Bob", true, Fix{Type: TargetChange, CorrectedTarget: &Target{CSS: "#bob2"}}, errValueAtFault},
		"a row that is missing":             {inRow("Delete", "{{slot:1}}"), "Bbo", true, toName("button", "Remove"), errValueAtFault},
		"more time for a missing row":       {byName, "103", true, Fix{Type: TimingAdjust, WaitTime: 5}, nil},
		"a mistyped option":                 {option, "shiped", true, toValue, errReplacesSlot},
		"a slot after a good run":           {option, "Paid", false, toValue, errReplacesSlot},
		"another letter case":               {byName, "bob", false, toName("link", "Bob"), errRespellsValue},
		"other spacing":                     {byName, "T 103", false, toName("link", "Job T-103"), errRespellsValue},
		"leading zeros":                     {byName, "103", false, toName("link", "000103"), errRespellsValue},
		"a record in a step that had none":  {link("Close"), "t103", false, toName("link", "Close T-103"), errRespellsValue},
		"a longer name":                     {byName, "Bob", false, toName("link", "Bob Junior"), errLengthensName},
		"a longer name in the value's row":  {byRow, "Bob", false, toName("button", "Delete Bob now"), nil},
		"another verb":                      {link("Delete {{slot:1}}"), "Bob", false, toName("link", "Remove Bob"), nil},
		"a value that is part of a word":    {link("Save"), "all", false, toName("link", "Install"), nil},
		"a word that the old name also had": {link("Place Order"), "order", false, toName("link", "Send Order"), nil},
		"the same target":                   {link("Save"), "x", false, toName("link", "Save"), ErrUnchanged},
	} {
		place := Place{Step: c.step, Values: []string{c.value}, ValueAtFault: c.atFault}
		if _, err := place.Correct(c.fix.At(c.step, place.Values)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestOtherWordsBesideAValueMayBeCorrectedOnceTheOldOnesAreGone(t *testing.T) {
	for name, c := range map[string]struct {
		old, value, now string
		other           string
		want            error
	}{
		"a redesign":                  {"Open {{slot:1}}", "T-103", "View T-103", "View T-101", nil},
		"a value of several words":    {"Open {{slot:1}}", "Ann Lee", "View Ann Lee", "View Bob", nil},
		"a record in another state":   {"Open {{slot:1}}", "T-103", "Reopen T-103", "Open T-101", errValueAtFault},
		"a mistyped value":            {"Open {{slot:1}}", "103", "View T-103", "View T-101", errValueAtFault},
		"a part of a name":            {"Open {{slot:1}}", "Bob", "View Bob Junior", "View Ann", errValueAtFault},
		"another record":              {"Open {{slot:1}}", "T-130", "View T-103", "View T-101", errValueAtFault},
		"a name with only the value":  {"{{slot:1}}", "Bob", "Bob Junior", "Ann", errValueAtFault},
		"a value that names two rows": {"Open {{slot:1}}", "Bob", "Delete Bob", "Open Bob", errValueAtFault},
	} {
		step := link(c.old)
		place := Place{Step: step, Values: []string{c.value}, ValueAtFault: true, Nearest: []string{c.now, c.other}}
		if _, err := place.Correct(toName("link", c.now).At(step, place.Values)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAStepThatWasPointedAtKeepsItsSlots(t *testing.T) {
	place := Place{Step: inRow("Delete", "{{slot:1}}"), Values: []string{"Bob"}}
	if err := place.Allows(inRow("Delete", "Eve")); !errors.Is(err, errLosesSlot) {
		t.Errorf("another row: %v", err)
	}
	if err := place.Allows(inRow("Remove", "{{slot:1}}")); err != nil {
		t.Errorf("the same row: %v", err)
	}
}

func TestAFixFromAPackObeysTheSameRule(t *testing.T) {
	for _, name := range []string{"{{slot:1}} Junior", "Bob Junior", "BOB"} {
		if step, changed := toName("link", name).Apply(link("{{slot:1}}"), []string{"Bob"}); changed {
			t.Errorf("%s made %s", name, step)
		}
	}
	if _, changed := toName("link", "Let's Go").Apply(link("Save"), []string{"go"}); !changed {
		t.Error("a value that the target does not use keeps a skill from borrowing")
	}
}

func TestStepsDoneInPlaceOfOneMustPickByItsValue(t *testing.T) {
	place := Place{Step: link("{{slot:1}}"), Values: []string{"Bob"}}
	for name, want := range map[string]bool{"{{slot:1}}": true, "{{slot:1}} Junior": false, "Robert": false} {
		if got := place.StandsIn([]skill.Step{link("Archive"), link(name)}); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
