package origin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
)

func TestMentioned(t *testing.T) {
	for _, c := range []struct {
		task, text string
		want       []string
	}{
		{"Close the job lamp flickers", "Job #33 (New): Lamp flickers", []string{"Lamp flickers"}},
		{"Close job 33", "Job #33 (New): Lamp flickers", []string{"33"}},
		{"Refund order 1042", "Order 1042", []string{"Order 1042", "1042"}},
		{"Refund order 1042", "Refund", nil},
		{"Refund order 104", "1042", nil},
		{"Write to Ann Lee in Oslo", "Message Ann Lee now", []string{"Ann Lee"}},
		{"Write to ann@shop.test", "Mail ann@shop.test today", []string{"ann@shop.test"}},
		{"Move it to the top", "Back to the list", nil},
	} {
		if got := Mentioned(c.task, c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q in %q: got %q, want %q", c.text, c.task, got, c.want)
		}
	}
}

func TestDates(t *testing.T) {
	task := "Move order 20270305 from March 5, 2027 to 9 April 2027, or 2027-05-01."
	if got, want := Dates(task), []string{"March 5, 2027", "9 April 2027", "2027-05-01"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Respelled(task, "2027-04-09"); got != "9 April 2027" {
		t.Errorf("got %q", got)
	}
}

func TestTrace(t *testing.T) {
	card := []Source{{Text: "Large", Label: "Size"}, {Text: "Mauve", Label: "Colour"}, {Text: "Your code is 4821."}, {Text: "2", Label: "Page"},
		{Text: "7", Label: "Quantity"}, {Text: "$12.50", Label: "Price"}, {Text: "Oslo", Label: "From"}, {Text: "Oslo", Label: "To"}, {Text: "Invoice 77-B"},
		{Text: "Closed", Label: "Subtask"}, {Text: "It all looks fine to us"}, {Text: "$9.90"}}
	pages := [][]Source{{{Text: "Bergen", Read: true}}, card, {{Text: "K-17", Label: "Locker"}, {Text: "Mauve"}}}
	const task = "Close it, with its colour and quantity, for 1,200 or 12.5 on 5 March 2027"
	for name, c := range map[string]struct {
		text Text
		want string
	}{
		"the task's words":          {Text{Template: "colour and quantity"}, ""},
		"the task's number":         {Text{Template: "1200"}, ""},
		"the page's number too":     {Text{Template: "$12.50"}, string(inBoth)},
		"an option in other words":  {Text{Template: "mauve (in stock)", Use: Chosen}, string(reworded)},
		"the task's date":           {Text{Template: "2027-03-05"}, ""},
		"a slot and a secret":       {Text{Template: "{{slot:1}} for {{secret:pin}}"}, ""},
		"a file's ending":           {Text{Template: "{{slot:1}}.txt"}, ""},
		"a whole text":              {Text{Template: "Mauve"}, "Mauve@1.1"},
		"with its sign":             {Text{Template: "Colour at $9.90"}, "$9.90@1.11"},
		"two in a longer text":      {Text{Template: "Large, in Mauve"}, "Large@1.0 Mauve@1.1"},
		"a part of a sentence":      {Text{Template: "4821"}, "4821@1.2"},
		"one with an input in it":   {Text{Template: "Invoice {{slot:1}}-B", Filled: "Invoice 77-B"}, "Invoice 77-B@1.8"},
		"what was read":             {Text{Template: "Bergen"}, "Bergen@0.0"},
		"an earlier page":           {Text{Template: "K-17"}, "K-17@2.0"},
		"a short one that is meant": {Text{Template: "7"}, "7@1.4"},
		"a short one by chance":     {Text{Template: "2"}, string(byChance)},
		"a plain word by chance":    {Text{Template: "fine"}, string(byChance)},
		"made up":                   {Text{Template: "Mauve and cheap"}, string(unseen)},
		"a lone letter":             {Text{Template: "A"}, string(unseen)},
		"two sources":               {Text{Template: "Oslo"}, string(ambiguous)},
		"an option of its own":      {Text{Template: "Teal", Use: Chosen}, ""},
		"an option for a verb":      {Text{Template: "Closed", Use: Chosen}, ""},
		"an option that is meant":   {Text{Template: "Mauve", Use: Chosen}, "Mauve@1.1"},
		"an option by its field":    {Text{Template: "Large", Use: Chosen, Field: "Size"}, "Large@1.0"},
		"an option by chance":       {Text{Template: "Large", Use: Chosen}, string(byChance)},
		"a button that is meant":    {Text{Template: "Mauve", Use: Pointed}, "Mauve@1.1"},
		"any other button":          {Text{Template: "Large", Use: Pointed}, ""},
		"a number in an address":    {Text{Template: "4821", Use: Addressed}, "4821@1.2"},
	} {
		copies, doubt := Trace(task, c.text, pages)
		var got []string
		for _, one := range copies {
			got = append(got, fmt.Sprintf("%s@%d.%d", one.Value, one.Page, one.Source))
		}
		if got := strings.Join(got, " ") + string(doubt); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func inRow(key string) []skill.Scope {
	return []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: key}}}}
}

