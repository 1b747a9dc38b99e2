package skill

import "testing"

func TestAnExcerptFindsItsPartByTheWordsAroundIt(t *testing.T) {
	for name, c := range map[string]struct{ taught, value, later, want string }{
		"a code":                   {"Your code is 4821.", "4821", "Your code is 77310.", "77310"},
		"a code that is not there": {"Your code is 4821.", "4821", "Your code is not ready.", ""},
		"other words far from it":  {"Hello Ann, your code is K-17. It ends at 12:30.", "K-17", "Hello Bo Chen, your code is Z-9. It ends soon.", "Z-9"},
		"two sentences that fit":   {"Hi, your code is 17. Bye.", "17", "Hi, the old code is 5. The new code is 6. Bye.", ""},
		"an amount":                {"Total: 12.50.", "12.50", "Total: 1,204.00.", "1,204.00"},
		"words with a stop":        {"It was signed by Ann Lee.", "Ann Lee", "It was signed by Dr. Bo Chen.", "Dr. Bo Chen"},
		"after a label":            {"Colour: Mauve", "Mauve", "Colour: Burnt ochre", "Burnt ochre"},
		"beside another number":    {"Order 7 has code 4821", "4821", "Order 12 has code 55", "55"},
		"at the start":             {"4821 is your code", "4821", "55 is your code", "55"},
	} {
		excerpt := ExcerptFor(c.taught, c.value)
		got, found := Excerpt(excerpt, c.later)
		if !validExcerpt(excerpt) || found != (c.want != "") || found && got != c.want {
			t.Errorf("%s: %q gave %q, %v; want %q", name, excerpt, got, found, c.want)
		}
	}
}

func TestAPartOfANameHasNoExcerpt(t *testing.T) {
	if got := ExcerptFor("Ann Lee", "Ann"); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAReadOfOneTextTakesAPart(t *testing.T) {
	read := Step{Action: Read, Target: &Target{CSS: "p"}, As: "code", Part: "Code: ‹code›"}
	noSign, list, typing := read, read, read
	noSign.Part, list.All, typing.Action = "Code:", true, Fill
	if err := read.Validate(); err != nil {
		t.Error(err)
	}
	for _, step := range []Step{noSign, list, typing} {
		if step.Validate() == nil {
			t.Errorf("%+v was taken", step)
		}
	}
}
