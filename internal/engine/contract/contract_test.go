package contract

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

const site = "https://shop.test"

func pairs(namesAndValues ...string) (all []skill.Pair) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		all = append(all, skill.Pair{Name: pair[0], Value: pair[1]})
	}
	return all
}

func post(namesAndValues ...string) observed.Request {
	return observed.Request{Request: skill.Request{Method: "POST", URL: site + "/save", Body: pairs(namesAndValues...)}, At: 99}
}

// formWith is a document whose first field is the one that is typed into. A name that begins with _ is that of a hidden field.
func formWith(document, typed string, namesAndValues ...string) observed.Holdings {
	page := observed.Holdings{Document: document}
	for i, pair := range pairs(append([]string{"text", typed}, namesAndValues...)...) {
		hidden := strings.HasPrefix(pair.Name, "_")
		page.Controls = append(page.Controls, observed.FormField{
			ID: observed.ElementID{Document: document, Handle: i + 1}, Name: pair.Name, Values: []string{pair.Value}, Hidden: hidden, Visible: !hidden, Types: !hidden,
		})
		page.Values = append(page.Values, pair)
	}
	return page
}

// filling is a run that types its first value into a form with other fields, and saves.
func filling(text string, others ...string) Scene {
	slots := []string{text, "bins"}
	return Scene{
		Blanker: skill.NewBlanker(slots), Values: skill.Values{Slots: slots}, Now: time.Unix(1_900_000_000, 0), Digest: func(value string) string { return "hash of " + squashed(value) },
		Notes: []Note{
			{Step: skill.Step{Action: skill.Fill, Value: "{{slot:1}}"}, At: 10, From: site + "/new", Page: formWith("d", "", others...), Row: observed.Row{Element: observed.ElementID{Document: "d", Handle: 1}}},
			{Step: skill.Step{Action: skill.Click}, At: 20, From: site + "/new", Page: formWith("d", text, others...)},
		},
	}
}

// afterLookUp is the same run, once it has asked for the form by its second value.
func afterLookUp(s Scene) Scene {
	s.Notes = append([]Note{{Step: skill.Step{Action: skill.Click}, At: 1, From: site, Page: observed.Holdings{Document: "start"}}}, s.Notes...)
	s.Requests = []observed.Request{{Request: skill.Request{Method: "GET", URL: site + "/new?name=bins"}, Kind: observed.Document, At: 2}}
	return s
}

func teach(s Scene, r observed.Request, again *observed.Holdings) skill.Write {
	return Learn(s, s.Blanker.Write(r.Request, s.current().From, nil), r, again)
}

func heldFields(s Scene, write skill.Write, r observed.Request) string {
	var fields []string
	for _, d := range Check(s, write, r) {
		fields = append(fields, d.Field)
	}
	return strings.Join(fields, " ")
}

