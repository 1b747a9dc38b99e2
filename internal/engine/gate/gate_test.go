package gate

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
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

func asPage(r observed.Request) observed.Request {
	r.Kind, r.Top = observed.Document, true
	return r
}

func as(kind observed.RequestKind, r observed.Request) observed.Request {
	r.Kind = kind
	return r
}

func get(address string) observed.Request {
	return asPage(observed.Request{Request: skill.Request{Method: "GET", URL: address}})
}

var now = time.Date(2030, 5, 6, 12, 0, 0, 0, time.UTC)

func sceneWith(slots ...string) contract.Scene {
	return contract.Scene{Blanker: skill.NewBlanker(slots), Values: skill.Values{Slots: slots}, Digest: strings.ToUpper, Now: now}
}

// newGate returns a gate in a run that has typed its one value.
func newGate() *Gate {
	scene := sceneWith("Kim")
	scene.Notes = []contract.Note{{Step: skill.Step{Action: skill.Fill, Value: skill.SlotTemplate(0)}}, {Step: skill.Step{Action: skill.Click}, From: site + "/new"}}
	g := &Gate{Blanker: blanker}
	g.See(scene)
	return g
}

// learned returns a request as teaching keeps it.
func learned(r observed.Request, class skill.Class) skill.Write {
	write, scene := blanker.Write(r.Request, site+"/new", nil), newGate().scene
	if write.Class = class; class != skill.ClassWrite {
		write.Contract = contract.Marks(scene, r)
		return write
	}
	return contract.Learn(scene, write, r, nil)
}

// stepWith is a step that has learned some requests in full.
func stepWith(writes ...skill.Write) observed.Step {
	return click(&skill.Effect{Edition: skill.Edition, Writes: writes})
}

var (
	values  = skill.Values{Slots: []string{"Kim"}}
	blanker = skill.NewBlanker(values.Slots)
	save    = post("/contacts", "name", "Kim")
)

func click(learned *skill.Effect) observed.Step {
	return observed.Step{Template: skill.Step{Action: skill.Click}, Values: values, From: site + "/new", Learned: learned}
}

// saving is a step that has learned to send save, and has no contract for it yet.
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
		"an untaught form, corrected":      {[]event{begin(corrected(saving()))}, asPage(post("/orders", "for", "Kim")), Send, ""},
		"an untaught call after a heal":    {[]event{healed, replaying}, other, Hold, run.WriteHeld},
		"a report after a heal":            {[]event{healed, replaying}, as(observed.Beacon, post("/report")), Hold, run.WriteHeld},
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
		"a repeat with a new token":        {[]event{toAgent, teaching, sent(post("/pay", "guard", "9f2c4e81b7a0")), teaching}, post("/pay", "guard", "03d1aa6e5c77"), HoldAndFail, run.WriteHeld},
		"a repeat of a refused write":      {[]event{toAgent, teaching, sent(save), func(g *Gate) { g.Release([]observed.Request{save}) }, teaching}, save, Send, ""},
		"a repeat within one step":         {[]event{toAgent, teaching, sent(save)}, save, Send, ""},
		"a repeat that was taught":         {[]event{replaying, sent(save), replaying}, save, Send, ""},
		"a person repeats a replay":        {[]event{replaying, sent(save), toPerson, teaching}, save, HoldAndFail, run.WriteHeld},
		"a person repeats their own":       {[]event{toPerson, teaching, sent(save), teaching}, save, Send, ""},
		"a correction did the step's work": {[]event{begin(corrected(click(nil))), sent(save), replaying}, save, HoldAndFail, run.WriteHeld},
	} {
		g := newGate()
		for _, happen := range c.events {
			happen(g)
		}
		if got := g.Decide(c.request); got.Verdict != c.verdict || reasonOf(got.Failure) != c.reason {
			t.Errorf("%s: verdict %d (%v), want %d (%s)", name, got.Verdict, got.Failure, c.verdict, c.reason)
		}
	}
}

