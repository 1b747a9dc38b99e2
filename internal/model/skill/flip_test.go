package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestAFlipIsDoneIfItsControlLooksAsItWasLeft(t *testing.T) {
	flip := skill.LearnFlip([]string{"Cache", "class=knob", "Aus"}, []string{"Cache", "class=knob lit", "An", "Gespeichert"})
	for name, c := range map[string]struct {
		looks []string
		done  bool
	}{
		"another row that is off":       {[]string{"Forum", "class=knob", "Aus"}, false},
		"one that is on":                {[]string{"Forum", "class=knob lit", "An"}, true},
		"one beside an earlier message": {[]string{"Forum", "class=knob", "Aus", "Gespeichert"}, false},
		"a page that was redesigned":    {[]string{"Forum", "class=lever", "Off"}, false},
	} {
		if got := flip.MayBeDone(c.looks); got != c.done {
			t.Errorf("%s: done is %v", name, got)
		}
	}
	if flip.IsDone([]string{"Forum", "class=knob lit", "Gesperrt"}) || !flip.IsDone([]string{"class=knob lit", "An", "Gespeichert"}) {
		t.Error("a flip is done only if its control has every look that it was left with")
	}
	if flip := skill.LearnFlip([]string{"Senden"}, []string{"Senden", "Gesendet"}); flip != nil {
		t.Errorf("a message alone makes the flip %v", flip)
	}
}
