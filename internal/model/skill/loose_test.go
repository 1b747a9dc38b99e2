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

func TestAQuestionMustBeTheSame(t *testing.T) {
	b := skill.NewBlanker([]string{"1043"})
	for text, want := range map[string]bool{
		"Refund order 1043 at 10:15?": true, "Refund order 1042 at 10:15?": false, "Cancel order 1043 at 10:15?": false,
	} {
		if got := b.Says("Refund order {{slot:1}} at #?", text); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestWordsThatTrailOffAreInProgress(t *testing.T) {
	for texts, want := range map[string]bool{
		"Saving…|Wird gespeichert ...|保存しています…|…": true, "Saved.|Gespeichert|A long title that the list has cut short…": false,
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if skill.InProgress(text) != want {
				t.Errorf("%s: want %t", text, want)
			}
		}
	}
}
