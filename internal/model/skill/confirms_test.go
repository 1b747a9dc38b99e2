package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestConfirmsAllowsOnlyForHowAValueIsShown(t *testing.T) {
	for _, c := range []struct {
		taught, said, value, says string
		want                      bool
	}{
		{"12.50", "Paid $12.50", "1200.5", "Paid $1,200.50", true},
		{"12.50", "Paid $12.50", "7", "Paid $7.00", true},
		{"12.50", "Paid $12.50", "7", "Paid $70.00", false},
		{"12.50", "Paid $12.50", "7", "Paid $7.50", false},
		{"12.50", "Paid $12.50", "1.2", "Paid $1.200", false},
		{"12.50", "Paid $12.50", "1250", "Paid $12,50", false},
		{"Bolt", "Added Bolt", "A very long name indeed", "Added A very long …", true},
		{"Bolt", "Added Bolt", "A very long name indeed", "Added A very…", false},
		{"Bolt", "Added Bolt", "A very long name indeed", "Added A very long title…", false},
		{"Bolt", "1 item in your basket", "Nut", "3 items in your basket", true},
		{"Bolt", "2 new items added", "Nut", "1 new item added", true},
		{"Bolt", "1 item added", "Nut", "0 items added", false},
		{"Bolt", "1 item in your basket", "Nut", "0 items in your basket", false},
	} {
		phrase := skill.NewBlanker([]string{c.taught}).Phrase(c.said)
		if got := skill.NewBlanker([]string{c.value}).Confirms(phrase, c.says); got != c.want {
			t.Errorf("with %q, %q confirms %q: got %v, want %v", c.value, c.says, phrase, got, c.want)
		}
	}
}
