package assistants_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/admin/erasure"
	"rote/internal/assist/assistants"
	"rote/internal/automate/batches"
	"rote/internal/automate/runner"
)

// said makes user messages from words such as "a1", whose digit is the timestamp.
func said(words string) string {
	var events []string
	for word := range strings.FieldsSeq(words) {
		events = append(events, fmt.Sprintf(`{"event": "user", "text": %q, "timestamp": 0.0%s}`, word[:1], word[1:]))
	}
	return "[" + strings.Join(events, ",") + "]"
}

func trackerOf(sender, events string) string {
	return fmt.Sprintf(`{"sender_id": %q, "events": %s}`, sender, events)
}

func TestASecondImportAddsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, c := range map[string][3]string{
		"the same":               {"a1 b2", "a1 b2", "a b"},
		"grown":                  {"a1 b2", "a1 b2 c3", "a b c"},
		"only the latest part":   {"a1 b2", "b2 c3", "a b c"},
		"an older export":        {"a1 b2 c3", "a1 b2", "a b c"},
		"all sessions at last":   {"c3 d4", "a1 b2 c3 d4 e5", "a b c d e"},
		"a gap filled":           {"a1 d4", "a1 b2 c3 d4", "a b c d"},
		"an older day":           {"c3 d4", "a1 b2", "a b c d"},
		"the file's order":       {"b2 a1", "b2 a1 c1", "b a c"},
		"repeats with no clock":  {"y y", "y y y", "y y y"},
		"the same at a new time": {"y1", "y2", "y y"},
	} {
		first, second := f.imports(trackerOf(name, said(c[0]))), f.imports(trackerOf(name, said(c[1])))
		if got := f.texts(first.ID); got != c[2] || second.Events != len(strings.Fields(c[2])) || second.Added != second.Events-first.Events {
			t.Errorf("%s: got %q, %+v", name, got, second)
		}
	}
}

func TestEventsWithNoSenderJoinOnlyTheirOwnConversation(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first, other, grown := f.imports(said("h a")), f.imports(said("h b")), f.imports(said("h b c"))
	same(t, f.texts(first.ID)+", "+f.texts(other.ID), "h a, h b c")
	same(t, grown, assistants.Imported{ID: other.ID, SenderID: "t.json", Events: 3, Added: 1})
}

func TestPostedEvents(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	post := func(events string) assistants.Imported {
		return must(f.PostEvents(ctx, "bot", "s", []byte(events))).Items[0]
	}
	var deliveries errgroup.Group
	for range 4 {
		deliveries.Go(func() error {
			_, err := f.PostEvents(ctx, "bot", "s", []byte(said("a5")))
			return err
		})
	}
	check(deliveries.Wait())
	post(said("y"))
	post(said("y"))
	post(`{"event": "slot", "name": "requested_slot", "value": "password"}`)
	id := post(`{"event": "user", "text": "plumtree"}`).ID
	same(t, f.texts(id), "a y y  ••••••")
	_, err := f.PostEvents(ctx, "bot", "", []byte(said("a")))
	fails(t, err, "sender_id: is missing")
}

func TestAZipWithOneBadFileAddsNothing(t *testing.T) {
	t.Parallel()
	f, ctx, good := newFixture(t), dbtest.Context(t), trackerOf("a", said("a1"))
	_, err := f.ImportTrackers(ctx, "bot", assistants.TrackerFile{Data: zipped("a.json", good, "b.json", good[:20])})
	fails(t, err, `"b.json": the JSON is broken at line 1`)
	same(t, must(f.ImportTrackers(ctx, "bot", assistants.TrackerFile{Data: zipped("a.json", good, "README.md", "notes")})).Added(), 1)
}

func TestSearchAndFilters(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	f.imports(trackerOf("anna", `[{"event": "user", "timestamp": 1, "text": "Eine Überweisung, 100%", "parse_data": {"intent": {"name": "transfer"}}},
		{"event": "flow_started", "flow_id": "send"}, {"event": "slot", "name": "to", "value": "Robin"}]`))
	ben := f.imports(trackerOf("ben", `[{"event": "bot", "timestamp": 2, "text": "Eine Frage?"}, {"event": "user", "parse_data": {"intent": {"name": "nlu_fallback"}}},
		{"event": "action", "name": "action_default_fallback"}]`))
	found := func(filter db.ConversationFilter) (all string) {
		for filter.Limit = 1; ; {
			page := must(f.Conversations(ctx, filter))
			for _, c := range page.Items {
				all += fmt.Sprintf("%s@%d ", c.SenderID, c.MatchSeq)
			}
			if filter.After = page.Next; page.Next == "" {
				return strings.TrimSpace(all)
			}
		}
	}
	for filter, want := range map[db.ConversationFilter]string{
		{}: "ben@0 anna@0", {Search: "eine"}: "ben@1 anna@1", {Search: "UBERWEISUNG robin"}: "anna@1", {Search: `"eine frage"`}: "ben@1",
		{Search: "%"}: "anna@1", {Search: "ANN"}: "anna@0", {Search: "frage robin"}: "", {Intent: "transfer"}: "anna@1", {Flow: "send"}: "anna@2",
		{Action: "action_default_fallback"}: "ben@3", {Fallback: true}: "ben@2", {Fallback: true, Flow: "send"}: "", {AssistantID: "other"}: "",
	} {
		if got := found(filter); got != want {
			t.Errorf("%+v found %q, want %q", filter, got, want)
		}
	}
	same(t, must(f.Conversation(ctx, ben.ID)).Fallbacks, 1)
}

