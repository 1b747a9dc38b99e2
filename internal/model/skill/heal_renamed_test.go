package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

var (
	taughtWords = []skill.Checksum{1, 2, 3}
	// onlyButton is the default button of a form that has no other.
	onlyButton = skill.Hints{Tag: "button", Type: "submit", Form: "/rooms", Place: 1, Among: 1, Default: true, Words: taughtWords}
	filledForm = skill.Backing{Write: true, Filled: true}
	loneButton = skill.Backing{Write: true}
)

func changed(hints skill.Hints, change func(*skill.Hints)) skill.Hints {
	change(&hints)
	return hints
}

func TestRenamedButtons(t *testing.T) {
	task := parse(t, `Book room "Oak"`)
	for _, c := range []struct {
		taught, live string
		backing      skill.Backing
		newWords     bool
		want         bool
	}{
		{"Save", "Submit", filledForm, false, true},
		{"Save", "Speichern", filledForm, false, true},
		{"Save", "Book room", filledForm, false, true},
		{"Send", "Submit form", filledForm, false, true},
		{"Save", "Lähetä", filledForm, true, true},
		{"Save", "Raum speichern", filledForm, true, true},
		{"Delete", "Remove", loneButton, false, true},
		{"Confirm", "Finish", loneButton, false, true},

		{"Save", "Submit", skill.Backing{}, false, false},
		{"Save", "Submit", skill.Backing{Address: true}, false, true},
		{"Save", "Tallenna", filledForm, false, false},
		{"Save", "Delete", filledForm, false, false},
		{"Save", "Löschen", filledForm, true, false},
		{"Save", "删除", filledForm, true, false},
		{"Delete", "Save", filledForm, false, false},
		{"Save", "Submit complaint", filledForm, false, false},
		{"Save", "Send room", filledForm, false, false},
		{"Save", "Submit all", filledForm, false, false},
		{"Save draft", "Submit", filledForm, false, false},
		{"Create", "Update", filledForm, false, false},
		{"Next", "Finish", filledForm, false, false},
		{"Approve", "Reject", loneButton, false, false},
		{"Hold", "Release", loneButton, false, false},
		{"Hold", "Done", loneButton, false, false},
		{"Save", "Report", filledForm, true, false},
		{"Save {{slot:1}}", "Submit Oak", filledForm, false, false},
	} {
		lineup := lineupOf(control("button", c.live, onlyButton))
		if !c.newWords {
			lineup.Words = taughtWords
		}
		if heal, ok := skill.ChooseHeal(new(control("button", c.taught, onlyButton)), task, c.backing, lineup); ok != c.want || ok && (!heal.Bold || heal.Certain) {
			t.Errorf("%+v: %+v, %v", c, heal, ok)
		}
	}
}

func TestRankingTakesOnlyAClearWinner(t *testing.T) {
	withID := changed(onlyButton, func(h *skill.Hints) { h.ID = "go" })
	second := changed(onlyButton, func(h *skill.Hints) { h.Place, h.Among, h.Default = 2, 2, false })
	elsewhere := changed(onlyButton, func(h *skill.Hints) { h.Form = "/newsletter" })
	stored := skill.Hints{Tag: "button", Type: "submit", Form: "/rooms"}
	button := func(name string, hints skill.Hints) skill.Target { return control("button", name, hints) }
	const none = -1
	for name, c := range map[string]struct {
		taught skill.Hints
		live   []skill.Target
		want   int
	}{
		"the form decides":             {onlyButton, []skill.Target{button("Submit", elsewhere), button("Submit", onlyButton)}, 1},
		"the id decides":               {withID, []skill.Target{button("Apply", second), button("Submit", withID)}, 1},
		"the place does not":           {onlyButton, []skill.Target{button("Submit", onlyButton), button("Apply", second)}, none},
		"properties beat a kept word":  {withID, []skill.Target{button("Save topics", elsewhere), button("Submit", withID)}, 1},
		"a kept word breaks a tie":     {onlyButton, []skill.Target{button("Submit", onlyButton), button("Save room", second)}, 1},
		"too little in common":         {onlyButton, []skill.Target{button("Submit", skill.Hints{Tag: "button", Type: "button", Among: 3})}, none},
		"one of two is left":           {second, []skill.Target{button("Submit", onlyButton)}, none},
		"an older skill needs an id":   {stored, []skill.Target{button("Submit", onlyButton)}, none},
		"an older skill that has one":  {changed(stored, func(h *skill.Hints) { h.ID = "go" }), []skill.Target{button("Submit", withID)}, 0},
		"the form has another heading": {onlyButton, []skill.Target{button("Submit", changed(onlyButton, func(h *skill.Hints) { h.Section = "Complaints" }))}, none},
		"the form is for another deed": {onlyButton, []skill.Target{button("Submit", changed(onlyButton, func(h *skill.Hints) { h.Section = "Remove room" }))}, none},
	} {
		lineup := lineupOf(c.live...)
		lineup.Words = taughtWords
		heal, ok := skill.ChooseHeal(new(button("Save", c.taught)), skill.Task{}, filledForm, lineup)
		if ok != (c.want != none) || ok && heal.Index != c.want {
			t.Errorf("%s: %+v, %v", name, heal, ok)
		}
	}
}

