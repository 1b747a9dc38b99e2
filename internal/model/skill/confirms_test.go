package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestAPatternAllowsOnlyForHowAValueIsShown(t *testing.T) {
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
		{"12.50", "12,50 € bezahlt", "1200.5", "1.200,50 € bezahlt", true},
		{"7.5", "Paid 7.5", "7.5", "Paid 75", false},
		{"urgent", "Label urgent", "Crème brûlée", "Label creme-brulee", true},
		{"Menu", "“Menu” is live", "We're open", "“We’re Open” is live!", true},
		{"Menu", "Added Menu", "Fine 🙂", "Added Fine 🙂", true},
		{"Bob", "Removed Bob", "Bob", "Removed Bob Junior", false},
		{"Bolt", "Bolt saved", "saved", "saved saved", true},
		{"Bolt", "Bolt ✓", "Nut", "Nut ✗", false},
		{"Bolt", "1 Eintrag wurde gespeichert", "Nut", "3 Einträge wurden gespeichert", true},
		{"Bolt", "1 kayıt silindi", "Nut", "1 kayıt silinmedi", false},
		{"Bolt", "1 of 1 accepted", "Nut", "4 of 4 accepted", true},
		{"Bolt", "1 of 1 accepted", "Nut", "1 of 3 accepted", false},
		{"Bolt", "2/2 ok", "Nut", "1/2 ok", false},
		{"Bolt", "2 of 5 seats", "Nut", "5 of 5 seats", true},
		{"Bolt", "3件中3件を保存しました", "Nut", "3件中1件を保存しました", false},
		{"Bolt", "Boltを保存しました", "ナット", "ナットを保存しました", true},
		{"Bolt", "Boltを保存しました", "ナット", "ナットを保存しませんでした", false},
		{"Bolt", "4 saved, 0 failed", "Nut", "9 saved, 0 failed", true},
		{"Bolt", "4 saved, 0 failed", "Nut", "3 saved, 1 failed", false},
		{"Bolt", "Paid $12.50", "Nut", "Paid $0.00", false},
		{"Bolt", "Am 14. März 2031 um 09:30 gespeichert", "Nut", "Am 2. Oktober 2031 um 00:00 gespeichert", true},
		{"Bolt", "Issue #12 sent to lee@example.com", "Nut", "Issue #907 sent to kim.berg@example.org", true},
		{"1", "1 note added", "7", "1 note added", true},
	} {
		phrase := skill.NewBlanker([]string{c.taught}).Message(c.said, nil)
		if got := skill.NewBlanker([]string{c.value}).Pattern(phrase, nil).Is(c.says); got != c.want {
			t.Errorf("with %q, %q confirms %q: got %v, want %v", c.value, c.says, phrase, got, c.want)
		}
	}
}

func TestARecordsWordsMustBeSomeThatWereShown(t *testing.T) {
	taught, now := skill.Known{}, skill.Known{}
	taught.Add("Birch Mills")
	now.Add("Kestrel Tools")
	phrase := skill.NewBlanker([]string{"B-204"}).Message("Paid B-204 to Birch Mills.", taught)
	if phrase != "Paid {{slot:1}} to ‹the record’s›." {
		t.Errorf("the phrase is %q", phrase)
	}
	pattern := skill.NewBlanker([]string{"B-377"}).Pattern(phrase, now)
	if !pattern.Is("Paid B-377 to Kestrel Tools.") || pattern.Is("Paid B-377 to nobody.") {
		t.Error("the gap takes the wrong words")
	}
}

func TestAStoredCountOfNoneIsStillFound(t *testing.T) {
	pattern := skill.NewBlanker(nil).Pattern("Imported #, skipped zero.", nil)
	if !pattern.Is("Imported 4, skipped 0.") || pattern.Is("Imported 4, skipped 1.") || pattern.Is("Imported 0, skipped 0.") {
		t.Error("the counts are not told apart")
	}
}