func TestDecideByContract(t *testing.T) {
	call := func(verb, argument string) observed.Request { return post("/rpc", "call", verb, "args[]", argument) }
	add, list, draft := call("addContact", "Kim"), call("listStates", ""), post("/draft", "text", "Kim")
	drop, lock := get(site+"/drop?who=Kim"), post("/lock")
	taught := stepWith(learned(add, skill.ClassWrite), learned(list, skill.ClassRead), learned(draft, skill.ClassDraft), learned(lock, skill.ClassHousekeeping))
	planned := func(g *Gate) { g.Expect([]skill.Step{{Effect: taught.Learned}}) }
	replaying, linking, rehearsing := begin(taught), begin(stepWith(learned(drop, skill.ClassWrite))), needs(Rehearsal)
	elsewhere := func(r observed.Request) observed.Request {
		r.URL = strings.Replace(r.URL, site, "https://else.test", 1)
		return r
	}
	reporting := func(g *Gate) {
		g.others = append(g.others, skill.Write{Site: "else.test", Class: skill.ClassHousekeeping})
	}
	borrowing := func(g *Gate) { g.BorrowedTarget("via") }
	withButton := post("/rpc", "call", "addContact", "args[]", "Kim", "via", "menu")
	for name, c := range map[string]struct {
		events  []event
		request observed.Request
		verdict Verdict
	}{
		"the taught write":                      {[]event{replaying}, add, Send},
		"another verb":                          {[]event{replaying}, call("purgeContact", "Kim"), HoldAndFail},
		"the write, to another site":            {[]event{replaying}, elsewhere(add), Hold},
		"the write twice":                       {[]event{replaying, sent(add)}, add, Hold},
		"a query at the write's address":        {[]event{replaying}, list, Pass},
		"a query in a rehearsal":                {[]event{rehearsing, replaying}, list, Pass},
		"a draft":                               {[]event{replaying}, post("/draft", "text", "K"), Send},
		"a draft in a rehearsal":                {[]event{rehearsing, replaying}, draft, Hold},
		"a write that teaching did not see":     {[]event{replaying}, post("/announce"), Hold},
		"a report to a site that teaching saw":  {[]event{reporting, replaying}, elsewhere(post("/collect")), Pass},
		"a report to any other site":            {[]event{replaying}, elsewhere(post("/collect")), Hold},
		"the input to another site":             {[]event{reporting, replaying}, elsewhere(post("/collect", "text", "Kim")), Hold},
		"a socket's heartbeat":                  {[]event{replaying}, as(observed.Socket, post("/live", "type", "ping")), Pass},
		"taught housekeeping before any step":   {[]event{rehearsing}, lock, Pass},
		"untaught housekeeping in a rehearsal":  {[]event{rehearsing}, post("/seen"), Drop},
		"a corrected step's other write":        {[]event{begin(corrected(taught))}, post("/people", "who", "Kim"), Send},
		"a corrected step that loses the input": {[]event{begin(corrected(taught))}, post("/people", "who", ""), Hold},
		"a borrowed target's own field":         {[]event{borrowing, replaying}, withButton, Send},
		"the same field, not borrowed":          {[]event{replaying}, withButton, HoldAndFail},
		"a link that writes":                    {[]event{linking}, drop, Send},
		"the link with one more field":          {[]event{linking}, get(site + "/drop?who=Kim&cascade=1"), HoldAndFail},
		"the link to another place":             {[]event{linking}, get(site + "/purge?who=Kim"), HoldAndFail},
		"the link in a rehearsal":               {[]event{rehearsing, linking}, drop, HoldAndFail},
		"the page after the link":               {[]event{linking, sent(drop)}, get(site + "/new"), Pass},
		"the link again, by the agent":          {[]event{linking, sent(drop), toAgent, begin(click(nil))}, drop, HoldAndFail},
	} {
		g := newGate()
		for _, happen := range append([]event{planned}, c.events...) {
			happen(g)
		}
		if got := g.Decide(c.request); got.Verdict != c.verdict {
			t.Errorf("%s: verdict %d (%v), want %d", name, got.Verdict, got.Failure, c.verdict)
		}
	}
}

func reasonOf(failure *run.Failure) run.Reason { return cmp.Or(failure, &run.Failure{}).Reason }

func TestACopyOfTheGateStaysAsItWas(t *testing.T) {
	g := newGate()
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
	notLast := func(step observed.Step) observed.Step {
		step.Rest = []skill.Step{{Action: skill.Read}}
		return step
	}
	validated := saving()
	validated.Template.Action, validated.Rest = skill.Fill, []skill.Step{{Action: skill.Click, Effect: saving().Learned}}
	for name, c := range map[string]struct {
		step                observed.Step
		askFirst, rehearsal bool
	}{
		"a learned write":              {saving(), true, true},
		"a learned step without one":   {notLast(click(&skill.Effect{})), false, false},
		"the same, as the last action": {click(&skill.Effect{}), false, true},
		"the same, corrected":          {notLast(corrected(click(&skill.Effect{}))), true, false},
		"a new step":                   {notLast(click(nil)), true, false},
		"a new step that only looks":   {observed.Step{Template: skill.Step{Action: skill.Hover}}, false, false},
		"typing that is validated":     {validated, false, false},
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
		g := newGate()
		g.Begin(c.step, false)
		got := g.Answer(observed.Dialog{Type: c.kind, Message: c.message})
		if got.Accept != c.want.Accept || got.Text != c.want.Text || reasonOf(got.Failure) != c.reason {
			t.Errorf("%s: %+v, want %+v (%s)", name, got, c.want, c.reason)
		}
	}
}

func TestWhatTeachingNeverSawDoesNotPassAsThePagesOwn(t *testing.T) {
	message := func(fields ...string) observed.Request { return as(observed.Socket, post("/live", fields...)) }
	onNextPage := func(r observed.Request) observed.Request {
		r.At = 9
		return r
	}
	for name, c := range map[string]struct {
		taught, request observed.Request
		verdict         Verdict
	}{
		"the next page reports its visit":    {save, onNextPage(post("/visits")), Pass},
		"the next page sends what was typed": {save, onNextPage(post("/newsletter", "name", "Kim")), Hold},
		"another message in a write's place": {message("do", "pause"), message("op", "drain"), Hold},
	} {
		g := newGate()
		g.Begin(stepWith(learned(c.taught, skill.ClassWrite)), false)
		g.SeeLatest(nil, 5)
		if got := g.Decide(c.request); got.Verdict != c.verdict || got.Suspect {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestHousekeepingDoesNotCoverAnotherCallToItsAddress(t *testing.T) {
	step := stepWith(learned(save, skill.ClassWrite), learned(post("/api", "op", "1"), skill.ClassHousekeeping))
	g := newGate()
	g.Expect([]skill.Step{{Effect: step.Learned}})
	g.Begin(step, false)
	again, another := g.Decide(post("/api", "op", "1", "idle", "40")), g.Decide(post("/api", "op", "2", "invite", "Kim"))
	if again.Verdict != Pass || another.Verdict != Hold {
		t.Errorf("the same call: %+v; another: %+v", again, another)
	}
}