func TestAFormsUntouchedFields(t *testing.T) {
	for name, c := range map[string]struct {
		field, taught, now string
		// again is what the field holds on a second load, and comesBack is set if the typed text is there too.
		again               string
		comesBack, lookedUp bool
		held                bool
	}{
		"a price":                            {field: "_total", taught: "49.00", now: "59.00", held: true},
		"a price that the write has changed": {field: "_total", taught: "49.00", now: "59.00", again: "98.00", held: true},
		"a count that the write has lowered": {field: "_purge", taught: "3", now: "4812", again: "0", held: true},
		"a state that the write has flipped": {field: "_set", taught: "enable", now: "disable", again: "disable", held: true},
		"an account":                         {field: "from", taught: "DE89370400440532013000", now: "DE02120300000000202051", held: true},
		"an account with a prefix":           {field: "_org", taught: "acct_1Hh1XYZ2eZvK", now: "acct_9Qq7ABC4rTuM", held: true},
		"an account's ObjectId":              {field: "_org", taught: "64f1a2b3c4d5e6f708192a3b", now: "650c9d8e7f6a5b4c3d2e1f00", again: "64f1a2b3c4d5e6f708192a3b", held: true},
		"a number of the year":               {field: "number", taught: "2030-0118", now: "2030-0131"},
		"creating from version zero":         {field: "_rev", taught: "0", now: "17", lookedUp: true, held: true},
		"creating another":                   {field: "_rev", taught: "0", now: "0", lookedUp: true},
		"a token":                            {field: "_a", taught: "7f3a91c0de", now: "0be41d77a2"},
		"a time":                             {field: "_at", taught: "1899999990", now: "1900086400"},
		"a default date":                     {field: "since", taught: "29.01.2027", now: "01.02.2027"},
		"a next number":                      {field: "number", taught: "S-118", now: "S-131"},
		"a price that looks numbered":        {field: "fee", taught: "EUR190", now: "EUR290", held: true},
		"a number far from the next":         {field: "number", taught: "ACC-1001", now: "ACC-7300", held: true},
		"a number that rises with each load": {field: "_draft", taught: "32", now: "9000", again: "33"},
		"a made-up password":                 {field: "word", taught: "k!V9#pq2$Lx", now: "Zz@81&hhQ^e", again: "r5%TTa*0b(c"},
		"a setting that comes back":          {field: "theme", taught: "light", now: "dark", again: "light", comesBack: true},
		"a default that does not":            {field: "theme", taught: "light", now: "dark", again: "light", held: true},
		"a record's own field":               {field: "_tier", taught: "gold", now: "plain", lookedUp: true},
		"another version":                    {field: "_rev", taught: "4", now: "17", lookedUp: true},
		"creating would overwrite":           {field: "_rev", taught: "", now: "17", lookedUp: true, held: true},
		"overwriting would create":           {field: "_rev", taught: "4", now: "", lookedUp: true, held: true},
	} {
		teaching, replay := filling("Desk", c.field, c.taught), filling("Friday", c.field, c.now)
		if c.lookedUp {
			teaching, replay = afterLookUp(teaching), afterLookUp(replay)
		}
		var again *observed.Holdings
		if c.again != "" {
			again = new(formWith("e", map[bool]string{true: "Desk"}[c.comesBack], c.field, c.again))
		}
		write := teach(teaching, post("text", "Desk", c.field, c.taught), again)
		if held := heldFields(replay, write, post("text", "Friday", c.field, c.now)); (held != "") != c.held {
			t.Errorf("%s: held for %q, with %+v", name, held, write.Contract.Terms)
		}
	}
}

func TestADefaultOptionIsFixedEvenIfItIsADate(t *testing.T) {
	choosing := func(date string) Scene {
		scene := filling("Desk", "from", date)
		for _, note := range scene.Notes {
			note.Page.Controls[1].Types = false
		}
		return scene
	}
	write := teach(choosing("2027-03-01"), post("from", "2027-03-01"), nil)
	if held := heldFields(choosing("2027-09-01"), write, post("from", "2027-09-01")); held != "from" {
		t.Errorf("held for %q, with %+v", held, write.Contract.Terms)
	}
}

func TestARecordsIDMayEqualTheNumberThatLedToIt(t *testing.T) {
	onIssue := func(id string) Scene {
		scene := filling("Desk")
		scene.Values.Slots[1], scene.Start = "1", site+"/issues/1"
		scene.Notes[1].Page.Values = pairs("data-url", "/labels?issue_id="+id)
		return scene
	}
	write := teach(onIssue("1"), post("text", "Desk", "issue_id", "1"), nil)
	right, wrong := heldFields(onIssue("58"), write, post("text", "Desk", "issue_id", "58")), heldFields(onIssue("58"), write, post("text", "Desk", "issue_id", "1"))
	if right != "" || wrong != "issue_id" {
		t.Errorf("the record's id is held for %q and the taught one for %q, with %+v", right, wrong, write.Contract.Terms)
	}
}

func TestAMadeUpValueMayBeSentTwice(t *testing.T) {
	again := formWith("e", "", "word", "r5%TTa*0b(c")
	write := teach(filling("Desk", "word", "k!V9#pq2$Lx"), post("word", "k!V9#pq2$Lx", "copy", "k!V9#pq2$Lx"), &again)
	if held := heldFields(filling("Desk", "word", "Zz@81&hhQ^e"), write, post("word", "Zz@81&hhQ^e", "copy", "Zz@81&hhQ^e")); held != "" {
		t.Errorf("held for %q, with %+v", held, write.Contract.Terms)
	}
}

