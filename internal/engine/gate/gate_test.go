package gate

import (
	"cmp"
	"slices"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const site = "https://shop.test"

// post returns a script's write, whose fields are given as names and values in turn.
func post(path string, fields ...string) observed.Request {
	r := observed.Request{Request: skill.Request{Method: "POST", URL: site + path, Fields: map[string]string{}}, Kind: observed.Data}
	for pair := range slices.Chunk(fields, 2) {
		r.Fields[pair[0]] = pair[1]
	}
	return r
}

func asPage(r observed.Request) observed.Request {
	r.Kind, r.Top = observed.Document, true
	return r
}

func get(address string) observed.Request {
	return asPage(observed.Request{Request: skill.Request{Method: "GET", URL: address}})
}

var (
	values  = skill.Values{Slots: []string{"Kim"}}
	blanker = skill.NewBlanker(values.Slots)
	save    = post("/contacts", "name", "Kim")
)

func click(learned *skill.Effect) observed.Step {
	return observed.Step{Template: skill.Step{Action: skill.Click}, Values: values, From: site + "/new", Learned: learned}
}

// saving is a step that has learned to send save.
func saving() observed.Step {
	return click(&skill.Effect{Writes: []skill.Write{blanker.Write(save.Request, site+"/new", []string{blanker.Text("Kim")})}})
}

func corrected(step observed.Step) observed.Step {
	step.Corrected = true
	return step
}

type event = func(*Gate)

func begin(step observed.Step) event { return func(g *Gate) { g.Begin(step, false) } }
func needs(consent Consent) event    { return func(g *Gate) { g.Consent = consent } }
func sent(r observed.Request) event  { return func(g *Gate) { g.Record(g.Decide(r).Write) } }
func toAgent(g *Gate)                { g.HandToAgent([]string{"shop.test"}) }

func TestDecide(t *testing.T) {
	healed, borrowed, toPerson := (*Gate).Healed, (*Gate).Borrowed, (*Gate).HandToPerson
	replaying, teaching := begin(saving()), begin(click(nil))
	scrolling := begin(observed.Step{Template: skill.Step{Action: skill.Scroll}, Learned: &skill.Effect{}})
	other, wider := post("/orders"), post("/contacts", "name", "Kim", "role", "admin")
	for name, c := range map[string]struct {
		events  []event
		request observed.Request
		verdict Verdict
		reason  run.Reason
	}{
		"a read":                           {[]event{replaying, healed}, get("https://else.test/"), Pass, ""},
		"a write before any step":          {nil, save, Pass, ""},
		"a write by the start page":        {[]event{begin(observed.Step{Index: -1})}, save, Pass, ""},
		"any write in teaching":            {[]event{teaching}, other, Send, ""},
		"the learned write":                {[]event{replaying}, save, Send, ""},
		"another value than was typed":     {[]event{replaying}, post("/contacts", "name", "Lee"), HoldAndFail, run.ValueNotHeld},
		"an untaught form":                 {[]event{replaying}, asPage(other), HoldAndFail, run.WriteHeld},
		"an untaught form, corrected":      {[]event{begin(corrected(saving()))}, asPage(other), Send, ""},
		"an untaught call after a heal":    {[]event{healed, replaying}, other, Hold, run.WriteHeld},
		"a report after a heal":            {[]event{healed, replaying}, post("/analytics"), Drop, ""},
		"other fields after a heal":        {[]event{healed, replaying}, wider, HoldAndFail, run.WriteHeld},
		"other fields after a borrow":      {[]event{borrowed, replaying}, wider, Send, ""},
		"an untaught call after a borrow":  {[]event{borrowed, replaying}, other, Hold, run.WriteHeld},
		"an untried box":                   {[]event{replaying, (*Gate).Untried}, asPage(other), Send, ""},
		"an untried box after a heal":      {[]event{healed, replaying, (*Gate).Untried}, asPage(other), HoldAndFail, run.WriteHeld},
		"a write by a popup":               {[]event{replaying, (*Gate).Dismissing}, save, Drop, ""},
		"the step after a popup":           {[]event{(*Gate).Dismissing, replaying}, save, Send, ""},
		"a rehearsal":                      {[]event{needs(Rehearsal), teaching}, save, HoldAndFail, run.Rehearsed},
		"a late write in a rehearsal":      {[]event{needs(Rehearsal), replaying, scrolling}, save, Hold, run.Rehearsed},
		"an unapproved write":              {[]event{needs(AskFirst), replaying}, asPage(save), HoldAndFail, run.WriteHeld},
		"an approved write":                {[]event{needs(AskFirst), func(g *Gate) { g.Begin(saving(), true) }}, save, Send, ""},
		"the agent on its host":            {[]event{toAgent}, get(site), Pass, ""},
		"the agent on another host":        {[]event{toAgent}, get("https://else.test/"), RefuseHost, run.HostRefused},
		"the agent repeats a write":        {[]event{replaying, sent(save), toAgent, teaching}, save, HoldAndFail, run.WriteHeld},
		"the agent sends another value":    {[]event{replaying, sent(save), toAgent, teaching}, post("/contacts", "name", "Lee"), Send, ""},
		"a repeat with a new token":        {[]event{toAgent, teaching, sent(post("/pay", "csrf", "a")), teaching}, post("/pay", "csrf", "b"), HoldAndFail, run.WriteHeld},
		"a repeat of a refused write":      {[]event{toAgent, teaching, sent(save), func(g *Gate) { g.Release([]observed.Request{save}) }, teaching}, save, Send, ""},
		"a repeat within one step":         {[]event{toAgent, teaching, sent(save)}, save, Send, ""},
		"a repeat that was taught":         {[]event{replaying, sent(save), replaying}, save, Send, ""},
		"a person repeats a replay":        {[]event{replaying, sent(save), toPerson, teaching}, save, HoldAndFail, run.WriteHeld},
		"a person repeats their own":       {[]event{toPerson, teaching, sent(save), teaching}, save, Send, ""},
		"a correction did the step's work": {[]event{begin(corrected(click(nil))), sent(save), replaying}, save, HoldAndFail, run.WriteHeld},
	} {
		g := &Gate{Blanker: blanker}
		for _, happen := range c.events {
			happen(g)
		}
		if got := g.Decide(c.request); got.Verdict != c.verdict || reasonOf(got.Failure) != c.reason {
			t.Errorf("%s: verdict %d (%v), want %d (%s)", name, got.Verdict, got.Failure, c.verdict, c.reason)
		}
	}
}

func reasonOf(failure *run.Failure) run.Reason { return cmp.Or(failure, &run.Failure{}).Reason }

func TestACopyOfTheGateStaysAsItWas(t *testing.T) {
	g := &Gate{Blanker: blanker}
	for _, happen := range []event{begin(saving()), sent(save), toAgent, begin(saving())} {
		happen(g)
	}
	before := *g
	g.Untried()
	g.Release([]observed.Request{save})
	if before.step.Learned == nil || before.sent[0].request.URL != save.URL {
		t.Errorf("the copy changed: %+v", before)
	}
}

func TestConsentBeforeInput(t *testing.T) {
	validated := saving()
	validated.Template.Action, validated.Rest = skill.Fill, []skill.Step{{Action: skill.Click, Effect: saving().Learned}}
	for name, c := range map[string]struct {
		step                observed.Step
		askFirst, rehearsal bool
	}{
		"a learned write":            {saving(), true, true},
		"a learned step without one": {click(&skill.Effect{}), false, false},
		"the same, corrected":        {corrected(click(&skill.Effect{})), true, false},
		"a new step":                 {click(nil), true, false},
		"a new step that only looks": {observed.Step{Template: skill.Step{Action: skill.Hover}}, false, false},
		"typing that is validated":   {validated, false, false},
	} {
		got := [3]bool{NotNeeded.NeededBefore(&c.step), AskFirst.NeededBefore(&c.step), Rehearsal.NeededBefore(&c.step)}
		if want := [3]bool{false, c.askFirst, c.rehearsal}; got != want {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

func TestAnswer(t *testing.T) {
	accepting := func(learned *skill.Effect) observed.Step {
		step := click(learned)
		step.Template.Dialog, step.Template.Value = "accept", "a note"
		return step
	}
	taught := accepting(&skill.Effect{Dialogs: []skill.Dialog{{Type: "confirm", Message: blanker.Phrase("Delete Kim?")}}})
	for name, c := range map[string]struct {
		step          observed.Step
		kind, message string
		want          Answer
		reason        run.Reason
	}{
		"the taught question":     {taught, "confirm", "Delete Kim?", Answer{Accept: true}, ""},
		"another question":        {taught, "confirm", "Delete everyone?", Answer{}, run.DialogChanged},
		"a question unanswered":   {click(nil), "confirm", "Sure?", Answer{}, run.DialogChanged},
		"a prompt":                {accepting(nil), "prompt", "Why?", Answer{Accept: true, Text: "a note"}, ""},
		"an alert of a refusal":   {taught, "alert", "Error: not allowed", Answer{Accept: true}, run.WriteRefused},
		"a question on scrolling": {observed.Step{Template: skill.Step{Action: skill.Scroll}}, "confirm", "Sure?", Answer{}, ""},
	} {
		g := &Gate{Blanker: blanker}
		g.Begin(c.step, false)
		got := g.Answer(observed.Dialog{Type: c.kind, Message: c.message})
		if got.Accept != c.want.Accept || got.Text != c.want.Text || reasonOf(got.Failure) != c.reason {
			t.Errorf("%s: %+v, want %+v (%s)", name, got, c.want, c.reason)
		}
	}
}
