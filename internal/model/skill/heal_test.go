package skill_test

import (
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func control(role, name string, hints skill.Hints) skill.Target {
	return skill.Target{Role: role, Name: name, Hints: &hints}
}

func lineupOf(targets ...skill.Target) (lineup skill.Lineup) {
	for _, target := range targets {
		lineup.Candidates = append(lineup.Candidates, skill.Candidate{Target: target})
	}
	return lineup
}

func TestHealingButtons(t *testing.T) {
	task := parse(t, `Pay 20 to "Bob"`)
	for _, c := range []struct {
		taught, live string
		want         bool
	}{
		{"Save", "Cancel|Save changes", true}, {"Save changes", "Save", true}, {"Cart (2)", "Cart (3)", true},
		{"Save", "Submit", false}, {"Save", "Don't save", false}, {"Delete", "Delete all", false}, {"Speichern", "Nicht speichern", false},
		{"Save", "Save changes|Save now", false}, {"Pay 20 now", "Pay 30 now", false}, {"Order 7", "Order 8", false},
		{"Refund 10%", "Refund 100%", false}, {"Extend by 30 days", "Extend by 90 days", false},
		{"Pay {{slot:1}}", "Pay Bob Junior", false}, {"Pay {{slot:1}}", "Pay 20 (2)", false},
		{"Salvar", "Não salvar", false}, {"Löschen", "Alle löschen", false}, {"Check", "Check out", false},
		{"Save", "Save and print", false}, {"Save", "Save & continue", true}, {"Follow shop", "Unfollow shop", false}, {"保存", "保存 删除全部", false},
	} {
		var candidates []skill.Target
		for name := range strings.SplitSeq(c.live, "|") {
			candidates = append(candidates, control("button", name, skill.Hints{}))
		}
		heal, ok := skill.ChooseHeal(new(control("button", c.taught, skill.Hints{})), task, skill.Backing{}, lineupOf(candidates...))
		if ok != c.want || ok && heal.Index != len(candidates)-1 {
			t.Errorf("%+v: %+v, %v", c, heal, ok)
		}
	}
}

func TestHealingByOtherProperties(t *testing.T) {
	field := skill.Hints{Field: "f"}
	for _, c := range []struct {
		taught, live skill.Target
		want         bool
	}{
		{control("textbox", "Town", field), control("textbox", "City", field), true},
		{control("textbox", "Town", field), control("textbox", "Town", skill.Hints{Field: "g"}), false},
		{control("textbox", "Key", field), control("textbox", "Key", skill.Hints{Field: "f", Type: "password"}), false},
		{control("textbox", "Price in dollars", field), control("textbox", "Price in cents", field), false},
		{control("textbox", "Price (€)", field), control("textbox", "Amount in EUR", field), true},
		{control("checkbox", "Subscribe", field), control("checkbox", "Unsubscribe", field), false},
		{control("checkbox", "Make public", field), control("checkbox", "Make private", field), false},
		{control("link", "Edit", skill.Hints{Href: "/a"}), control("link", "Edit it", skill.Hints{Href: "/b"}), false},
		{control("button", "Save", skill.Hints{Others: []string{"Save view"}}), control("button", "Save view", skill.Hints{}), false},
		{skill.Target{Role: "button", Name: "Save"}, control("button", "Save it", skill.Hints{}), false},
	} {
		if _, ok := skill.ChooseHeal(&c.taught, skill.Task{}, skill.Backing{}, lineupOf(c.live)); ok != c.want {
			t.Errorf("%s as %s: %v", &c.taught, &c.live, ok)
		}
	}
}
