package door

import (
	"fmt"
	"strings"
	"testing"

	"rote/db"
	"rote/internal/model/chat"
)

func event(json string) chat.Attachment {
	return chat.Attachment{Chip: chat.Chip{Type: chat.AttachedEvent}, Content: json}
}

func TestAPasswordIsMaskedInTheEventsAroundItsSlot(t *testing.T) {
	masked := newRules(false, nil).MaskAttachments([]chat.Attachment{
		event(`{"event": "user", "text": "sure, Fig5tree then"}`),
		{Chip: chat.Chip{Type: chat.AttachedLog}, Content: "ERROR"},
		event(`{"event": "slot", "name": "password", "value": "Fig5tree"}`),
	})
	if got := fmt.Sprint(masked); strings.Contains(got, "Fig5tree") || !strings.Contains(got, "sure, •••••• then") {
		t.Errorf("got %s", got)
	}
}

func TestAToolsArgumentsStayJSON(t *testing.T) {
	got := newRules(true, nil).maskJSON(`{"query": "to\nedda@mail.example", "from_line": 4111111111111111}`)
	if want := `{"query":"to\n••••••","from_line":"••••••"}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhatABuilderDebugsPassesUnchanged(t *testing.T) {
	for _, text := range []string{
		`{"turn_id":1,"USER":{"text":"reset my password","intent":"reset_password"},"other_tracker_events":[{"event":"slot","data":{"name":"password","value":"••••••"}}]}`,
		`{"event":"slot","timestamp":1767607201.0123456,"name":"requested_slot","value":"api_key","message_id":"0b1c2d3e4f5a46b7a8c9d0e1f2a3b4c5"}`,
		`{"slots":{"password":null,"token":"••••••","size":"large"},"latest_action":"utter_ask_password"}`,
		"## \"train.log\" (added 2026-01-05 09:01:02 UTC)\n2. Fill #password with {{secret:password}}\nRun " + db.NewID() + " on 127.0.0.1:8080",
	} {
		if got := newRules(true, nil).Mask(text); got != text {
			t.Errorf("%s\nbecame\n%s", text, got)
		}
	}
}