func TestAnInputInItsSpellings(t *testing.T) {
	for name, c := range map[string]struct{ taught, sent, input, right, wrong string }{
		"a number":         {"18.50", "USD 18.50", "240", "USD 240.00", "USD 2.40"},
		"cents":            {"850", "85000", "2,400", "240000", "200"},
		"a decimal comma":  {"18,50", "18.5", "1.415,50", "1415.5", "1.4155"},
		"a postcode":       {"10115", "10115", "01067", "01067", "1067"},
		"a date":           {"2027-03-14", "14 Mar 2027", "2027-09-20", "20 Sep 2027", "30 Jun 2027"},
		"day and month":    {"2027-03-14", "03/14/2027", "2027-05-06", "05/06/2027", "06/05/2027"},
		"a phone number":   {"2025550143", "+1 (202) 555-0143", "3125550188", "+1 (312) 555-0188", "+1 (312) 555-018"},
		"a slug":           {"Next Week", "next-week", "Été & hiver", "ete-hiver", "ete"},
		"markup":           {"We close.", "<!-- p --><p>We close.</p>", "Tea & cake", "<!-- p --><p>Tea &amp; cake</p>", "<p></p>"},
		"hours as minutes": {"2", "120", "1.5", "90", "60"},
		"escaped twice":    {"Blue desk", "Blue%20desk", "Thé & café", "Th%C3%A9%20&%20caf%C3%A9", "Th%C3%A9"},
		"a tidied file":    {"plan.pdf", "plan.pdf", "Été & hiver.pdf", "été_hiver.pdf", "hiver.pdf"},
		"a quoted text":    {"Desk", "add('Desk')", "Bo's", `add('Bo\'s')`, "add('Bo')"},
		"a template":       {"Desk", "Re: Desk", "Door", "Re: Door", "Fwd: Door"},
	} {
		write := teach(filling(c.taught), post("v", c.sent), nil)
		right, wrong := heldFields(filling(c.input), write, post("v", c.right)), heldFields(filling(c.input), write, post("v", c.wrong))
		if right != "" || wrong != "v" {
			t.Errorf("%s: the right value is held for %q and the wrong one for %q, with %+v", name, right, wrong, write.Contract.Terms)
		}
	}
}

func TestAShortInputMayStandInAFieldByChance(t *testing.T) {
	write := teach(filling("1"), post("count", "1", "page", "1"), nil)
	if held := heldFields(filling("7"), write, post("count", "7", "page", "1")); held != "" {
		t.Errorf("held for %q", held)
	}
	if held := heldFields(filling("7"), write, post("count", "1", "page", "1")); held == "" {
		t.Error("a write without the input may leave")
	}
}

func TestAContractSpellsOutNoSecretAndNothingOfARecord(t *testing.T) {
	teaching := filling("Desk", "_copy", "boss@example.com")
	masker := &secret.Masker{}
	masker.Add("hunter two", secret.Hidden)
	teaching.Blanker.Hiding(nil, masker)
	write := teach(teaching, post("text", "Desk", "_copy", "boss@example.com", "word", "hunter two"), nil)
	record := teach(afterLookUp(filling("Desk", "town", "Oslo")), post("text", "Desk", "town", "Oslo"), nil)
	for _, term := range slices.Concat(write.Contract.Terms, record.Contract.Terms) {
		if term.Value != "" && term.Value != "{{slot:1}}" {
			t.Errorf("the contract has %+v", term)
		}
	}
	if held := heldFields(teaching, write, post("text", "Desk", "_copy", "thief@example.com", "word", "hunter two")); held != "_copy" {
		t.Errorf("held for %q", held)
	}
}

func TestOnlyWhatIsFixedOrNewCanBeAccepted(t *testing.T) {
	write := teach(filling("Desk", "_total", "49.00"), post("text", "Desk", "_total", "49.00"), nil)
	replay, sent := filling("Friday"), post("text", "Fri", "_total", "59.00")
	got := Check(replay, write, sent)
	if len(got) != 2 || got[0].CanAccept || !got[0].OfTypedValue || got[1].Expected != "49.00" || got[1].Sent != "59.00" || !got[1].CanAccept {
		t.Fatalf("%+v", got)
	}
	write.Contract.Terms = append(write.Contract.Terms[:1], got[1].Accept...)
	if held := heldFields(replay, write, sent); held != "text" {
		t.Errorf("after accepting the total, the write is held for %q", held)
	}
}

func TestAWriteWithoutAContractMustCarryItsInputs(t *testing.T) {
	write := skill.Write{Carries: map[string]string{"colour": "{{slot:1}}"}}
	for want, r := range map[string][]observed.Request{
		"":       {post("colour", "<p>Blue</p>"), post("shade", "blue")},
		"colour": {post("colour", "red"), post("other", "1")},
	} {
		for _, sent := range r {
			if lost := LostInput(filling("blue"), write, sent); lost != want {
				t.Errorf("%v has lost %q", sent.Body, lost)
			}
		}
	}
}

