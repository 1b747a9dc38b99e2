package subject

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

var (
	typing  = skill.Step{Action: skill.Fill, Value: "{{slot:1}}", Target: &skill.Target{Role: "textbox", Name: "Search"}, Effect: &skill.Effect{}}
	picking = skill.Step{Action: skill.Click, Target: &skill.Target{Role: "link", Name: "{{slot:1}}"}, Effect: &skill.Effect{}}
	enter   = skill.Step{Action: skill.Press, Key: "Enter", Effect: &skill.Effect{InField: true}}
	saving  = skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "Save"}, Effect: &skill.Effect{Writes: []skill.Write{{Method: "POST"}}}}
	reading = skill.Step{Action: skill.Read, Target: &skill.Target{Role: "value"}, Effect: &skill.Effect{Reads: skill.ShapeNumber}}
)

func text(at, words string) observed.Sighting {
	return observed.Sighting{At: at, Text: words, Row: words, Rows: 1}
}

func title(at, words string) observed.Sighting {
	s := text(at, words)
	s.Title = true
	return s
}

func near(s observed.Sighting) observed.Sighting {
	s.Nearness = 5
	return s
}

// list is one place with several rows. A row that begins with * has a class of its own.
func list(at string, rows ...string) []observed.Sighting {
	var all []observed.Sighting
	for _, row := range rows {
		words, marked := strings.CutPrefix(row, "*")
		s := observed.Sighting{At: at, Text: words, Row: words, Rows: len(rows), Listed: true}
		if marked {
			s.Classes = []string{"lit"}
		}
		all = append(all, s)
	}
	return all
}

func showing(sightings ...observed.Sighting) observed.Survey {
	return observed.Survey{Ready: true, TargetAt: "target", Sightings: sightings}
}

// teach takes steps with one value, each after its survey, and returns what the last one learns.
func teach(value string, last Lesson, earlier []skill.Step, surveys ...observed.Survey) *skill.Subject {
	notes := NewNotes([]string{value})
	for i, step := range earlier {
		notes.Saw(step, surveys[i])
		notes.Did(step)
	}
	notes.Saw(last.Step, surveys[len(earlier)])
	return notes.Learn(last)
}

func required(s *skill.Subject) (places []string) {
	if s == nil {
		return nil
	}
	for _, place := range s.Places {
		if !place.Minor {
			places = append(places, place.At)
		}
	}
	return places
}

func TestWhichPlacesAreRequired(t *testing.T) {
	typed, picked := []skill.Step{typing, enter}, []skill.Step{picking}
	blank, save := showing(), Lesson{Step: saving}
	many := list("all", "A", "B", "C", "D", "E", "F", "G", "H", "Mia Fox")
	typedField, preview := text("target", "Mia Fox"), showing(text("p", "Mia Fox"))
	signIn := saving
	signIn.Effect = &skill.Effect{Writes: saving.Effect.Writes, Guest: true}
	for name, c := range map[string]struct {
		got  *skill.Subject
		want []string
	}{
		"a title that the steps brought up": {teach("Mia Fox", save, picked, blank, showing(title("h", "Mia Fox"))), []string{"h"}},
		"the title and the nearest, not the footer": {
			teach("Mia Fox", save, picked, blank, showing(title("h", "Mia Fox"), near(text("name", "Mia Fox")), text("footer", "By Mia Fox"))), []string{"h", "name"},
		},
		"the row that became selected":  {teach("Mia Fox", save, picked, showing(list("l", "*Eli", "Mia Fox")...), showing(list("l", "Eli", "*Mia Fox")...)), []string{"l"}},
		"not a row's class of its own":  {teach("Mia Fox", save, picked, showing(list("l", "Eli", "*Mia Fox")...), showing(list("l", "Eli", "*Mia Fox")...)), nil},
		"not what was there anyway":     {teach("Mia Fox", save, picked, showing(text("user", "Mia Fox")), showing(text("user", "Mia Fox"))), nil},
		"not a list of all records":     {teach("Mia Fox", save, picked, blank, showing(many...)), nil},
		"not the field that was filled": {teach("Mia Fox", save, typed, blank, showing(typedField), showing(typedField)), nil},
		"not a slug":                    {teach("Mia Fox", save, picked, blank, showing(text("slug", "mia-fox"))), nil},
		"not a step's number":           {teach("2", save, typed, blank, blank, showing(title("h", "Step 2"))), nil},
		"a number that the address has": {teach("32", Lesson{Step: saving, Address: "https://a.test/jobs/32"}, typed, blank, blank, showing(title("h", "Job #32"))), []string{"h"}},
		"not a preview of what is sent": {teach("Mia Fox", Lesson{Step: saving, Sent: []string{"Mia Fox"}}, typed, blank, preview, preview), nil},
		"a choice that is also sent":    {teach("Mia Fox", Lesson{Step: saving, Sent: []string{"Mia Fox"}}, typed, blank, blank, preview), []string{"p"}},
		"not the user who signed in":    {teach("Mia Fox", save, []skill.Step{typing, signIn}, blank, blank, preview), nil},
		"not where the target names it": {teach("Mia Fox", Lesson{Step: skill.Step{Action: skill.Click, Target: picking.Target, Effect: saving.Effect}}, typed, blank, blank, showing(title("h", "Mia Fox"))), nil},
	} {
		if got := required(c.got); !slices.Equal(got, c.want) {
			t.Errorf("%s: the required places are %q, want %q", name, got, c.want)
		}
	}
}

