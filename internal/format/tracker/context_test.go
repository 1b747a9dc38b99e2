package tracker_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rote/internal/format/tracker"
)

// script makes a log from events in shorthand: a kind, then a text or a name, then a slot's value.
func script(lines ...string) tracker.Log {
	var events []string
	for _, line := range lines {
		words := append(strings.Fields(line), "", "")
		switch {
		case line[0] == '{':
			events = append(events, line)
		case line[0] == '[':
			events = append(events, fmt.Sprintf(`{"event": "stack", "update": %q}`, line))
		case words[0] == "user", words[0] == "bot":
			events = append(events, fmt.Sprintf(`{"event": %q, "text": %q}`, words[0], strings.TrimSpace(strings.Join(words[1:], " "))))
		case words[0] == "slot":
			events = append(events, fmt.Sprintf(`{"event": "slot", "name": %q, "value": %s}`, words[1], words[2]))
		case strings.HasPrefix(words[0], "flow_"):
			events = append(events, fmt.Sprintf(`{"event": %q, "flow_id": %q}`, words[0], words[1]))
		case words[1] == "":
			events = append(events, fmt.Sprintf(`{"event": %q}`, words[0]))
		default:
			events = append(events, fmt.Sprintf(`{"event": %q, "name": %q}`, words[0], words[1]))
		}
	}
	return must(tracker.Read([]byte("[" + strings.Join(events, ",") + "]")))[0]
}

func asJSON(value any) string { return string(must(json.Marshal(value))) }

func TestNoTrackerIsAnEmptyListAndAnEmptyObject(t *testing.T) {
	if got := asJSON(tracker.Log{}.Context()); got != `{"conversation_history":[],"current_state":{}}` {
		t.Error(got)
	}
}

func TestHistoryKeepsEveryEventAndMarksIt(t *testing.T) {
	history := script("bot Welcome", "user old", "session_started",
		`{"event": "user", "text": null, "parse_data": {"intent": {"name": "book", "confidence": 0.5}, "entities": [], "commands": [{"command": "start flow"}]}}`,
		"form booking", `{"event": "bot", "text": null, "data": {"image": "a.png", "buttons": null}}`, "user two", "bot Sorry", "rewind").History()
	want := []string{
		`{"turn_id":1,"earlier_session":true,"BOT":[{"text":"Welcome"}]}`,
		`{"turn_id":2,"earlier_session":true,"USER":{"text":"old"},"other_tracker_events":[{"event":"session_started","data":{}}]}`,
		`{"turn_id":3,"USER":{"text":"","predicted_commands":["start flow"],"intent":"book","confidence":0.5,"no_text":true},` +
			`"BOT":[{"text":"","data":{"image":"a.png"},"no_text":true}],"other_tracker_events":[{"event":"active_loop","data":{"name":"booking"}}]}`,
		`{"turn_id":4,"USER":{"text":"two","form_answer":"booking","rewound":true},"BOT":[{"text":"Sorry","rewound":true}],"other_tracker_events":[{"event":"rewind","data":{}}]}`,
	}
	if got := asJSON(history); got != "["+strings.Join(want, ",")+"]" {
		t.Error(got)
	}
}

func TestState(t *testing.T) {
	const push = `[{"op": "add", "path": "/-", "value": {"frame_id": "F", "flow_id": "%s", "step_id": "START", "type": "flow"}}]`
	transfer, collect := fmt.Sprintf(push, "transfer"), fmt.Sprintf(push, "pattern_collect_information")
	for name, c := range map[string]struct {
		events []string
		want   []string
	}{
		"the last value": {[]string{"slot a 1", "slot b 2", "slot a 3"}, []string{`"slots":{"a":3,"b":2}`}},
		"restart":        {[]string{"user hi", "slot a 1", "active_loop f", transfer, "restart"}, []string{`"latest_message":null,"active_flow":null,"flow_stack":[],"active_loop":null,"slots":{}`}},
		"a new session":  {[]string{"slot a 1", "session_started", "slot b 2"}, []string{`"slots":{"b":2}`}},
		"reset_slots":    {[]string{"user hi", "slot a 1", "reset_slots", "slot b 2"}, []string{`"latest_message":"hi"`, `"slots":{"b":2}`}},
		"rewind": {
			[]string{"user one", "action greet", "slot a 1", "action action_listen", "user two", "slot a 2", "reset_slots", transfer, "rewind"},
			[]string{`"latest_message":"one","active_flow":null`, `"slots":{"a":1},"latest_action":"greet"`},
		},
		"rewind twice":       {[]string{"user one", "slot a 1", "user two", "user three", "rewind", "rewind"}, []string{`"latest_message":"one"`, `"slots":{"a":1}`}},
		"undo":               {[]string{"action one", "slot a 1", "action two", "slot a 2", "undo"}, []string{`"slots":{"a":1},"latest_action":"one"`}},
		"nothing to undo":    {[]string{"slot a 1", "undo", "rewind"}, []string{`"slots":{"a":1}`}},
		"a follow-up":        {[]string{"action one", "followup two"}, []string{`"followup_action":"two"`}},
		"a follow-up is run": {[]string{"followup two", "action two"}, []string{`"followup_action":null`}},
		"a form ends":        {[]string{"form f", "active_loop"}, []string{`"active_loop":null`}},
		"a question on top": {
			[]string{transfer, `[{"op": "replace", "path": "/0/step_id", "value": "ask"}]`, collect},
			[]string{`"active_flow":"transfer","flow_stack":[{"frame_id":"F","flow_id":"transfer","step_id":"ask","type":"flow"},{`},
		},
		"move, copy, remove": {
			[]string{transfer, fmt.Sprintf(push, "help"), `[{"op": "move", "from": "/1", "path": "/0"}, {"op": "copy", "from": "/0", "path": "/2"}, {"op": "remove", "path": "/0"}]`},
			[]string{`"active_flow":"help","flow_stack":[{"frame_id":"F","flow_id":"transfer"`},
		},
		"a patch that does not fit": {[]string{`[{"op": "remove", "path": "/3"}]`, transfer}, []string{`"active_flow":"transfer"`, "event 1 does not fit"}},
		"flow events alone":         {[]string{"flow_started a", "flow_interrupted a", "flow_started b", "flow_completed b", "flow_resumed a"}, []string{`"active_flow":"a","flow_stack":[{"flow_id":"a","type":"flow"}]`}},
	} {
		got := asJSON(script(c.events...).State())
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %s lacks %s", name, got, want)
			}
		}
	}
}

