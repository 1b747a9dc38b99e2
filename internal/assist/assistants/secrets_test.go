package assistants_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
)

// holds reports whether a conversation has a text in its events, its snapshot, its summary or its search words.
func (f fixture) holds(id, text string) bool {
	ctx := dbtest.Context(f.t)
	stored := must(json.Marshal([]any{must(f.Tracker(ctx, id)).Export(), must(f.Conversation(ctx, id)), must(f.store.Conversations.Get(ctx, id)).SnapshotJSON}))
	found := must(f.Conversations(ctx, db.ConversationFilter{Search: text})).Items
	return len(found) > 0 || strings.Contains(strings.ToLower(string(stored)), text)
}

func TestAPasswordStaysMaskedInLaterPosts(t *testing.T) {
	t.Parallel()
	for name, reveals := range map[string]string{
		"a slot":     `{"event": "slot", "name": "password", "value": "Plum7/tree"}`,
		"a sentence": `{"event": "user", "text": "my password is Plum7/tree."}`,
		"a field":    `{"event": "user", "text": "hi", "metadata": {"password": "Plum7/tree"}}`,
		"an entity":  `{"event": "user", "text": "hi", "parse_data": {"entities": [{"entity": "password", "value": "Plum7/tree"}]}}`,
		"an answer":  `[{"event": "action", "name": "utter_ask_password"}, {"event": "user", "text": "Plum7/tree"}]`,
	} {
		f := newFixture(t)
		var last assistants.Imported
		for _, events := range []string{reveals, said(strings.Repeat("y ", 80)), `{"event": "bot", "text": "You said Plum7/tree, see /a?p=plum7%2Ftree"}`} {
			last = must(f.PostEvents(dbtest.Context(t), "bot", "s", []byte(events))).Items[0]
		}
		if texts := f.texts(last.ID); f.holds(last.ID, "plum7") || !strings.HasSuffix(texts, "You said ••••••, see /a?p=••••••") {
			t.Errorf("after %s: %s", name, texts)
		}
		other := f.imports(trackerOf("other", `[{"event": "user", "text": "Plum7/tree"}]`))
		same(t, f.texts(other.ID), "Plum7/tree")
	}
}

func TestALaterPasswordIsMaskedInAllThatIsStored(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	file := `{"sender_id": "s", "slots": {"note": "Plum7tree"}, "events": [{"event": "user", "text": "try Plum7tree, 4111111111111111"},
		{"event": "stack", "update": "[{\"op\": \"add\", \"path\": \"/0\", \"value\": {\"flow_id\": \"f\", \"was\": \"Plum7tree\"}}]"},` +
		said(strings.Repeat("y ", 80))[1:] + `}`
	first := f.imports(file)
	download := string(must(json.Marshal(must(f.Tracker(dbtest.Context(t), first.ID)).Export())))
	same(t, f.holds(first.ID, "plum7"), true)
	must(f.PostEvents(dbtest.Context(t), "bot", "s", []byte(`{"event": "slot", "name": "password", "value": "Plum7tree"}`)))
	same(t, f.holds(first.ID, "plum7"), false)
	for _, again := range []string{file, download} {
		same(t, f.imports(again), assistants.Imported{ID: first.ID, SenderID: "s", Events: first.Events + 1})
		same(t, f.holds(first.ID, "plum7"), false)
	}
}

func TestANumberThatIsNamedAsAnIDIsNoCard(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	id := f.imports(trackerOf("s", `[{"event": "slot", "name": "order_id", "value": "4000000000000002"},
		{"event": "bot", "text": "Found 4000000000006", "metadata": {"trackingNumber": 5555555555554444}}, {"event": "slot", "name": "x", "value": 4242424242424242}]`)).ID
	for number, kept := range map[string]bool{"4000000000000002": true, "4000000000006": true, "5555555555554444": true, "4242424242424242": false} {
		if f.holds(id, number) != kept {
			t.Errorf("%s: kept is not %t", number, kept)
		}
	}
}

func TestImportingAConversationOfTheFirstReleaseAgainMasksWhatItRepeated(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	reveals, repeats := `{"event": "slot", "timestamp": 1, "name": "password", "value": "Plum7tree"}`, `{"event": "bot", "timestamp": 2, "text": "You said Plum7tree"}`
	id := must(f.PostEvents(dbtest.Context(t), "bot", "s", []byte(reveals))).Items[0].ID
	stored := must(f.store.Conversations.Get(dbtest.Context(t), id))
	stored.SealedSecrets = nil // that release kept none
	same(t, f.store.Conversations.Save(dbtest.Context(t), stored), nil)
	must(f.PostEvents(dbtest.Context(t), "bot", "s", []byte(repeats)))
	same(t, f.holds(id, "plum7"), true)
	same(t, f.imports(trackerOf("s", "["+reveals+","+repeats+"]")).Added, 0)
	same(t, f.holds(id, "plum7"), false)
}