// fetched is a run whose page has fetched some data before the first step.
func fetched(s Scene, path string, namesAndValues ...string) Scene {
	answer := &observed.Answer{Fields: pairs(namesAndValues...)}
	s.Requests = append(s.Requests, observed.Request{Request: skill.Request{Method: "GET", URL: site + path}, Kind: observed.Data, At: 3, Answer: answer})
	return s
}

// picking is a run that presses a button in the row that its value names, in a list that the page has fetched.
func picking(name string) Scene {
	s := filling(name)
	s.Notes = []Note{{Step: skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "{{slot:1}}"}}, At: 20, From: site}}
	return fetched(s, "/rooms", "[].id", "1", "[].name", "Aula", "[].rev", "5", "[].id", "2", "[].name", "Labor", "[].rev", "8", "[].id", "3", "[].name", "Studio", "[].rev", "9")
}

func TestARecordsIDsAreThoseOfItsOwnEntry(t *testing.T) {
	for name, c := range map[string]struct {
		taught, sent observed.Request
		held         string
	}{
		"short ids under other names": {post("room", "1", "seen", "5"), post("room", "2", "seen", "8"), ""},
		"another record's id":         {post("room", "1"), post("room", "3"), "room"},
		"a selection left over":       {post("all[].id", "1"), post("all[].id", "2", "all[].id", "3"), "all[].id"},
		"a number that is the id too": {post("id", "1", "mode", "1"), post("id", "2", "mode", "1"), ""},
		"the same, when it changes":   {post("id", "1", "mode", "1"), post("id", "2", "mode", "2"), "mode"},
		"an id in an address":         {post("at", "/rooms/1/seats"), post("at", "/rooms/2/seats"), ""},
	} {
		write := teach(picking("Aula"), c.taught, nil)
		if held := heldFields(picking("Labor"), write, c.sent); held != c.held {
			t.Errorf("%s: held for %q, with %+v", name, held, write.Contract.Terms)
		}
	}
}

func TestAFetchedVersionTellsCreatingFromOverwriting(t *testing.T) {
	for _, c := range []struct{ taught, now, held string }{{"", "7", "rev"}, {"0", "7", "rev"}, {"3", "", "rev"}, {"3", "7", ""}, {"0", "0", ""}} {
		at := func(version string) Scene {
			return fetched(afterLookUp(filling("Desk")), "/page?name=bins", "rev", version)
		}
		write := teach(at(c.taught), post("text", "Desk", "rev", c.taught), nil)
		if held := heldFields(at(c.now), write, post("text", "Desk", "rev", c.now)); held != c.held {
			t.Errorf("%+v: held for %q, with %+v", c, held, write.Contract.Terms)
		}
	}
}

func TestValuesThatOnlyAScriptHolds(t *testing.T) {
	const account, other = "3f2b8c1e-5a47-4d09-9c3e-7b1a2d4e6f80", "a81d44c2-0e6b-4f35-8d72-c95e1b3a7f04"
	scene := fetched(filling("Desk", "shown", "Sandbox"), "/me", "id", account, "name", "Sandbox")
	scene.Notes[1].Page.Values = append(scene.Notes[1].Page.Values, pairs(observed.PageText, "Sandbox")...)
	for name, c := range map[string]struct {
		taught, sent []string
		held         string
	}{
		"an account that was fetched": {[]string{"org", account}, []string{"org", other}, "org"},
		"an id that the page made":    {[]string{"key", other}, []string{"key", account}, ""},
		"the clock and more digits":   {[]string{"fresh", "1900000000123456789"}, []string{"fresh", "19000009991234567"}, ""},
		"a long id":                   {[]string{"org", "1700000000123456789"}, []string{"org", "1700000999123456789"}, "org"},
		"a word with a number":        {[]string{"plan", "basic_2024"}, []string{"plan", "gold_2024"}, "plan"},
		"a new flag that is off":      {nil, []string{"private", "false"}, "private"},
		"today, in three fields":      {[]string{"y", "2030", "m", "3", "d", "17"}, []string{"y", "2030", "m", "4", "d", "2"}, ""},
		"another day in three fields": {[]string{"y", "2030", "m", "9", "d", "17"}, []string{"y", "2030", "m", "4", "d", "17"}, "m"},
	} {
		write := teach(scene, post(append(c.taught, "text", "Desk")...), nil)
		if held := heldFields(scene, write, post(append(c.sent, "text", "Desk")...)); held != c.held {
			t.Errorf("%s: held for %q, with %+v", name, held, write.Contract.Terms)
		}
	}
}

