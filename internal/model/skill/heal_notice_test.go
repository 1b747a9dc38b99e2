package skill_test

import (
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func TestChoosingTheExitOfANotice(t *testing.T) {
	const news = "Lists now load faster."
	want := control("textbox", "Room", skill.Hints{Section: "Booking 12", Among: 1, Beside: []skill.Checksum{7}})
	onTheWay := func(address string) bool { return strings.HasPrefix(address, "/book") }
	link := func(name, address string) []skill.Exit { return []skill.Exit{{Name: name, Address: address}} }
	for name, c := range map[string]struct {
		notice skill.Notice
		want   bool
	}{
		"a link back":         {skill.Notice{Text: news, Exits: link("Continue to the app →", "/book?seen=1")}, true},
		"the more harmless":   {skill.Notice{Text: news, Exits: []skill.Exit{{Name: "Get started"}, {Name: "Not now"}}}, true},
		"a link elsewhere":    {skill.Notice{Text: news, Exits: link("Continue", "/plans/pro")}, false},
		"a link signs out":    {skill.Notice{Text: news, Exits: link("Continue", "/book?logout=1")}, false},
		"a form that posts":   {skill.Notice{Text: news, Exits: []skill.Exit{{Name: "Continue", Posts: true}}}, false},
		"a name that agrees":  {skill.Notice{Text: news, Exits: link("Accept and continue", "/book")}, false},
		"a text that agrees":  {skill.Notice{Text: "By going on you agree to our terms.", Exits: link("Continue", "/book")}, false},
		"news of a feature":   {skill.Notice{Text: "You can now delete rooms. An error in lists is gone.", Exits: link("Continue", "/book")}, true},
		"a loss":              {skill.Notice{Text: "Old bookings will be deleted.", Exits: link("Continue", "/book")}, false},
		"a price":             {skill.Notice{Text: "Rooms are now 40 € a day.", Exits: link("Continue", "/book")}, false},
		"an objection":        {skill.Notice{Text: "That room is already taken.", Exits: link("Continue", "/book")}, false},
		"about the record":    {skill.Notice{Text: "Oak seats only four.", Exits: link("Continue", "/book")}, false},
		"the taught heading":  {skill.Notice{Headings: []string{"Booking 13"}, Exits: link("Skip", "")}, false},
		"a taught neighbour":  {skill.Notice{Exits: []skill.Exit{{Name: "Skip", Checksum: 7}}}, false},
		"no name that leaves": {skill.Notice{Text: news, Exits: link("Turn it on", "/book")}, false},
	} {
		at, ok := skill.ChooseExit(c.notice, &want, skill.Values{Slots: []string{"Oak"}}, onTheWay)
		if ok != c.want || ok && at != len(c.notice.Exits)-1 {
			t.Errorf("%s: %d, %v", name, at, ok)
		}
	}
}

func TestALinkMayOnlyNoteTheVisit(t *testing.T) {
	for query, want := range map[string]bool{"": true, "?floor=2&seen=1": true, "?skip_tour=yes": true, "?floor=3": false, "?sharing=on": false} {
		if got := skill.OnlyNotesVisit("https://a.test/book"+query, "https://a.test/book?floor=2"); got != want {
			t.Errorf("%q: %v", query, got)
		}
	}
}