func TestAFilesOwnSlotsFillInWhatNoEventSets(t *testing.T) {
	log := must(tracker.Read([]byte(`{"slots": {"initial": 1, "set": "stale"}, "events": [` + hello + `, {"event": "slot", "name": "set", "value": 2}]}`)))[0]
	if end, before := asJSON(log.State().Slots), asJSON(log.UpTo(1).State().Slots); end != `{"initial":1,"set":2}` || before != `{}` {
		t.Errorf("at the end %s, before it %s", end, before)
	}
}

func TestTheDecidingEventsAreAllThatStateReads(t *testing.T) {
	shorthand := rapid.SampledFrom([]string{
		"user a", "user b", "action action_listen", "action x", "slot a 1", "slot a 2", "slot b 3", "rewind", "undo", "restart", "reset_slots",
		"form f", "followup y", "bot c", `[{"op": "add", "path": "/0", "value": {"flow_id": "f"}}]`, `[{"op": "remove", "path": "/0"}]`,
	})
	rapid.Check(t, func(t *rapid.T) {
		log := script(rapid.SliceOfN(shorthand, 1, 30).Draw(t, "events")...)
		var sparse tracker.Log
		for _, e := range log.Entries {
			sparse.Entries = append(sparse.Entries, tracker.Entry{Seq: e.Seq, Kind: e.Kind, Name: e.Name})
		}
		for _, seq := range sparse.Deciding() {
			sparse.Entries[seq-1] = log.Entries[seq-1]
		}
		if got, want := asJSON(sparse.State()), asJSON(log.State()); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestPick(t *testing.T) {
	log := script("user a", "bot b", "slot c 1")
	if got := asJSON(must(log.Pick([]int{3, 1, 3}))); got != `[{"event":"user","text":"a"},{"event":"slot","name":"c","value":1}]` {
		t.Error(got)
	}
	if _, err := log.Pick([]int{4}); err == nil {
		t.Error("there is no fourth event")
	}
}

func TestSecretsInEvents(t *testing.T) {
	log := script(
		`{"event": "user", "text": "sign in as pat with plumtree", "metadata": {"auth": {"token": "oaktree"}}, "message_id": "4111111111111111"}`,
		`slot password "plumtree"`, "action utter_ask_pin", "user 90417", "user pay with 5555 5555 5555 4444, pat@example.org",
		"slot amount 378282246310005", `[{"op": "add", "path": "/0", "value": {"flow_id": "fix", "corrected_slots": {"cvv": 7391}}}]`,
	)
	new(tracker.Scrubber).Entries(log.Entries)
	got := asJSON(log.Entries)
	for _, gone := range []string{"plumtree", "oaktree", "90417", "5555", "378282246310005", "7391"} {
		if strings.Contains(got, gone) {
			t.Errorf("%s is still in %s", gone, got)
		}
	}
	for _, kept := range []string{"sign in as pat", `"name":"password"`, "pat@example.org", `"message_id":"4111111111111111"`} {
		if !strings.Contains(got, kept) {
			t.Errorf("%s is gone from %s", kept, got)
		}
	}
	if flow := log.State().ActiveFlow; flow == nil || *flow != "fix" {
		t.Error("masking broke the stack's patch")
	}
}
