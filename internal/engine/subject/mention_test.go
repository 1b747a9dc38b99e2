package subject

import (
	"testing"

	"rote/internal/model/skill"
)

func placeFrom(t *testing.T, text, value string) skill.Place {
	t.Helper()
	mentions := mentionsOf(text, value)
	if len(mentions) == 0 {
		t.Fatalf("%q does not mention %q", text, value)
	}
	return skill.Place{Before: mentions[0].before.stored(), After: mentions[0].after.stored()}
}

func TestHowWellATextShowsAValue(t *testing.T) {
	// Each place was taught with the value "Mia Fox".
	for _, c := range []struct {
		taught, text, value string
		want                fit
	}{
		{"Mia Fox", "Jon Ash", "Jon Ash", exact},
		{"Mia Fox", "JON  ASH", "jon ash", exact},
		{"Mia Fox", "We’re open – again", "We're open - again", exact},
		{"Mia Fox", "Salt &amp; pepper", "Salt & pepper", exact},
		{"Mia Fox", "creme-brulee", "Crème brûlée", reworded},
		{"Mia Fox", "Müller", "Muller", absent},
		{"Mia Fox", "Jon Ashton", "Jon Ash", absent},
		{"Mia Fox", "Jon Ash-Lee", "Jon Ash", longer},
		{"Mia Fox", "Jon Ash Junior", "Jon Ash", longer},
		{"Mia Fox", "Mary Jon Ash", "Jon Ash", longer},
		{"Mia Fox", "plan.txt.bak", "plan.txt", longer},
		{"Mia Fox", "C++", "C", absent},
		{"Mia Fox", "C", "C++", absent},
		{"Mia Fox", "C++", "C++", exact},
		{"Mia Fox", "Budget (copy)", "Budget", annotated},
		{"Mia Fox", "Re: Budget", "Budget", annotated},
		{"Mia Fox", "Budget (copy)", "Budget (copy)", exact},
		{"Mia Fox", "Eli Roe · Jon Ash", "Jon Ash", reworded},
		{"Mia Fox", "The quarterly rep…", "The quarterly report", exact},
		{"Mia Fox", "quarterly-r…ort.pdf", "quarterly-report.pdf", exact},
		{"Mia Fox", "quarterly-r…ort.xls", "quarterly-report.pdf", absent},
		{"Mia Fox", "The quarterly report…", "The quarterly report", absent},
		{"Mia Fox", "The…", "The quarterly report", absent},
		{"Driver: Mia Fox", "Fahrer: Jon Ash", "Jon Ash", reworded},
		{"Driver: Mia Fox", "Fahrer: Jon Ash Junior", "Jon Ash", longer},
		{"Driver: Mia Fox", "Driver: Mary Jon Ash", "Jon Ash", longer},
		{"Driver: Mia Fox", "Limit: 2,400.00", "2400", reworded},
		{"Driver: Mia Fox", "Limit: 2.40", "240", absent},
		{"Driver: Mia Fox", "Due: 14 Mar 2031", "2031-03-14", reworded},
		{"Tours of Mia Fox", "Touren von Jon Ash", "Jon Ash", reworded},
		{"Tours of Mia Fox", "Tours of Mary Jon Ash", "Jon Ash", longer},
		{"Tours of Mia Fox", "Jon Ashの配送", "Jon Ash", reworded},
		{"担当：Mia Fox様", "担当：田中様", "田中", exact},
		{"担当：Mia Fox様", "担当：田中太郎様", "田中", longer},
		{"Job #33 (New): Mia Fox", "Job #7 (Waiting): Jon Ash", "Jon Ash", reworded},
		{"Mia Fox (Sales)", "Jon Ash (Legal)", "Jon Ash", reworded},
		{"Mia Fox (Sales)", "Jon Ash Junior (Sales)", "Jon Ash", longer},
		{"Mia Fox's tours", "Jon Ash’s tours", "Jon Ash", exact},
	} {
		if got := fitOf(placeFrom(t, c.taught, "Mia Fox"), c.text, c.value); got != c.want {
			t.Errorf("after %q, %q shows %q with fit %d, want %d", c.taught, c.text, c.value, got, c.want)
		}
	}
}
