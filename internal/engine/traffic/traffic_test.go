package traffic

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const site = "https://shop.test"

// post returns a script's write, whose fields are given as names and values in turn.
func post(path string, fields ...string) observed.Request {
	r := observed.Request{Request: skill.Request{Method: "POST", URL: site + path}, Kind: observed.Data}
	for pair := range slices.Chunk(fields, 2) {
		r.Body = append(r.Body, skill.Pair{Name: pair[0], Value: pair[1]})
	}
	return r
}

// typedKim is a run that has typed "Kim", and is at a button in the row of "Ann", whose id is 41.
type typedKim struct{}

var inRow = &skill.Target{Role: "link", Name: "Löschen", Within: []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: "{{slot:2}}"}}}}}

func (typedKim) SentAs(observed.Request) (skill.Write, bool) { return skill.Write{}, false }

func (typedKim) Scene() contract.Scene {
	slots := []string{"Kim", "Ann"}
	row := observed.Row{Own: []skill.Pair{{Name: "data-id", Value: "41"}}, Others: [][]skill.Pair{{{Name: "data-id", Value: "42"}}}}
	return contract.Scene{Blanker: skill.NewBlanker(slots), Values: skill.Values{Slots: slots}, Notes: []contract.Note{
		{Step: skill.Step{Action: skill.Fill, Value: "{{slot:1}}"}, From: site},
		{Step: skill.Step{Action: skill.Click, Target: inRow}, From: site, Row: row},
	}}
}

func with(r observed.Request, change func(*observed.Request)) observed.Request {
	change(&r)
	return r
}

func inTurn(requests ...observed.Request) observed.Activity {
	for i := range requests {
		requests[i].At = cmp.Or(requests[i].At, observed.Moment(2*i+1))
	}
	return observed.Activity{Requests: requests, NavigatedAt: 50}
}

func classesOf(classed []Classed) string {
	var classes []string
	for _, c := range classed {
		classes = append(classes, string(c.Class))
	}
	return strings.Join(classes, " ")
}

