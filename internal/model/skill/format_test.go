package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestFormats(t *testing.T) {
	for want, pairs := range map[skill.Format][][2]string{
		skill.Verbatim: {{"a  b", "a b "}, {"Ann's", "Ann’s"}},
		skill.Tidied:   {{"ab1", "AB1"}, {"4155550199", "(415) 555-0199"}},
		skill.Respelled: {
			{"1250.5", "$1,250.50"}, {"1415.5", "1.415,50 €"}, {"2400", "2.400"}, {"$5", "USD 5.00"}, {"2026-03-14", "14 Mar 2026"},
			{"2026-03-14", "2026年3月14日"}, {"14032026", "14.03.2026"}, {"18:05", "6:05 PM"},
		},
		skill.Masked:    {{"4155550199", "+1 415 555 0199"}, {"555123456", "+48 555 123 456"}, {"240", "Total: 240"}},
		skill.Cleared:   {{"tag", ""}},
		skill.Rewritten: {{"DE", "Germany"}, {"2026-03-14", "Sat 14/3"}},
		skill.CutShort:  {{"a long note", "a long"}, {"555017788", "555-0177"}, {"12A", "12"}},
		skill.Altered: {
			{"5", "50"}, {"240", "1240"}, {"240", "USD 2.40"}, {"240", "Total: 2.40"}, {"-5", "5"}, {"1.5", "15"}, {"2,450", "2,40"}, {"9-37", "79-37"}, {"5 kg", "5 lb"},
			{"2027-09-20", "30 Jun 2027"}, {"2027-09-20", "Invalid Date"}, {"2027-09-20 18:05", "20 Sep 2027"}, {"18:05", "6:05 AM"},
		},
	} {
		for _, pair := range pairs {
			typed, held := pair[0], pair[1]
			never := want == skill.CutShort || want == skill.Altered
			always := want == skill.Verbatim || want == skill.Tidied || want == skill.Respelled
			if got := skill.FormatOf(typed, held); got != want {
				t.Errorf("%q is %s, want %s", pair, got, want)
			}
			if want.Allows(typed, held) == never || skill.Verbatim.Allows(typed, held) != always || never && skill.Rewritten.Allows(typed, held) {
				t.Errorf("%q is allowed by the wrong formats", pair)
			}
		}
	}
}

func taughtWith(typed, held string) *skill.Effect {
	e := &skill.Effect{Holds: skill.FormatOf(typed, held)}
	e.Entry.Given, e.Entry.Shown = skill.Spellings(typed, held)
	return e
}

func TestAFieldKeepsTheNotationThatItWasTaughtWith(t *testing.T) {
	for _, c := range []struct {
		taught, now [2]string
		want        bool
	}{
		{[2]string{"18.5", "18,50"}, [2]string{"2400", "2.400"}, true},
		{[2]string{"18.5", "18,50"}, [2]string{"2.4", "2.400"}, false},
		{[2]string{"18,5", "18.50"}, [2]string{"2.400", "2,400.00"}, true},
		{[2]string{"2027-03-14", "14/03/2027"}, [2]string{"2027-05-06", "06/05/2027"}, true},
		{[2]string{"2027-03-14", "14/03/2027"}, [2]string{"2027-05-06", "05/06/2027"}, false},
		{[2]string{"03/04/2027", "4 Mar 2027"}, [2]string{"05/06/2027", "6 May 2027"}, true},
		{[2]string{"03/04/2027", "4 Mar 2027"}, [2]string{"05/06/2027", "5 Jun 2027"}, false},
		{[2]string{"03042027", "03/04/2027"}, [2]string{"05062027", "05/06/2027"}, true},
		{[2]string{"03042027", "03/04/2027"}, [2]string{"05062027", "06/05/2027"}, false},
		{[2]string{"10115", "10115"}, [2]string{"01067", "1067"}, false},
		{[2]string{"7", "7.00"}, [2]string{"09", "9.00"}, true},
	} {
		if got := taughtWith(c.taught[0], c.taught[1]).FieldHolds(c.now[0], c.now[1], nil); got != c.want {
			t.Errorf("taught with %q, %q holds: %v", c.taught, c.now, got)
		}
	}
}

func TestSpell(t *testing.T) {
	const open = "open"
	for _, c := range []struct{ fieldType, taught, value, want string }{
		{"date", "2027-03-04", "March 14, 2027", "2027-03-14"},
		{"date", "2027-03-04", "05/06/2027", open},
		{"date", "14 Mar 2027", "05/06/2027", open},
		{"date", "03/14/2027", "05/06/2027", "2027-05-06"},
		{"date", "2027-03-04", "2027-03-14 09:30", "2027-03-14 09:30"},
		{"datetime-local", "", "14.03.2027 9:30", "2027-03-14T09:30"},
		{"datetime-local", "", "2027-03-14T09:30+02:00", "2027-03-14T09:30+02:00"},
		{"time", "", "9:00:05 pm", "21:00:05"},
		{"month", "", "März 2027", "2027-03"},
		{"month", "", "03/2027", "2027-03"},
		{"month", "", "2027年3月", "2027-03"},
		{"number", "", "$2,400.50", "2400.5"},
		{"number", "", "5 lb", "5 lb"},
		{"number", "18,5", "2,400", "2.4"},
		{"text", "2027-03-04", "05/06/2027", open},
		{"text", "03/04/2027", "05/06/2027", "05/06/2027"},
		{"text", "20270314", "05062027", "05062027"},
		{"text", "a note", "05/06/2027", "05/06/2027"},
	} {
		got, certain := taughtWith(c.taught, c.taught).Entry.Spell(c.value, c.fieldType)
		if !certain {
			got = open
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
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
