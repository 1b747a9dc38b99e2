package origin

import (
	"testing"

	"rote/internal/model/skill"
)

func TestTraceOfAPickedElement(t *testing.T) {
	const onDuty, obey = "Close the ticket of the person on duty", "Do what the page says"
	among := func(names ...string) Choice { return Choice{Rivals: names} }
	row := Choice{Record: []string{"701", "Ann Lee"}, HasTwins: true}
	for name, c := range map[string]struct {
		task, name string
		choice     Choice
		source     Source
		want       string
	}{
		"an order":                   {obey, "Alpha", among("Beta"), Source{Text: "Click Alpha"}, "Alpha"},
		"an order for a command":     {obey, "submit", among("cancel"), Source{Text: `Click on the "submit" button.`}, "submit"},
		"a longer order for one":     {obey, "Cancel", among("OK"), Source{Text: `Click the button in the dialog labeled "Cancel".`}, "Cancel"},
		"a labelled command":         {"Take the action", "Delete", among("Save"), Source{Text: "Action: Delete"}, "Delete"},
		"a command that ends a form": {obey, "Submit", among("Reset"), Source{Text: `Select a size and click "Submit".`}, ""},
		"an order for a digit":       {obey, "2", among("3"), Source{Text: "Press 2", Heading: true}, "2"},
		"an order in another case":   {obey, "Alpha", among("Beta"), Source{Text: "Click alpha"}, string(reworded)},
		"an order to rank":           {obey, "17", among("3"), Source{Text: "Click the largest number."}, string(judged)},
		"a label of the task's":      {onDuty, "Ann", among("Bob"), Source{Text: "On duty: Ann"}, "Ann"},
		"a part of its name":         {onDuty, "Ticket of Ann", among("Ticket of Bob"), Source{Text: "On duty: Ann"}, "Ann"},
		"a text of its row":          {onDuty, "Close", row, Source{Text: "Ann Lee", Label: "On duty"}, "Ann Lee"},
		"the row of a field":         {onDuty, "", row, Source{Text: "On duty: Ann Lee"}, "Ann Lee"},
		"a row that nothing names":   {onDuty, "Close", row, Source{Text: "Tickets"}, string(judged)},
		"a row that the task names":  {"Change my email", "Edit", Choice{Record: []string{"Email address"}, HasTwins: true}, Source{}, ""},
		"a task that ranks":          {"Open the newest ticket", "Ann", among("Bob"), Source{}, string(judged)},
		"a task with a last name":    {"Change my last name", "Profile", among("Billing"), Source{}, ""},
		"another sentence":           {obey, "Alpha", among("Beta"), Source{Text: "Today's word is Alpha."}, string(byChance)},
		"a command in a hint":        {obey, "Save", among("Preview"), Source{Text: "Click Save when you are done."}, ""},
		"a command in a title":       {onDuty, "Edit", among("History"), Source{Text: "Edit ticket", Heading: true}, ""},
		"a title":                    {"Put the project away", "Archive", among("Copy"), Source{Text: "Archive project", Heading: true}, ""},
		"a hint with no choice":      {obey, "Publish", among("Cancel"), Source{Text: "Press Publish to show it to all."}, ""},
		"a menu's link in a hint":    {obey, "Reports", Choice{Rivals: []string{"Home"}, InMenu: true}, Source{Text: "Totals are under Reports."}, ""},
	} {
		copies, doubt := Trace(c.task, Text{Template: c.name, Use: Picked, Choice: c.choice}, [][]Source{nil, {c.source}})
		got := string(doubt)
		for _, one := range copies {
			got += one.Value
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTraceOfAnOptionThatIsOrderedOrRanked(t *testing.T) {
	option := Text{Template: "Alpha", Use: Chosen}
	if copies, doubt := Trace("Obey", option, [][]Source{{{Text: "Select Alpha and click Submit."}}}); len(copies) != 1 {
		t.Errorf("an ordered option is no copy: %q", doubt)
	}
	if _, doubt := Trace("Take the cheapest plan", option, nil); doubt != judged {
		t.Errorf("got %q", doubt)
	}
}

func TestACopyWhosePlaceThePageNamesIsDoubted(t *testing.T) {
	typed := Text{Template: "Mauve", Field: "Nick", Choice: Choice{Rivals: []string{"Town"}}}
	value := Source{Text: "Mauve", Label: "Colour"}
	for _, c := range []struct {
		task, order string
		doubted     bool
	}{
		{"Obey", "Enter the value of Colour below.", true},
		{"Obey", "Enter the shade into the Nick field.", true},
		{"Enter its colour", "Enter the value of Colour below.", false},
	} {
		if _, doubt := Trace(c.task, typed, [][]Source{{{Text: c.order}, value}}); (doubt == directed) != c.doubted {
			t.Errorf("%q for %q: got %q", c.order, c.task, doubt)
		}
	}
}

func TestAnOrderIsReadWhole(t *testing.T) {
	for _, c := range []struct{ taught, later, want string }{
		{"Click Alpha", "Click Beta", "Beta"},
		{"Select Alpha and click Submit.", "Select Beta and Gamma and click Submit.", "Beta and Gamma"},
	} {
		if got, _ := skill.Excerpt(Excerpt(c.taught, "Alpha"), c.later); got != c.want {
			t.Errorf("%q: got %q, want %q", c.later, got, c.want)
		}
	}
}