func TestADeclaredLanguageShowsATranslation(t *testing.T) {
	taught := control("button", "Save", changed(onlyButton, func(h *skill.Hints) { h.Language = "en" }))
	for language, want := range map[string]bool{"fi": true, "en": false, "": false} {
		lineup := lineupOf(control("button", "Tallenna", onlyButton))
		lineup.Language = language
		if _, ok := skill.ChooseHeal(&taught, skill.Task{}, filledForm, lineup); ok != want {
			t.Errorf("in %q: %v", language, ok)
		}
	}
}

func TestTheTaughtRecordsIDNeverPartsTwins(t *testing.T) {
	hold := func(id string) skill.Target { return control("button", "Hold", skill.Hints{Field: "id", Submits: id}) }
	taught := hold("41")
	taught.Within = []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: "Oak"}}}}
	if heal, ok := skill.ChooseHeal(&taught, skill.Task{}, loneButton, lineupOf(hold("41"), hold("42"))); ok {
		t.Errorf("%+v", heal)
	}
}

func TestAControlThatStoodBesideNeverHeals(t *testing.T) {
	taught := control("button", "Save", changed(onlyButton, func(h *skill.Hints) { h.Beside = []skill.Checksum{7} }))
	for checksum, want := range map[skill.Checksum]bool{7: false, 8: true} {
		lineup := skill.Lineup{Candidates: []skill.Candidate{{Target: control("button", "Submit", onlyButton), Checksum: checksum}}}
		if _, ok := skill.ChooseHeal(&taught, skill.Task{}, filledForm, lineup); ok != want {
			t.Errorf("with the checksum %d: %v", checksum, ok)
		}
	}
}

func TestTheOnlyFieldHealsIfTheWriteMustCarryItsValue(t *testing.T) {
	only := skill.Hints{Tag: "input", Type: "text", Place: 1, Among: 1}
	for backing, want := range map[skill.Backing]bool{{LaterWrite: true, Entered: true}: true, {LaterWrite: true}: false} {
		if _, ok := skill.ChooseHeal(new(control("textbox", "Room", only)), skill.Task{}, backing, lineupOf(control("textbox", "Where?", only))); ok != want {
			t.Errorf("%+v: %v", backing, ok)
		}
	}
}

func TestARedrawnRowNeedsBacking(t *testing.T) {
	for _, c := range []struct {
		row     skill.RowMatch
		backing skill.Backing
		want    bool
	}{
		{skill.RowTitled, loneButton, true},
		{skill.RowTitled, skill.Backing{}, false},
		{skill.RowMentioned, loneButton, false},
		{skill.RowMentioned, skill.Backing{Write: true, Row: true}, true},
	} {
		hold := control("button", "Hold", onlyButton)
		lineup := lineupOf(hold)
		lineup.Row = c.row
		if _, ok := skill.ChooseHeal(&hold, skill.Task{}, c.backing, lineup); ok != c.want {
			t.Errorf("%+v: %v", c, ok)
		}
	}
}

func TestBacking(t *testing.T) {
	contract := &skill.Contract{Terms: []skill.Term{{Field: "room", Origin: skill.OriginInput, Value: "{{slot:1}}"}}}
	writing := func(contract *skill.Contract) skill.Step {
		return skill.Step{Action: skill.Click, Effect: &skill.Effect{Writes: []skill.Write{{Class: skill.ClassWrite, Contract: contract, Answer: &skill.Answer{}}}}}
	}
	fill := func(value string) skill.Step {
		return skill.Step{Action: skill.Fill, Value: value, Effect: &skill.Effect{}}
	}
	save, corrected := writing(contract), writing(contract)
	corrected.Corrected = []string{"c1"}
	follow := skill.Step{Action: skill.Click, Effect: &skill.Effect{Address: &skill.Path{Pattern: "/rooms"}}}
	read := skill.Step{Action: skill.Read, Effect: &skill.Effect{}}
	for name, c := range map[string]struct {
		steps []skill.Step
		want  skill.Backing
	}{
		"its own write":           {[]skill.Step{save}, loneButton},
		"a value that is sent":    {[]skill.Step{fill("{{slot:1}}"), save}, skill.Backing{LaterWrite: true, Entered: true}},
		"a value that is not":     {[]skill.Step{fill("{{slot:2}}"), save}, skill.Backing{LaterWrite: true}},
		"a secret":                {[]skill.Step{fill("{{secret:pin}}"), save}, skill.Backing{}},
		"a link to a read":        {[]skill.Step{follow, read}, skill.Backing{Address: true}},
		"a last link":             {[]skill.Step{follow}, skill.Backing{}},
		"no write":                {[]skill.Step{fill("{{slot:1}}")}, skill.Backing{}},
		"no contract yet":         {[]skill.Step{writing(nil)}, skill.Backing{}},
		"a corrected write":       {[]skill.Step{fill("{{slot:1}}"), corrected}, skill.Backing{}},
		"a read before the write": {[]skill.Step{fill("{{slot:1}}"), read, save}, skill.Backing{}},
	} {
		if got := skill.BackingOf(c.steps[0], c.steps[1:], false); got != c.want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