func TestASubjectHoldsNoWordOfThePage(t *testing.T) {
	survey := showing(title("h", "Overdue: Mia Fox (Graz)"))
	survey.Controls = []observed.Control{{At: "c", Kind: observed.TabsControl, Chosen: "Invoices", Options: []string{"Invoices", "Notes"}, Above: true}}
	learned := teach("Mia Fox", Lesson{Step: reading}, []skill.Step{picking}, showing(), survey)
	stored, _ := json.Marshal(learned)
	if len(learned.Places) != 1 || len(learned.Filters) != 1 {
		t.Fatalf("learned %s", stored)
	}
	for _, word := range []string{"overdue", "mia", "graz", "invoices"} {
		if strings.Contains(strings.ToLower(string(stored)), word) {
			t.Errorf("%s holds %q", stored, word)
		}
	}
}

func texts(kind observed.TextKind, all ...string) []observed.Text {
	result := []observed.Text{}
	for _, words := range all {
		result = append(result, observed.Text{Text: words, Kind: kind})
	}
	return result
}

// verdict replays with one value. It is "now", "late" for a pass at the deadline, or the reason for the stop.
func verdict(t *testing.T, taught *skill.Subject, value string, look Look) string {
	t.Helper()
	if look.Texts == nil {
		look.Texts = texts("")
	}
	look.Quiet = true
	if _, err := NewNotes([]string{value}).Check(taught, look); err == nil {
		return "now"
	}
	look.Last = true
	_, err := NewNotes([]string{value}).Check(taught, look)
	if err == nil {
		return "late"
	}
	pending, ok := errors.AsType[*wait.Pending](err)
	if !ok {
		t.Fatal(err)
	}
	return string(pending.Otherwise.Reason)
}

const (
	callers = string(run.ValueNotOnPage)
	skills  = string(run.EffectMissing)
)

