package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		typed, held string
		want        skill.Format
	}{
		{"a  b", "a b ", skill.Verbatim}, {"ab1", "AB1", skill.Tidied}, {"1250.5", "$1,250.50", skill.Tidied}, {"4155550199", "(415) 555-0199", skill.Tidied},
		{"4155550199", "+1 415 555 0199", skill.Masked}, {"tag", "", skill.Cleared}, {"2026-03-14", "14 Mar 2026", skill.Rewritten},
		{"a long note", "a long", skill.CutShort}, {"5", "50", skill.Rewritten},
	} {
		got := skill.FormatOf(c.typed, c.held)
		if got != c.want || got.Allows(c.typed, c.held) != (got != skill.CutShort) ||
			skill.Verbatim.Allows(c.typed, c.held) != (got == skill.Verbatim || got == skill.Tidied) {
			t.Errorf("%+v: %s", c, got)
		}
	}
	if skill.Masked.Allows("-5", "5") || skill.Tidied.Allows("1.5", "15") {
		t.Error("a lost sign or point is another value")
	}
}

func TestParseKey(t *testing.T) {
	for text, want := range map[string]skill.Chord{
		"enter": {Key: "Enter"}, "Space": {Key: " "}, "+": {Key: "+"}, "Ctrl++": {Key: "+", Control: true},
		"Command+Shift+é": {Key: "é", Meta: true, Shift: true}, "": {}, "Shift": {}, "Hyper+a": {},
	} {
		if got, err := skill.ParseKey(text); got != want || (err == nil) != (want.Key != "") {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}