func TestAStepsRequestsAreClassedByWhatTheyCarry(t *testing.T) {
	save, ping, drop := post("/contacts", "name", "Kim"), post("/presence"), post("/people/41/drop")
	polled := with(post("/sync"), func(r *observed.Request) { r.Polling, r.FromTimer = true, true })
	elsewhere := func(r *observed.Request) { r.URL = "https://else.test/x" }
	asForm := func(r *observed.Request) { r.Kind, r.Top = observed.Document, true }
	onTimer := func(r *observed.Request) { r.FromTimer = true }
	answeredEmpty := func(r *observed.Request) { r.Answer = &observed.Answer{MediaType: "application/json"} }
	layout := with(post("/layout", "open", "Kim"), onTimer)
	answered := with(save, func(r *observed.Request) { r.AnsweredAt = 2 })
	for name, c := range map[string]struct {
		action   skill.Action
		activity observed.Activity
		want     string
	}{
		"a click's write":                    {skill.Click, inTurn(save), "write"},
		"a read":                             {skill.Click, inTurn(with(save, func(r *observed.Request) { r.Method = "GET" })), ""},
		"a held write":                       {skill.Click, inTurn(with(save, func(r *observed.Request) { r.Held = true })), ""},
		"a write while scrolling":            {skill.Scroll, inTurn(save), "housekeeping"},
		"known background work":              {skill.Click, inTurn(ping), "housekeeping"},
		"a report beside a write":            {skill.Click, inTurn(post("/contacts/seen"), save), "housekeeping write"},
		"a write at a path like a report's":  {skill.Click, inTurn(post("/analytics/events", "name", "Kim")), "write"},
		"a report beside a record's write":   {skill.Click, inTurn(post("/x", "event", "click"), drop), "housekeeping write"},
		"the only write, to another site":    {skill.Click, inTurn(with(save, elsewhere)), "write"},
		"a copy to another site":             {skill.Click, inTurn(with(save, elsewhere), save), "housekeeping write"},
		"a write to the site's API":          {skill.Click, inTurn(with(save, func(r *observed.Request) { r.URL = "https://api.shop.test/x" })), "write"},
		"the second half of a piece of work": {skill.Click, inTurn(answered, drop), "write write"},
		"a report after a write":             {skill.Click, inTurn(answered, with(post("/x", "event", "saved"), answeredEmpty)), "write housekeeping"},
		"a message with no value":            {skill.Click, inTurn(with(post("/live", "do", "pause"), func(r *observed.Request) { r.Kind = observed.Socket })), "write"},
		"a save before the page moves on":    {skill.Click, inTurn(with(drop, func(r *observed.Request) { r.AnsweredAt = 2 }), with(post("/go"), asForm)), "write write"},
		"a lock beside a write":              {skill.Click, inTurn(drop, save), "draft write"},
		"a layout that is saved afterwards":  {skill.Click, inTurn(answered, layout), "write draft"},
		"a layout that is saved anyway":      {skill.Click, inTurn(with(post("/layout", "open", ""), onTimer), layout, save), "housekeeping housekeeping write"},
		"a timer's only write":               {skill.Click, inTurn(polled), "write"},
		"a timer's write, repeated":          {skill.Click, inTurn(polled, polled), "housekeeping housekeeping"},
		"a write by the page beyond":         {skill.Click, inTurn(with(save, func(r *observed.Request) { r.At = 99 })), "housekeeping"},
	} {
		sorter := NewSorter(typedKim{})
		sorter.NoteBackground(ping)
		step := &observed.Step{Template: skill.Step{Action: c.action}, From: site}
		if got := classesOf(sorter.Classify(step, c.activity)); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func page(texts ...string) observed.Snapshot {
	shown := observed.Snapshot{Ready: true}
	for _, text := range texts {
		shown.Texts = append(shown.Texts, observed.Text{Text: text, Kind: observed.RowText})
	}
	return shown
}

func TestALinkIsAWriteByWhatItDoes(t *testing.T) {
	link := func(path, final string) observed.Request {
		return observed.Request{Request: skill.Request{Method: "GET", URL: site + path}, Kind: observed.Document, Top: true, Final: site + final, Redirected: path != final}
	}
	list, record := page("Name", "Ann", "Bob", "Cy"), page("Ann", "a", "b", "c", "d", "e", "f", "g")
	for name, c := range map[string]struct {
		request   observed.Request
		after     observed.Snapshot
		confirmed bool
		want      string
	}{
		"it redirects back":        {link("/weg?id=41", "/"), list, false, "write"},
		"the row is gone":          {link("/?weg=41", "/?weg=41"), page("Name", "Bob", "Cy"), false, "write"},
		"the page confirms":        {link("/weg?id=41", "/fertig"), record, true, "write"},
		"it opens the record":      {link("/delete?id=41", "/delete?id=41"), record, false, ""},
		"it is led to the record":  {link("/zeige?id=41", "/person/41"), record, false, ""},
		"it sorts the list":        {link("/sort?by=name", "/"), page("Name", "Cy", "Bob", "Ann"), false, ""},
		"a search tidies its form": {link("/?q=Kim&from=x", "/?q=Kim"), list, false, ""},
	} {
		step := &observed.Step{
			Template: skill.Step{Action: skill.Click, Target: inRow}, Rest: []skill.Step{{Action: skill.Read}}, Values: typedKim{}.Scene().Values,
			From: site + "/", Before: list, After: c.after, Confirmed: c.confirmed,
		}
		if got := classesOf(NewSorter(typedKim{}).Classify(step, inTurn(c.request))); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestALastFormThatIsSentByGetIsAWriteUnlessItSearches(t *testing.T) {
	thanks := observed.Snapshot{Ready: true, Texts: []observed.Text{{Text: "Danke"}}}
	noHits := observed.Snapshot{Ready: true, Texts: []observed.Text{{Text: "Nichts gefunden"}}, Fields: []observed.ShownField{{}}}
	sent := observed.Request{Request: skill.Request{Method: "GET", URL: site + "/go?name=Kim"}, Kind: observed.Document, Top: true}
	for want, pages := range map[string][]observed.Snapshot{"write": {thanks}, "": {noHits, page("Kim Lee")}} {
		for _, after := range pages {
			step := &observed.Step{Template: skill.Step{Action: skill.Click}, From: site + "/", After: after}
			if got := classesOf(NewSorter(typedKim{}).Classify(step, inTurn(sent))); got != want {
				t.Errorf("before %v: %q, want %q", after.Texts, got, want)
			}
		}
	}
}

func TestALinkWhoseAnswerIsNeverReadMayStillWrite(t *testing.T) {
	drop := observed.Request{Request: skill.Request{Method: "GET", URL: site + "/weg?id=41"}, Kind: observed.Data}
	sorter := NewSorter(typedKim{})
	sorter.NoteBackground(drop)
	step := &observed.Step{
		Template: skill.Step{Action: skill.Click, Target: inRow}, Values: typedKim{}.Scene().Values,
		From: site + "/", Before: page("Name", "Ann", "Bob", "Cy"), After: page("Name", "Bob", "Cy"),
	}
	if got := classesOf(sorter.Classify(step, inTurn(drop))); got != "write" {
		t.Errorf("it is classed as %q", got)
	}
}

func TestWhatFollowsAStepsOwnWriteIsBackground(t *testing.T) {
	step, late := &observed.Step{Template: skill.Step{Action: skill.Click}, From: site}, post("/layout")
	for _, wrote := range []bool{false, true} {
		sorter := NewSorter(typedKim{})
		own := sorter.SortLate(step, inTurn(late), wrote)
		if (len(own) == 0) != wrote || sorter.IsBackground(late) != wrote {
			t.Errorf("having written is %v: %d own, and background is %v", wrote, len(own), sorter.IsBackground(late))
		}
	}
}