func TestAReplayRequiresItsValueInThePlace(t *testing.T) {
	found := teach("Mia Fox", Lesson{Step: reading}, []skill.Step{typing, enter}, showing(), showing(),
		showing(title("echo", "Results for Mia Fox"), near(text("name", "Driver: Mia Fox")), text("footer", "Mia Fox")))
	opened := teach("Mia Fox", Lesson{Step: saving}, []skill.Step{picking}, showing(), showing(title("h", "Mia Fox")))
	echo, sum := title("echo", "Results for Jon Ash"), &observed.Reading{Text: "18"}
	old := texts("", "Driver: Eli Roe", "18")
	for name, c := range map[string]struct {
		taught *skill.Subject
		look   Look
		want   string
	}{
		"as taught":            {found, Look{Survey: showing(echo, text("name", "Driver: Jon Ash")), Reading: sum}, "now"},
		"a stale result":       {found, Look{Survey: showing(echo, text("name", "Driver: Eli Roe")), Reading: sum, Former: old}, callers},
		"a longer name":        {found, Look{Survey: showing(echo, text("name", "Driver: Jon Ash-Lee")), Reading: sum}, callers},
		"a chance place":       {found, Look{Survey: showing(echo, text("name", "Driver: Jon Ash"), text("footer", "Admin")), Reading: sum}, "late"},
		"translated":           {found, Look{Survey: showing(echo, text("name", "Fahrer: Jon Ash")), Reading: sum, Former: texts("", "7"), Texts: texts("", "18")}, "now"},
		"only a new message":   {found, Look{Survey: showing(echo, text("name", "Unknown: Jon Ash")), Reading: sum, Former: old, Texts: texts("", "Unknown: Jon Ash", "18")}, callers},
		"no hits":              {found, Look{Survey: showing(title("echo", "Nothing found")), Reading: &observed.Reading{Table: true}}, "now"},
		"moved":                {opened, Look{Survey: showing(text("bar", "Driver: Jon Ash"))}, "now"},
		"moved, before a key":  {opened, Look{Survey: showing(text("bar", "Jon Ash")), Blind: true}, "late"},
		"its place is reused":  {opened, Look{Survey: showing(title("h", "Drivers"), title("sub", "Jon Ash"))}, "late"},
		"only in a list":       {opened, Look{Survey: showing(list("l", "Eli Roe", "Jon Ash")...)}, skills},
		"only in a sentence":   {opened, Look{Survey: showing(text("p", "Could not open Jon Ash today"))}, skills},
		"there from the start": {opened, Look{Survey: showing(text("user", "Jon Ash")), First: texts("", "Jon Ash")}, skills},
		"the former record":    {opened, Look{Survey: showing(title("h", "Re: Jon Ash")), Former: texts("", "Re: Jon Ash")}, skills},
	} {
		if got := verdict(t, c.taught, "Jon Ash", c.look); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
	moved, err := NewNotes([]string{"Jon Ash"}).Check(opened, Look{Survey: showing(title("new", "Jon Ash")), Quiet: true})
	if got := required(moved); err != nil || !slices.Equal(got, []string{"new"}) {
		t.Errorf("after a move, the places are %q, with error %v", got, err)
	}
}

func TestAListMustBeNarrowedAsItWas(t *testing.T) {
	table := func(rows ...string) *observed.Reading {
		r := &observed.Reading{Table: true}
		for _, row := range rows {
			r.Rows = append(r.Rows, []string{row})
		}
		return r
	}
	steps := []skill.Step{typing, enter}
	if whole := teach("bern", Lesson{Step: reading, Reading: *table("Bern", "Graz")}, steps, showing(), showing(), showing()); whole != nil {
		t.Errorf("a list that was not narrowed taught %+v", whole)
	}
	taught := teach("bern", Lesson{Step: reading, Reading: *table("Bern Nord", "Bernau")}, steps, showing(), showing(), showing())
	all := texts(observed.RowText, "Bern", "Graz Ost", "Graz West")
	for name, c := range map[string]struct {
		look Look
		want string
	}{
		"narrowed":               {Look{Reading: table("Graz Ost", "Grazbach")}, "now"},
		"no hits":                {Look{Reading: table()}, "now"},
		"as before":              {Look{Reading: table("Bern", "Graz Ost", "Graz West"), Former: all, Texts: all}, skills},
		"another search's rows":  {Look{Reading: table("Bern"), Former: all, Texts: all[:1]}, callers},
		"one hit by hidden text": {Look{Reading: table("Lend", "Graz Ost", "Graz West"), Former: all, Texts: texts(observed.RowText, "Lend")}, "late"},
	} {
		if got := verdict(t, taught, "graz", c.look); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestFiltersMustStandAsTheyDid(t *testing.T) {
	with := func(chosen string, options ...string) observed.Survey {
		control := observed.Control{At: "f", Kind: observed.FieldControl, Chosen: chosen, Options: options, Index: max(slices.Index(options, chosen), 0), Above: true}
		return observed.Survey{Ready: true, Controls: []observed.Control{control}}
	}
	for _, c := range []struct {
		taught, now observed.Survey
		want        string
	}{
		{with("Open", "Open", "Shut"), with("Open", "All", "Open"), "now"},
		{with("Open", "Open", "Shut"), with("Shut", "Open", "Shut"), skills},
		{with("Open", "Open", "Shut"), with("Offen", "Offen", "Zu"), "now"},
		{with("Open", "Open", "Shut"), with("Zu", "Offen", "Zu"), skills},
		{with("Open", "Open", "Shut"), showing(), "now"},
		{with("Last 7 days", "Last 7 days", "Last 30 days"), with("Last 30 days", "Last 7 days", "Last 30 days"), skills},
		{with("2031-03-01"), with("2031-03-02"), "now"},
		{with("2031-03-01"), with("2030-03-01"), skills},
		{with("2031-03-01"), with(""), skills},
		{with("März 2031"), with("April 2031"), "now"},
		{with("März 2031"), with("Januar 2031"), skills},
		{with("2031年3月"), with("2031年4月"), "now"},
		{with("March", "March", "April"), with("April", "March", "April"), "now"},
		{with("2031", "2030", "2031"), with("2030", "2030", "2031"), skills},
		{with("k3j9x0q2m7"), with("z8y7x6w5v4"), "now"},
	} {
		taught := teach("", Lesson{Step: reading}, nil, c.taught)
		if taught == nil {
			taught = &skill.Subject{}
		}
		if got := verdict(t, taught, "", Look{Survey: c.now}); got != c.want {
			t.Errorf("from %+v to %+v: %s, want %s", c.taught.Controls, c.now.Controls, got, c.want)
		}
	}
	choose := skill.Step{Action: skill.Click, Effect: &skill.Effect{}}
	if set := teach("", Lesson{Step: reading}, []skill.Step{choose}, with("Open", "Open", "Shut"), with("Shut", "Open", "Shut")); set != nil {
		t.Errorf("a filter that a step set taught %+v", set)
	}
}