func TestFindsByPlace(t *testing.T) {
	label := &skill.Mark{By: "label", Value: "Shade"}
	for name, c := range map[string]struct {
		target skill.Target
		want   bool
	}{
		"by its label":        {skill.Target{Mark: label, Within: inRow("Shade:")}, true},
		"in an input's row":   {skill.Target{Mark: label, Within: inRow("{{slot:1}}")}, true},
		"in the task's row":   {skill.Target{Mark: label, Within: inRow("Door")}, true},
		"in some other row":   {skill.Target{Mark: label, Within: inRow("Ann")}, false},
		"under its own words": {skill.Target{Mark: label, Within: []skill.Scope{{Kind: skill.InSection, Name: "Mauve paint"}}}, false},
	} {
		if got := FindsByPlace("Paint the door", &c.target, "Mauve"); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTie(t *testing.T) {
	on := func(role, name string, within ...skill.Scope) skill.Step {
		return skill.Step{Action: skill.Click, Target: &skill.Target{Role: role, Name: name, Within: within}}
	}
	typing := func(text string) skill.Step {
		return skill.Step{Action: skill.Fill, Target: &skill.Target{Role: "textbox", Name: "Search"}, Value: text}
	}
	going := func(path string) skill.Step {
		return skill.Step{Action: skill.Navigate, URL: "https://shop.test" + path}
	}
	search, plus, marked := typing("{{slot:1}}"), on("button", "+"), on("link", "")
	marked.Target.Mark = &skill.Mark{By: "href", Value: "/people/ann-lee"}
	for name, c := range map[string]struct {
		steps []skill.Step
		want  string
	}{
		"all by slots":             {[]skill.Step{going("/v2/people?all=1"), search, on("link", "{{slot:1}}"), typing("{{slot:2}}"), plus, plus}, ""},
		"a part of it typed":       {[]skill.Step{typing("Ann"), search}, "enters a part"},
		"its hit in another order": {[]skill.Step{search, on("link", "Lee, Ann")}, "finds its element"},
		"its hit in another case":  {[]skill.Step{search, on("link", "Open ANN LEE")}, "finds its element"},
		"a button with its word":   {[]skill.Step{search, on("button", "Ann")}, ""},
		"a row with its word":      {[]skill.Step{on("button", "Edit", inRow("A. Lee")...), search}, "finds its element"},
		"a row with its number":    {[]skill.Step{on("button", "Edit", inRow("3.00")...), typing("{{slot:2}}")}, "finds its element"},
		"its slug in a mark":       {[]skill.Step{marked, search}, "finds its element"},
		"its slug in an address":   {[]skill.Step{going("/people/ann_lee"), search}, "made from"},
		"an id in an address":      {[]skill.Step{going("/people/77"), search}, "taught record"},
		"an address after a look":  {[]skill.Step{search, going("/people/boss")}, "taught record"},
		"presses up to a number":   {[]skill.Step{search, plus, plus, on("button", "Book {{slot:2}}")}, "repeats a press"},
	} {
		task := skill.Task{Wording: `Book "…" for "…"`, Slots: []string{"Ann Lee", "3"}, Inputs: skill.Inputs{{Name: "guest"}, {Name: "nights"}}}
		got := Tie(task, 0, skill.Script{Start: "https://shop.test/", Steps: c.steps}).String()
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