func TestAPageDoesNotWaitForALongStacksState(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	id := f.imports(strings.Repeat(`{"event": "stack", "update": [{"op": "add", "path": "/-", "value": {"flow_id": "f"}}]}`, 2001)).ID
	page := must(f.Window(ctx, id, assistants.Viewpoint{}))
	same(t, page.Pending && len(page.Events) == assistants.WindowSize, true)
	same(t, len(must(f.Moment(ctx, id, 0)).State.FlowStack), 2001)
	same(t, len(must(f.Window(ctx, id, assistants.Viewpoint{At: 7})).State.FlowStack), 7)
}

func TestMaskingContactsAndErasing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	const phone = "whatsapp:+12025550143"
	file := `{"sender_id": "` + phone + `", "slots": {"mail": "pat@example.org"}, "events": [{"event": "user", "text": "I am pat@example.org, 4111111111111111"}]}`
	pat, other := f.imports(file), f.imports(trackerOf("other", `[{"event": "slot", "name": "who", "value": {"name": "Zoë \"Z\" Doe"}}]`))
	log := must(f.UploadLog(ctx, f.bot.Name, "run.log", []byte(`mail to pat@example.org for ZOË "Z" DOE`)))
	same(t, f.texts(pat.ID), "I am pat@example.org, ••••••")

	check(f.Update(ctx, f.bot.ID, assistants.Change{MaskContacts: new(true)}))
	again := f.imports(file)
	same(t, again.ID == pat.ID && again.Added == 0, true)
	stored := string(must(json.Marshal([]any{must(f.Tracker(ctx, pat.ID)).Export(), must(f.Conversation(ctx, pat.ID)), must(f.Log(ctx, log.ID))})))
	if strings.Contains(stored, "pat@") || strings.Contains(stored, "5550143") {
		t.Errorf("a contact is left in %s", stored)
	}

	eraser := erasure.New(f.store, nil, batches.New(batches.Options{DB: f.store, Runner: &runner.Runner{}}))
	same(t, must(eraser.Erase(ctx, erasure.Request{Value: phone})).Matches[0].Link, "/conversations/"+pat.ID)
	same(t, must(eraser.Erase(ctx, erasure.Request{Value: `zoë "z" doe`})).Matches[0].Link, "/conversations/"+other.ID)
	same(t, must(f.Log(ctx, log.ID)).Content, "mail to •••••• for ••••••\n")
	same(t, must(f.Summary(ctx, f.bot.ID)).Conversations, 0)
}

func TestAPasswordIsMaskedInWhatWasStoredBeforeItsSlot(t *testing.T) {
	t.Parallel()
	f, token := newFixture(t), "rote_"+strings.Repeat("ab27", 13)
	var last assistants.Imported
	for _, event := range []string{
		`{"event": "user", "text": "sure, Plum7tree then"}`, `{"event": "slot", "name": "password", "value": ["Plum7tree"]}`,
		`{"event": "slot", "name": "number", "value": 4111111111111111.0}`, `{"event": "bot", "text": "use ` + token + `"}`,
	} {
		last = must(f.PostEvents(dbtest.Context(t), "bot", "s", []byte(event))).Items[0]
	}
	same(t, last.Events, 4)
	same(t, must(f.Conversation(dbtest.Context(t), last.ID)).Opening, "sure, •••••• then")
	file := string(must(json.Marshal(must(f.Tracker(dbtest.Context(t), last.ID)).Export())))
	for _, value := range []string{"Plum7tree", "41111111", token} {
		if strings.Contains(file, value) {
			t.Errorf("%s is in %s", value, file)
		}
	}
}

func TestRotesOwnDownloadAddsNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	check(f.Update(dbtest.Context(t), f.bot.ID, assistants.Change{MaskContacts: new(true)}))
	for _, sender := range []string{"s", "ann@example.com"} {
		first := f.imports(trackerOf(sender, `[{"event": "user", "text": "I am ann@example.com", "metadata": {"a": 1, "a": 2}, "metadata": {"b": 1, "b": 2}},
			{"event": "slot", "name": "password", "value": "Plum7tree"}, {"event": "bot", "text": "Hello"}]`))
		file := string(must(json.Marshal(must(f.Tracker(dbtest.Context(t), first.ID)).Export())))
		same(t, strings.Contains(file, `"metadata":{"b":2}}`), true)
		same(t, f.imports(file), assistants.Imported{ID: first.ID, SenderID: first.SenderID, Events: 3})
	}
}
