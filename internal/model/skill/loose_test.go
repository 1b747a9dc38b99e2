package skill_test

import (
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func TestPhrasesLoseWhatVaries(t *testing.T) {
	for text, want := range map[string]string{
		"Refunded $12.50 to ANN": "Refunded # to {{slot:1}}", "Saved Mar 14, 2026 9:30 pm": "Saved #", "Sent to lee@example.com 5 minutes ago": "Sent to #",
	} {
		if got := skill.NewBlanker([]string{"Ann"}).Phrase(text); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestRecognisingAConfirmation(t *testing.T) {
	b, phrase := skill.NewBlanker([]string{"1043"}), "Order {{slot:1}} refunded at #"
	for text, want := range map[string][2]bool{
		"Order 1043 refunded at 10:15": {true, true}, "We have refunded 1043": {false, true}, "Order 1042 refunded at 10:15": {},
		"Order 1043 was not refunded": {}, "Order 1043 cancelled": {}, "Order 1043 refunded, pending approval": {},
	} {
		if got := [2]bool{b.Says(phrase, text), b.Rewords(phrase, text)}; got != want {
			t.Errorf("%s: says and rewords are %v", text, got)
		}
	}
}

func TestTones(t *testing.T) {
	for texts, want := range map[string][3]bool{
		"Couldn't be saved|Already refunded|Ошибка": {true, false, false}, "Changes saved|Thanks!": {false, true, false},
		"Saving…|Please wait": {false, false, true}, "Saved as a draft|Notes": {},
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := [3]bool{skill.Alarming(text), skill.Reassuring(text), skill.InProgress(text)}; got != want {
				t.Errorf("%s: alarming, reassuring and in progress are %v", text, got)
			}
		}
	}
}