func TestADayThatIsSentInSecondsKeepsItsMonth(t *testing.T) {
	on := func(month time.Month, day int) observed.Request {
		return post("at", strconv.FormatInt(time.Date(2030, month, day, 0, 0, 0, 0, time.FixedZone("", 3600)).Unix(), 10))
	}
	write := teach(picking("14"), on(time.May, 14), nil)
	if right, wrong := heldFields(picking("5"), write, on(time.May, 5)), heldFields(picking("5"), write, on(time.June, 5)); right != "" || wrong != "at" {
		t.Errorf("May is held for %q and June for %q, with %+v", right, wrong, write.Contract.Terms)
	}
}

func BenchmarkLearningAFormOfManyRows(b *testing.B) {
	rows := slices.Repeat([]string{"count[]", "0"}, 1000)
	scene, sent := filling("Desk", rows...), post(append(rows, "text", "Desk")...)
	for b.Loop() {
		teach(scene, sent, nil)
	}
}

func TestANumberIsReadWithItsTaughtDecimalMark(t *testing.T) {
	for _, c := range []struct{ taughtAs, sent, held string }{
		{"12,50", "2.400,00", ""}, {"12,50", "2.400", ""}, {"12,50", "2,40", "amount"},
		{"12.5", "2400", ""}, {"12.5", "2.4", "amount"},
		{"1250", "240000", ""}, {"1250", "240", "amount"},
	} {
		write, replay := teach(filling("12,50"), post("amount", c.taughtAs), nil), filling("2.400")
		replay.Notes[0].Step.Effect = &skill.Effect{Entry: skill.Entry{Given: skill.Spelling{DecimalMark: ","}}}
		if held := heldFields(replay, write, post("amount", c.sent)); held != c.held {
			t.Errorf("taught as %s and sent as %s: held %q, want %q", c.taughtAs, c.sent, held, c.held)
		}
	}
}

func TestAFilesPathIsNoMediaType(t *testing.T) {
	uploading := func(name string) Scene {
		s := filling(name)
		s.Notes[0].Step = skill.Step{Action: skill.Upload, File: "{{slot:1}}"}
		s.Files = map[string][]byte{name: []byte("1,2")}
		return s
	}
	write := teach(uploading("rain.csv"), post("path", "bins/rain.csv", "type", "text/csv"), nil)
	for path, want := range map[string]string{"bins/été.txt": "", "attic/wind.txt": "path"} {
		if held := heldFields(uploading("été.txt"), write, post("path", path, "type", "text/plain")); held != want {
			t.Errorf("%s: held %q, want %q", path, held, want)
		}
	}
}

func TestARecordsOwnPageIsNoRow(t *testing.T) {
	// opened has picked a record from a list, and then pressed something beside its title.
	opened := func(text string, hidden ...string) Scene {
		s := filling(text, hidden...)
		pointing, form := skill.Step{Action: skill.Click, Target: &skill.Target{Role: "link", Name: "{{slot:2}}"}}, s.Notes[0].Page
		around := observed.Row{Own: form.Values}
		for _, control := range form.Controls {
			around.Controls = append(around.Controls, control.ID)
		}
		s.Notes = append([]Note{{Step: pointing, At: 1, Page: observed.Holdings{Document: "list"}}, {Step: pointing, At: 2, Page: form, Row: around}}, s.Notes...)
		return s
	}
	write := teach(opened("Desk", "_next", "4107"), post("text", "Desk", "_next", "4107"), nil)
	if held := heldFields(opened("Lamp"), write, post("text", "Lamp")); held != "" {
		t.Errorf("the last record, which has no next one, is held for %q", held)
	}
}

func TestAVersionInAPathIsNoInput(t *testing.T) {
	versioned := func(value string) observed.Request {
		r := post("text", value)
		r.URL = site + "/api/2.0/save"
		return r
	}
	write := teach(filling("2"), versioned("2"), nil)
	if held := heldFields(filling("7"), write, versioned("7")); held != "" {
		t.Errorf("held for %q, with %+v", held, write.Contract.Terms)
	}
}

func TestATextAroundTheRecordsID(t *testing.T) {
	opened := func(id string) Scene {
		scene := afterLookUp(filling("Desk"))
		scene.Notes[1].From = site + "/jobs/" + id
		return scene
	}
	write := teach(opened("a71902"), post("where", "job = 'a71902'"), nil)
	for sent, want := range map[string]string{"job = 'b30418'": "", "job = 'a71902'": "where", "team = 'b30418'": "where"} {
		if held := heldFields(opened("b30418"), write, post("where", sent)); held != want {
			t.Errorf("%s is held for %q, with %+v", sent, held, write.Contract.Terms)
		}
	}
}
